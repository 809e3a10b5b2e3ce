// `npm start [-- FOLDER]`: installs, builds, indexes the folder, shows its overview and, on a terminal, opens its page.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';

const root = join(import.meta.dirname, '..');
// npm runs scripts in the package's folder, and says where the user was.
const folder = process.argv[2] ? resolve(process.env.INIT_CWD ?? '.', process.argv[2]) : root;
if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
  console.error(`codelore: there is no folder ${folder}`);
  process.exit(2);
}

await import('./ready.mjs');
for (const command of ['index', 'overview', ...(process.stdout.isTTY ? ['serve'] : [])]) {
  const { status } = spawnSync(process.execPath, [join(root, 'dist/cli.js'), command], {
    cwd: folder,
    stdio: 'inherit',
  });
  if (status !== 0) process.exit(status ?? 1);
}
