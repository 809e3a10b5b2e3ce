import { realpathSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { UserError } from './errors.ts';
import { readSmallFile, statOf } from './files.ts';

/** In a work tree's root. All in it can be rebuilt. */
export const INDEX_FOLDER = '.codelore';
export const SETTINGS_FILE = 'codelore.json';

/** Where all that must last is kept. It may not exist yet. */
export function dataHome(): string {
  const { CODELORE_HOME, LOCALAPPDATA, XDG_DATA_HOME } = process.env;
  if (CODELORE_HOME) return resolve(CODELORE_HOME);
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'codelore');
  if (process.platform === 'win32') return join(LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'codelore');
  return join(XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'codelore');
}

export interface GitFolders {
  /** Holds this work tree's `HEAD` and `index`. */
  own: string;
  /** Holds the objects, refs and config. It differs from `own` in a linked work tree. */
  common: string;
}

/** Found without running git. Undefined unless `root` is the top of a work tree. */
export function gitFolders(root: string): GitFolders | undefined {
  const dotGit = join(root, '.git');
  const pointer = readSmallFile(dotGit)?.match(/^gitdir: (.+)/)?.[1];
  const own = pointer ? resolve(root, pointer.trim()) : dotGit;
  if (!statOf(join(own, 'HEAD'))) return undefined;
  return { own, common: resolve(own, readSmallFile(join(own, 'commondir'))?.trim() ?? '.') };
}

function realFolder(folder: string): string {
  try {
    const real = realpathSync.native(folder);
    return statOf(real)?.isDirectory() ? real : dirname(real);
  } catch {
    throw new UserError(`there is no folder ${folder}`);
  }
}

/** The real path of the work tree around `start`. Without git: the nearest folder that has an index, else `start`. */
export function findRoot(start: string): string {
  const first = realFolder(start);
  let indexed: string | undefined;
  for (let folder = first; ; folder = dirname(folder)) {
    // A home folder that is itself a repository, as for dotfiles, is not the project of all that lies below it.
    if (isTooWide(folder)) return indexed ?? first;
    if (gitFolders(folder)) return folder;
    if (!indexed && statOf(join(folder, INDEX_FOLDER, 'graph.db'))) indexed = folder;
  }
}

/** Whether this is the home folder, the temporary one or the top of a file system, which hold far more than one project. */
export function isTooWide(folder: string): boolean {
  const isAt = (place: string): boolean =>
    folder === place || (!!statOf(place) && folder === realpathSync.native(place));
  return folder === dirname(folder) || isAt(homedir()) || isAt(tmpdir());
}

/** Like `findRoot`, but refuses a folder that is too wide. */
export function projectRoot(start: string): string {
  const root = findRoot(start);
  if (isTooWide(root))
    throw new UserError(`${root} is a home, temporary or top folder, not a project: go into a project first`);
  return root;
}

/** A name for a folder of ours that stands for `place`: readable, and unique to `place` and `salt`. */
export function folderKey(place: string, salt = ''): string {
  // Loading it takes milliseconds that most commands can spare.
  const { createHash } = process.getBuiltinModule('node:crypto');
  const digest = createHash('sha256').update(`${place}\0${salt}`).digest('hex').slice(0, 16);
  const name = basename(place).replace(/\W+/g, '-').slice(0, 40);
  return `${name}-${digest}`;
}

/** A `.git` that came in an archive can point anywhere. A real work tree or submodule is known to the folder it points to. */
function belongsTo({ own, common }: GitFolders, root: string): boolean {
  if (own !== common) {
    const pointsBack = resolve(own, readSmallFile(join(own, 'gitdir'))?.trim() ?? '') === join(root, '.git');
    return pointsBack && dirname(dirname(own)) === common;
  }
  const [parent = '', inner] = own.split(`${sep}.git${sep}`);
  return own === join(root, '.git') ? !!statOf(own)?.isDirectory() : !!inner && root.startsWith(parent + sep);
}

/**
 * The key is first derived from the clone's place and origin, so that a new clone in the same place finds the old notes,
 * and is then kept in the git folder, so that it moves with the clone.
 */
function repositoryKey(root: string): string {
  const git = gitFolders(root);
  if (!git || !belongsTo(git, root)) return folderKey(root);
  const { common } = git;
  const keyFile = join(common, 'codelore-id');
  const kept = readSmallFile(keyFile)?.trim();
  if (kept && /^[\w-]+-[0-9a-f]{16}$/.test(kept)) return kept;
  const origin = readSmallFile(join(common, 'config'))?.match(/^\s*url\s*=\s*(.+)/m)?.[1];
  const key = folderKey(basename(common) === '.git' ? dirname(common) : common, origin);
  try {
    writeFileSync(keyFile, `${key}\n`, { flag: 'wx' });
  } catch {
    // A read-only clone derives the same key each time.
  }
  return key;
}

/** The folder of a repository's lasting stores, the same for all of its work trees. It may not exist yet. */
export function lastingFolder(root: string): string {
  return join(dataHome(), 'repositories', repositoryKey(root));
}
