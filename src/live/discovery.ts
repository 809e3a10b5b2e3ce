import type { Dirent } from 'node:fs';
import { join } from 'node:path';
import { entriesOf } from '../ingest/code/stamps.ts';
import { statOf } from '../platform/files.ts';
import { INDEX_FOLDER } from '../platform/paths.ts';
import { isProject } from './projects.ts';

const MAX_DEPTH = 6;
const MAX_FOLDERS = 5000;
const NEVER_PROJECTS = new Set(['node_modules', 'site-packages', 'venv', '__pycache__', 'AppData', 'Library']);
/** macOS asks the user before a program may look into these. `init` registers a project there without a search. */
const GUARDED = new Set(
  process.platform === 'darwin' ? ['Desktop', 'Documents', 'Downloads', 'Movies', 'Music', 'Pictures'] : [],
);

interface Listing {
  changedAt: number;
  indexed: boolean;
  folders: string[];
}

function list(folder: string, changedAt: number, isHome: boolean): Listing {
  const entries = entriesOf(folder) ?? [];
  const has = (name: string): boolean => entries.some((entry) => entry.name === name);
  const isWorthALook = (entry: Dirent): boolean =>
    entry.isDirectory() &&
    entry.name[0] !== '.' &&
    !NEVER_PROJECTS.has(entry.name) &&
    !(isHome && GUARDED.has(entry.name));
  const folders = has('.git') && !isHome ? [] : entries.filter(isWorthALook).map((entry) => join(folder, entry.name));
  return { changedAt, indexed: has(INDEX_FOLDER) && !isHome, folders };
}

/**
 * Gives a search for the projects under `home`, nearest first. It never enters a repository, and lists a folder again
 * only when that has changed, so a repeat costs one `stat` a folder.
 */
export function projectFinder(home: string): () => string[] {
  let known = new Map<string, Listing>();
  return () => {
    const seen = new Map<string, Listing>();
    let level = [home];
    for (let depth = 0; depth <= MAX_DEPTH; depth++) {
      level = level.slice(0, MAX_FOLDERS - seen.size).flatMap((folder) => {
        const changedAt = statOf(folder)?.ctimeMs ?? 0;
        const before = known.get(folder);
        const listing = before?.changedAt === changedAt ? before : list(folder, changedAt, depth === 0);
        seen.set(folder, listing);
        return listing.folders;
      });
    }
    known = seen;
    return [...seen].filter(([folder, { indexed }]) => indexed && isProject(folder)).map(([folder]) => folder);
  };
}
