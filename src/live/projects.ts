// A project is a folder whose index bears the mark. The register spares the daemon a search for it.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeAtomically } from '../platform/atomic.ts';
import { readSmallFile, statOf } from '../platform/files.ts';
import { folderKey, INDEX_FOLDER } from '../platform/paths.ts';
import { daemonFile } from './protocol.ts';

const MARK = 'watched';

/** One file a project, so that no two processes edit one list. It holds the root, and after a NUL the mark's path. */
const entryOf = (root: string): string => join(daemonFile('projects'), folderKey(root));

export function isProject(root: string): boolean {
  if (statOf(join(root, INDEX_FOLDER, MARK))) return true;
  // The index of a read-only clone is kept elsewhere.
  const mark = readSmallFile(entryOf(root))?.split('\0')[1];
  return !!mark && existsSync(mark) && existsSync(root);
}

export async function register(root: string): Promise<void> {
  const { findPlace } = await import('../project/place.ts');
  const mark = join(dirname((await findPlace(root)).file), MARK);
  if (!existsSync(mark)) writeAtomically(mark, 'The Codelore daemon follows this project while this file is here.\n');
  const entry = `${root}\0${mark}`;
  if (readSmallFile(entryOf(root)) !== entry) writeAtomically(entryOf(root), entry);
}

export function unregister(root: string): void {
  rmSync(entryOf(root), { force: true });
}

export function registeredRoots(): string[] {
  const folder = daemonFile('projects');
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.flatMap((name) => readSmallFile(join(folder, name))?.split('\0')[0] || []);
}
