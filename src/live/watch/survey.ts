import { basename, join, sep } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { listFiles } from '../../ingest/code/listing.ts';
import { entriesOf, settledStamp, stampOf, UNSETTLED } from '../../ingest/code/stamps.ts';
import { statOf } from '../../platform/files.ts';
import { INDEX_FOLDER } from '../../platform/paths.ts';

/** The shape of a work tree as the indexer sees it, in absolute paths. */
export interface Survey {
  /** Every folder in which a change matters, the root included. */
  folders: Set<string>;
  /** The folders within those in which none does. */
  ignoredFolders: Set<string>;
  /** Files that are known to be ignored. There may be others. */
  ignoredFiles: Set<string>;
  /** The files that decide what is ignored, with their stamps. Some are outside the tree. */
  rules: Map<string, number>;
}

export const emptySurvey = (): Survey => ({
  folders: new Set(),
  ignoredFolders: new Set(),
  ignoredFiles: new Set(),
  rules: new Map(),
});

export async function surveyTree(root: string): Promise<Survey> {
  const startedAt = Date.now();
  const { files, watched, closed } = await listFiles(root);
  const survey = { ...emptySurvey(), ignoredFolders: new Set(closed.map((path) => join(root, path))) };
  for (const [path, stamp] of watched) {
    const place = join(root, path);
    if (survey.ignoredFolders.has(place) || basename(path) === '.git') continue;
    if (statOf(place)?.isDirectory()) survey.folders.add(place);
    else survey.rules.set(place, stamp);
  }
  const listed = new Set(files.map((path) => join(root, path)));
  for (const folder of survey.folders) {
    const entries = entriesOf(folder) ?? [];
    // In a folder that has just changed, a file may be unlisted only because it is new.
    const isSettled = settledStamp(statOf(folder), startedAt) !== UNSETTLED;
    for (const entry of entries) {
      const path = folder + sep + entry.name;
      if (entry.name === '.git' || entry.name === INDEX_FOLDER) survey.ignoredFolders.add(path);
      else if (isSettled && entry.isFile() && !listed.has(path) && !survey.rules.has(path))
        survey.ignoredFiles.add(path);
    }
  }
  return survey;
}

export function rulesHaveChanged({ rules }: Survey): boolean {
  for (const [file, stamp] of rules) if (stampOf(statOf(file)) !== stamp) return true;
  return false;
}

/** The daemon answers no one during a walk, so a long one pauses after this many folders. */
const FOLDERS_PER_TURN = 200;

/** `print` changes with any file of the tree, which finds the changes that no event told of. */
export async function inspect(survey: Survey): Promise<{ print: number; hasNewFolder: boolean }> {
  const { folders, ignoredFiles, ignoredFolders } = survey;
  let print = 0;
  let hasNewFolder = false;
  let visited = 0;
  for (const folder of folders) {
    if (++visited % FOLDERS_PER_TURN === 0) await nextTurn();
    for (const entry of entriesOf(folder) ?? []) {
      const path = folder + sep + entry.name;
      if (ignoredFiles.has(path) || ignoredFolders.has(path)) continue;
      print = (print + stampOf(statOf(path))) % 2 ** 51;
      if (entry.isDirectory() && !folders.has(path)) hasNewFolder = true;
    }
  }
  return { print, hasNewFolder };
}
