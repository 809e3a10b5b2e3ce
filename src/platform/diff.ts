// What differs between the work tree and a commit, line by line.
import { UserError } from './errors.ts';
import { fields, GitError, git, tryGitSync } from './git.ts';
import { UNTRACKED } from './installed.ts';
import { gitFolders } from './paths.ts';

export interface Hunk {
  /** Where the added lines begin in the file as it is now, from 1. With none, the line that follows the gap. */
  start: number;
  added: string[];
  removed: string[];
}

export interface FileChange {
  path: string;
  /** A renamed file is deleted and added. */
  status: 'added' | 'deleted' | 'edited';
  /** Only an edited text file has any. */
  hunks: Hunk[];
}

const DIFF = ['diff', '--unified=0', '--inter-hunk-context=0', '--no-renames', '--ignore-cr-at-eol', '--no-prefix'];

/** The uncommitted change, untracked files included. With `base`, also what was committed since the branch left it. */
export async function readChanges(root: string, base?: string): Promise<FileChange[]> {
  if (!gitFolders(root)) throw new UserError('this folder is not a git repository, so it has no change to read');
  const from = base === undefined ? 'HEAD' : forkPoint(root, base);
  const list = (...flags: string[]): Promise<string[]> => git(root, ['ls-files', '-z', ...flags]).then(fields);
  const added = (path: string): FileChange => ({ path, status: 'added', hunks: [] });
  const [tracked, untracked] = await Promise.all([
    git(root, [...DIFF, '--irreversible-delete', from, '--']).then(parsePatch, async (error) => {
      const isUnborn = error instanceof GitError && !tryGitSync(root, ['rev-parse', '--verify', '--quiet', 'HEAD']);
      if (isUnborn) return (await list()).map(added);
      throw error;
    }),
    list(...UNTRACKED),
  ]);
  return [...tracked, ...untracked.map(added)];
}

/** The commit at which the present branch left `base`. */
export function forkPoint(root: string, base: string): string {
  const commit = tryGitSync(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${base}^{commit}`])?.trim();
  if (!commit) throw new UserError(`there is no commit or branch "${base}" here`);
  // A shallow clone may not reach back to the fork. The base itself then gives a wider change, never a narrower one.
  return tryGitSync(root, ['merge-base', commit, 'HEAD'])?.trim() || commit;
}

function parsePatch(patch: string): FileChange[] {
  const changes: FileChange[] = [];
  let hunk: Hunk | undefined;
  for (const line of patch.split(/\r?\n/)) {
    const change = changes.at(-1);
    if (line.startsWith('diff --git ')) {
      changes.push({ path: pathIn(line.slice('diff --git '.length)), status: 'edited', hunks: [] });
      hunk = undefined;
    } else if (change?.status !== 'edited') continue;
    else if (line.startsWith('@@ ')) {
      const [, start, count] = / \+(\d+)(?:,(\d+))? @@/.exec(line) ?? [];
      hunk = { start: Number(start) + Number(count === '0'), added: [], removed: [] };
      change.hunks.push(hunk);
    } else if (hunk && line.startsWith('+')) hunk.added.push(line.slice(1));
    else if (hunk && line.startsWith('-')) hunk.removed.push(line.slice(1));
    else if (line.startsWith('new file mode')) change.status = 'added';
    else if (line.startsWith('deleted file mode')) change.status = 'deleted';
  }
  return changes;
}

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** A header holds the path twice. Git quotes it as C would if it has a quote, a backslash or a control character. */
function pathIn(header: string): string {
  const path = header.slice(0, (header.length - 1) / 2);
  if (!path.startsWith('"')) return path;
  return path
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
}
