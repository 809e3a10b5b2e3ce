// Where a work tree's index is kept. That is its `.codelore` folder, unless the folder cannot be written or came with the
// repository: a stranger's index, or a link in its place, is never opened.
import { accessSync, constants, mkdirSync, readdirSync, renameSync, rmSync, type Stats, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { INDEX_BUILD } from '../platform/build.ts';
import { messageOf, UserError } from '../platform/errors.ts';
import { readSmallFile, statOf } from '../platform/files.ts';
import { dataHome, folderKey, gitFolders, INDEX_FOLDER } from '../platform/paths.ts';

const INDEX_FILE = 'graph.db';

export interface Place {
  file: string;
  /** What the index must be stamped with to be believed. */
  stamp: string;
}

/** Survives a move of the clone, and cannot be known by whoever wrote the repository. */
function identityOf(folder: Stats): string {
  return `${folder.ino}-${Math.trunc(folder.birthtimeMs)}`;
}

function ignoreFile(identity: string): string {
  return `# Codelore's index, which it can always rebuild (${identity}).\n*\n`;
}

function placeIn(folder: string, stats: Stats): Place {
  return { file: join(folder, INDEX_FILE), stamp: `${INDEX_BUILD} ${identityOf(stats)}` };
}

function holdsLinks(folder: string): boolean {
  return readdirSync(folder, { withFileTypes: true }).some((entry) => entry.isSymbolicLink());
}

async function mayBeTracked(root: string): Promise<boolean> {
  const { tryGitSync } = await import('../platform/git.ts');
  return !!gitFolders(root) && tryGitSync(root, ['ls-files', '-z', '--', INDEX_FOLDER]) !== '';
}

/** The index that Codelore itself keeps in this work tree, if there is one. */
export function existingPlace(root: string): Place | undefined {
  const folder = join(root, INDEX_FOLDER);
  const stats = statOf(folder);
  if (!stats?.isDirectory() || readSmallFile(join(folder, '.gitignore')) !== ignoreFile(identityOf(stats)))
    return undefined;
  return holdsLinks(folder) ? undefined : placeIn(folder, stats);
}

export function removeIndex(file: string): void {
  // The log goes first: left behind, it would be applied to the next file of this name.
  for (const suffix of ['-wal', '-shm', '-journal', '']) rmSync(file + suffix, { force: true });
}

/** Makes the folder, or takes over one that a copy of the clone brought along. */
async function claim(root: string): Promise<Place | undefined> {
  const folder = join(root, INDEX_FOLDER);
  if (mkdirSync(folder, { recursive: true }) === undefined) {
    if (!statOf(folder)?.isDirectory() || holdsLinks(folder) || (await mayBeTracked(root))) return undefined;
    // Another process may be setting up the same folder. It writes the mark before it creates the index.
    const file = join(folder, INDEX_FILE);
    if (statOf(file) && !existingPlace(root)) removeIndex(file);
  }
  const stats = statOf(folder) as Stats;
  const draft = join(folder, `${process.pid}.tmp`);
  writeFileSync(draft, ignoreFile(identityOf(stats)));
  renameSync(draft, join(folder, '.gitignore'));
  return placeIn(folder, stats);
}

function placeAway(root: string): Place {
  const folder = join(dataHome(), 'indexes', folderKey(root));
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new UserError(`no index can be kept in ${root}, nor in ${folder} (${messageOf(error)}): set CODELORE_HOME`);
  }
  return placeIn(folder, statOf(folder) as Stats);
}

export async function findPlace(root: string): Promise<Place> {
  try {
    const place = existingPlace(root) ?? (await claim(root));
    if (place) {
      accessSync(join(root, INDEX_FOLDER), constants.W_OK);
      if (statOf(place.file)) accessSync(place.file, constants.W_OK);
      return place;
    }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOSPC' || code === 'EDQUOT') throw new UserError(`cannot write in ${root}: the disk is full`);
    if (code === undefined) throw error;
  }
  return placeAway(root);
}
