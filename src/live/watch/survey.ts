import { join, sep } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { statOf } from '../../platform/files.ts';
import { fields, git } from '../../platform/git.ts';
import { gitFolders, INDEX_FOLDER } from '../../platform/paths.ts';
import { entriesOf } from '../discovery.ts';

/** The shape of a work tree, in absolute paths. */
export interface Survey {
  /** Every folder in which a change matters, the root included. */
  folders: Set<string>;
  /** The folders within those in which none does. */
  ignoredFolders: Set<string>;
  ignoredFiles: Set<string>;
}

const NEVER_WATCHED = new Set(['.git', INDEX_FOLDER, 'node_modules']);
/** The daemon answers no one during a walk, so a long one pauses after this many folders. */
const FOLDERS_PER_TURN = 200;

async function addIgnored(repository: string, survey: Survey): Promise<void> {
  const quietly = (args: string[], input?: string): Promise<string[]> =>
    git(repository, args, { input }).then(fields, () => []);
  const listed = await quietly(['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']);
  for (const path of listed) if (!path.endsWith('/')) survey.ignoredFiles.add(join(repository, path));
  // The list also has folders that merely hold nothing but ignored files, where a source file may yet appear.
  const folders = listed.filter((path) => path.endsWith('/')).map((path) => `./${path.slice(0, -1)}`);
  if (folders.length === 0) return;
  for (const path of await quietly(['check-ignore', '-z', '--stdin'], folders.join('\0'))) {
    survey.ignoredFolders.add(join(repository, path));
  }
}

function isLinkedWorkTree(folder: string): boolean {
  const found = gitFolders(folder);
  return found !== undefined && found.own !== found.common;
}

export async function surveyTree(root: string): Promise<Survey> {
  const survey: Survey = { folders: new Set([root]), ignoredFolders: new Set(), ignoredFiles: new Set() };
  let visited = 0;
  for (const folder of survey.folders) {
    if (++visited % FOLDERS_PER_TURN === 0) await nextTurn();
    const entries = entriesOf(folder);
    if (entries.some((entry) => entry.name === '.git')) await addIgnored(folder, survey);
    for (const entry of entries.filter((each) => each.isDirectory())) {
      const path = join(folder, entry.name);
      const isIgnored = NEVER_WATCHED.has(entry.name) || survey.ignoredFolders.has(path) || isLinkedWorkTree(path);
      (isIgnored ? survey.ignoredFolders : survey.folders).add(path);
    }
  }
  return survey;
}

/** `print` changes with any file of the tree, which finds the changes that no event told of. */
export async function inspect(survey: Survey): Promise<{ print: number; hasNewFolder: boolean }> {
  const { folders, ignoredFiles, ignoredFolders } = survey;
  let print = 0;
  let hasNewFolder = false;
  let visited = 0;
  for (const folder of folders) {
    if (++visited % FOLDERS_PER_TURN === 0) await nextTurn();
    for (const entry of entriesOf(folder)) {
      const path = folder + sep + entry.name;
      const stats = ignoredFiles.has(path) || ignoredFolders.has(path) ? undefined : statOf(path);
      if (!stats) continue;
      print = (print + stats.size + Math.round(stats.ctimeMs * 1000)) % 2 ** 51;
      if (stats.isDirectory() && !folders.has(path)) hasNewFolder = true;
    }
  }
  return { print, hasNewFolder };
}
