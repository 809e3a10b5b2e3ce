// Bundles the program into dist/. Each command's code is a chunk of its own, loaded on demand.
import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { copyGrammars } from './grammars.mjs';

process.chdir(`${import.meta.dirname}/..`);
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: { cli: 'src/cli/main.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  // Only packages with native code are installed beside the bundle.
  external: Object.keys(dependencies),
  banner: {
    js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
  },
});
copyGrammars('dist');
chmodSync('dist/cli.js', 0o755);
