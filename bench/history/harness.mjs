// What the history benchmarks share: Codelore's sources as a library, and a scratch repository to move about in.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const root = resolve(import.meta.dirname, '../..');

export const scratch = mkdtempSync(join(tmpdir(), 'codelore-history-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
Object.assign(process.env, { CODELORE_HOME: join(scratch, 'home'), CODELORE_NO_DAEMON: '1' });

export const program = join(root, 'dist/cli.js');
export const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 30 }).trim();
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function milliseconds(work) {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

/** All that these files of `src/` export. */
export async function load(...files) {
  // Inside the project, so that the native packages are found.
  const outfile = join(root, `dist/bench-${process.pid}.mjs`);
  await build({
    stdin: { contents: files.map((file) => `export * from './${file}';`).join('\n'), resolveDir: join(root, 'src') },
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
    external: Object.keys(JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).dependencies),
    banner: {
      js: "import { createRequire as benchRequire } from 'node:module'; const require = benchRequire(import.meta.url);",
    },
  });
  return import(pathToFileURL(outfile)).finally(() => rmSync(outfile));
}

/** A bare repository that borrows the objects of `folder` and none of its refs, so that nothing after its head is seen. */
export function borrow(folder) {
  const bare = join(scratch, 'borrowed.git');
  git(scratch, 'init', '--quiet', '--bare', bare);
  writeFileSync(
    join(bare, 'objects/info/alternates'),
    git(folder, 'rev-parse', '--path-format=absolute', '--git-path', 'objects'),
  );
  return { root: bare, moveTo: (commit) => writeFileSync(join(bare, 'HEAD'), `${git(folder, 'rev-parse', commit)}\n`) };
}
