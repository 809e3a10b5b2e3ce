// Finds what may have changed since the last update. When nothing has, this costs one `lstat` a file and no git.
import { realpathSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { statOf } from '../../platform/files.ts';
import type { Ledger, Watched } from '../../store/sqlite/ledger.ts';
import type { Listing } from './listing.ts';
import { entriesOf, hashNames, settledStamp, stampOf } from './stamps.ts';

/** A file that is new, or whose stamp differs. */
export interface Suspect {
  path: string;
  stamp: number;
  size: number;
}

export interface Survey {
  suspects: Suspect[];
  removed: string[];
  /** Set when the files had to be listed again. */
  listing?: Listing;
  /** Folders that have new times, and the same names in them. */
  touched: Watched[];
}

export function changesFiles({ suspects, removed }: Survey): boolean {
  return suspects.length + removed.length > 0;
}

export function isQuiet(survey: Survey): boolean {
  return !changesFiles(survey) && !survey.listing;
}

function suspect(path: string, stats: Stats | undefined, now: number): Suspect {
  return { path, stamp: settledStamp(stats, now), size: stats?.size ?? 0 };
}

/** Undefined if the list of files may no longer hold. */
function touchedFolders(root: string, watched: readonly Watched[], now: number): Watched[] | undefined {
  const touched: Watched[] = [];
  for (const [path, stamp, names] of watched) {
    const place = join(root, path);
    const stats = statOf(place);
    if (stampOf(stats) === stamp) continue;
    const entries = stats?.isDirectory() && entriesOf(place);
    if (!entries || hashNames(entries) !== names) return undefined;
    touched.push([path, settledStamp(stats, now), names]);
  }
  return watched.length > 0 ? touched : undefined;
}

function suspectsAmong(root: string, paths: readonly string[], stamps: readonly (number | undefined)[]): Suspect[] {
  const now = Date.now();
  const suspects: Suspect[] = [];
  for (let at = 0; at < paths.length; at++) {
    const path = paths[at] as string;
    const stats = statOf(`${root}/${path}`);
    if (stampOf(stats) !== stamps[at]) suspects.push(suspect(path, stats, now));
  }
  return suspects;
}

export async function surveyAll(root: string, ledger: Ledger): Promise<Survey> {
  const touched = touchedFolders(root, ledger.watched(), Date.now());
  const [paths, stamps] = ledger.stamps();
  if (touched) return { suspects: suspectsAmong(root, paths, stamps), removed: [], touched };

  const { listFiles } = await import('./listing.ts');
  const listing = await listFiles(root);
  const known = new Map(paths.map((path, at) => [path, stamps[at]]));
  const suspects = suspectsAmong(
    root,
    listing.files,
    listing.files.map((path) => known.get(path)),
  );
  for (const path of listing.files) known.delete(path);
  return { suspects, removed: [...known.keys()], listing, touched: [] };
}

/** Looks at `paths` alone if they are edits of known files, and otherwise at everything. */
export async function surveyPaths(root: string, ledger: Ledger, paths: readonly string[]): Promise<Survey> {
  const now = Date.now();
  const suspects: Suspect[] = [];
  for (const path of new Set(paths)) {
    const place = join(root, path);
    const stats = statOf(place);
    const record = ledger.file(path);
    // An editor's temporary file has come and gone.
    if (!stats && !record && !ledger.isWatched(path)) continue;
    if (!record || !stats?.isFile() || ledger.isWatched(path) || !isReal(place)) return surveyAll(root, ledger);
    if (stampOf(stats) !== record.stamp) suspects.push(suspect(path, stats, now));
  }
  return { suspects, removed: [], touched: [] };
}

function isReal(place: string): boolean {
  try {
    return realpathSync.native(place) === place;
  } catch {
    return false;
  }
}
