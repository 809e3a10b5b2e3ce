import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { TestName } from '../graph/coverage.ts';
import { groupBy } from '../platform/collections.ts';
import type { Launch } from '../platform/foreground.ts';

export interface Job {
  root: string;
  /** Holds the probes, and any file that a command needs. */
  scratch: string;
  tests: readonly TestName[];
  /** Have passed already. A runner may leave them out. */
  passed: readonly TestName[];
}

export interface TestCommand extends Launch {
  /** An exit status that only says that the project's own settings left nothing to run. */
  nothingToRun?: number;
}

/** Turns tests into the commands that run them, and perhaps a few more where it cannot name them exactly. */
export type Runner = (job: Job) => TestCommand[];

/** From a file's own folder up to the root. */
export function foldersAbove(root: string, path: string): string[] {
  const folders = [dirname(join(root, path))];
  for (let last = folders[0] ?? root; last.length > root.length; folders.push(last)) last = dirname(last);
  return folders;
}

export function holdsAny(folder: string, names: readonly string[]): boolean {
  return names.some((name) => existsSync(join(folder, name)));
}

/** The folder nearest to a file that holds one of these files, or else the root. */
export function nearestWith(root: string, path: string, names: readonly string[]): string {
  return foldersAbove(root, path).find((folder) => holdsAny(folder, names)) ?? root;
}

/** Asks `keyOf` once for each file. */
export function groupByFile(tests: readonly TestName[], keyOf: (path: string) => string): [string, TestName[]][] {
  const keys = new Map<string, string>();
  for (const { path } of tests) if (!keys.has(path)) keys.set(path, keyOf(path));
  return [...groupBy(tests, ({ path }) => keys.get(path) ?? '')];
}

/** Windows takes 32,000 characters on a command line, and a command may have two such lists. */
export const LONGEST_LIST = process.platform === 'win32' ? 12_000 : 60_000;

/** Splits words, without repeats, into lists that each fit on a command line. */
export function batches(words: readonly string[]): string[][] {
  const lists: string[][] = [];
  let length = Number.POSITIVE_INFINITY;
  for (const word of new Set(words)) {
    const size = Buffer.byteLength(word) + 10;
    if (length + size > LONGEST_LIST) {
      lists.push([]);
      length = 0;
    }
    lists.at(-1)?.push(word);
    length += size;
  }
  return lists;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}
