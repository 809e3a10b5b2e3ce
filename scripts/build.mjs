// Bundles the program into dist/. Each command's code is a chunk of its own, loaded on demand.
import { createHash } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { copyGrammars } from './grammars.mjs';

process.chdir(`${import.meta.dirname}/..`);
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** A hash of all the code that decides what an index holds. */
function indexBuild() {
  const hash = createHash('sha1').update(readFileSync('package.json'));
  for (const folder of ['src/graph', 'src/ingest', 'src/languages', 'src/resolve', 'src/store']) {
    const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.ts'));
    for (const name of files.sort()) hash.update(readFileSync(`${folder}/${name}`));
  }
  return hash.digest('hex').slice(0, 12);
}

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: { worker: 'src/ingest/code/worker.ts', cli: 'src/cli/main.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  define: { CODELORE_INDEX_BUILD: JSON.stringify(indexBuild()) },
  // Only packages with native code are installed beside the bundle.
  external: Object.keys(dependencies),
  banner: {
    js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
  },
});
copyGrammars('dist');
chmodSync('dist/cli.js', 0o755);
