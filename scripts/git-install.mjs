// `npm install --global` from a git URL prepares a temporary clone with a second npm, which inherits `--global` and so
// replaces the package's folder with a link to that clone. The first npm then unpacks through the link, and deletes the
// clone. This puts the folder back, with the dependencies that it held.
import { cpSync, existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

export function mendGlobalFolder(root, lock) {
  const { npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: isSecondNpm } = process.env;
  if (!prefix || isSecondNpm || !basename(root).startsWith('git-clone')) return;
  const folder = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', lock.name);
  const isLink = existsSync(folder) && lstatSync(folder).isSymbolicLink();
  if (!isLink || realpathSync(folder) !== realpathSync(root)) return;
  unlinkSync(folder);
  mkdirSync(folder);
  for (const [path, { dev }] of Object.entries(lock.packages)) {
    if (path && !dev && existsSync(join(root, path))) cpSync(join(root, path), join(folder, path), { recursive: true });
  }
}
