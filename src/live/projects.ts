// A project is a folder that bears the mark. The register only spares the daemon a search for it.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../platform/atomic.ts';
import { readSmallFile, statOf } from '../platform/files.ts';
import { folderKey, INDEX_FOLDER } from '../platform/paths.ts';
import { daemonFile } from './protocol.ts';

const markOf = (root: string): string => join(root, INDEX_FOLDER, 'watched');
const entryOf = (root: string): string => join(daemonFile('projects'), folderKey(root));

export const isProject = (root: string): boolean => statOf(markOf(root)) !== undefined;

/** The index folder must be there already. One file a project, so that no two processes edit one list. */
export function register(root: string): void {
  if (!isProject(root))
    writeAtomically(markOf(root), 'The Codelore daemon follows this folder while this file is here.\n');
  if (!existsSync(entryOf(root))) writeAtomically(entryOf(root), root);
}

export function unregister(root: string): void {
  rmSync(entryOf(root), { force: true });
}

export function registeredRoots(): string[] {
  const folder = daemonFile('projects');
  return existsSync(folder) ? readdirSync(folder).flatMap((name) => readSmallFile(join(folder, name)) || []) : [];
}
