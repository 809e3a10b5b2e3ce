// Turns a repository's own fix commits into tasks: the message is the query, and what the commit changed is the answer.
import { execFileSync } from 'node:child_process';

export const SOURCE = /\.(?:py|[cm]?[jt]sx?|go|java|rs)$/;
export const ASIDE = /(?:^|\/)(?:[\w-]*tests?_*|testing|docs?|examples?|bench\w*)\/|[._](?:test|spec)\.|(?:^|\/)test_/;

const FIX = /\b(?:fix(?:e[sd])?|bug)\b/i;
/** These fix no behaviour, so their messages describe no code. */
const CHORE =
  /^(?:chore|ci|docs?|test|style|build)\b|\b(?:typos?|spelling|lint\w*|comments?|readme|flake8|mypy|gofmt)\b/i;
const TRAILER = /^[\w-]+-by:.*$/gim;
const MOST_FILES = 3;

export function git(folder, ...args) {
  const options = { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 30, stdio: 'pipe' };
  return execFileSync('git', ['-c', 'core.quotePath=false', ...args], options);
}

/** The latest `count` fixes up to `last` that change one to three existing source files, oldest first. */
export function fixTasks(folder, last, count) {
  const log = git(folder, 'log', '--no-merges', '--no-renames', '--name-status', '--format=%x01%H %P%x02%B%x02', last);
  const tasks = [];
  for (const entry of log.split('\x01').slice(1)) {
    const [hashes, message, changes] = entry.split('\x02');
    const [commit, parent] = hashes.split(' ');
    const [subject] = message.split('\n');
    const modified = [...changes.matchAll(/^M\t(.+)$/gm)].map((match) => match[1]);
    const paths = modified.filter((path) => SOURCE.test(path) && !ASIDE.test(path));
    if (!parent || !FIX.test(subject) || CHORE.test(subject) || paths.length === 0 || paths.length > MOST_FILES)
      continue;
    const lines = Object.fromEntries(paths.map((path) => [path, changedLines(folder, parent, commit, path)]));
    tasks.unshift({ commit, parent, query: message.replace(TRAILER, '').trim(), lines });
    if (tasks.length === count) break;
  }
  return tasks;
}

/** As numbered before the change. An insertion counts as the line above it. */
function changedLines(folder, parent, commit, path) {
  const diff = git(folder, 'diff', '--unified=0', parent, commit, '--', path);
  return [...diff.matchAll(/^@@ -(\d+)(?:,(\d+))?/gm)].flatMap(([, first, length = '1']) =>
    Array.from({ length: Math.max(Number(length), 1) }, (_, offset) => Number(first) + offset),
  );
}
