import { GitError, git } from '../../platform/git.ts';

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm;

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

/** The hashes of the commits that shaped some lines of a file as it is now. Undefined where git cannot tell. */
export async function commitsOfLines(
  root: string,
  path: string,
  first: number,
  last: number,
): Promise<string[] | undefined> {
  try {
    const diff = await git(root, ['diff', '-U0', '--inter-hunk-context=0', 'HEAD', '--', path]);
    const [from, to] = committedRange(diff, first, last);
    if (to < from) return [];
    const log = await git(root, ['log', '-s', '--format=%H', `-L${from},${to}:${path}`, 'HEAD']);
    return log.match(/^[0-9a-f]{40,64}$/gm) ?? [];
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}
