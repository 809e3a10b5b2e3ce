import { statOf } from '../../platform/files.ts';
import { GitError, git } from '../../platform/git.ts';
import { gitFolders } from '../../platform/paths.ts';

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm;
const HASH = /^[0-9a-f]{40,64}$/gm;
const MOST_TRACED = 500;

/** Git walks the whole history to trace some lines, and several questions about one symbol often come in a row. */
const traced = new Map<string, string[]>();

/** Where lines of the work tree's file stood at the head, given the diff between them. Empty if they are all new. */
function committedRange(diff: string, first: number, last: number): [number, number] {
  let [from, to] = [first, last];
  for (const hunk of diff.matchAll(HUNK)) {
    const [oldCount, newCount] = [Number(hunk[2] ?? 1), Number(hunk[4] ?? 1)];
    // An empty side is numbered by the line before it.
    const oldStart = Number(hunk[1]) + Number(oldCount === 0);
    const newStart = Number(hunk[3]) + Number(newCount === 0);
    const [oldEnd, newEnd] = [oldStart + oldCount, newStart + newCount];
    if (first >= newStart) from = first >= newEnd ? first - newEnd + oldEnd : oldStart;
    if (last >= newStart) to = last >= newEnd ? last - newEnd + oldEnd : oldEnd - 1;
  }
  return [from, to];
}

async function trace(root: string, range: string, head: string): Promise<string[]> {
  // A shallow clone may be deepened under the same head.
  const key = JSON.stringify([root, range, head, statOf(`${gitFolders(root)?.common}/shallow`)?.mtimeMs]);
  const hashes = traced.get(key) ?? (await git(root, ['log', '-s', '--format=%H', range, head])).match(HASH) ?? [];
  if (traced.size >= MOST_TRACED) traced.clear();
  traced.set(key, hashes);
  return hashes;
}

/** The hashes of the commits that shaped some lines of a file as it is now. Undefined where git cannot tell. */
export async function commitsOfLines(
  root: string,
  path: string,
  first: number,
  last: number,
): Promise<string[] | undefined> {
  try {
    const [diff, head] = await Promise.all([
      git(root, ['diff', '-U0', '--inter-hunk-context=0', 'HEAD', '--', path]),
      git(root, ['rev-parse', 'HEAD']),
    ]);
    const [from, to] = committedRange(diff, first, last);
    return to < from ? [] : await trace(root, `-L${from},${to}:${path}`, head.trim());
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}
