// How an update's work is cut up, and how many threads it is worth.
import { availableParallelism } from 'node:os';
import { languageOf } from '../../languages/registry.ts';
import type { Job, ReadTask } from './read-file.ts';

export interface LinkTask {
  paths: string[];
}

/** A worker must start, load its code and warm up before it gains anything. */
const SOURCE_BYTES_A_READER = 2_000_000;
/** Each thread that links works out the types of the shared code again, and holds its facts. */
const SOURCE_BYTES_A_LINKER = 12_000_000;
const SMALL_UPDATE = 400_000;
const LARGE_BUILD = 6_000_000;
const MOST_READERS = 7;
const MOST_LINKERS = 2;
const TASK_BYTES = 100_000;
const BYTES_A_FILE = 1000;
const FILES_A_LINK_TASK = 8;

function weightOf({ path, size }: Job): number {
  return languageOf(path) ? BYTES_A_FILE + size : BYTES_A_FILE / 10;
}

export interface Plan {
  /** How many workers read files. */
  readers: number;
  /** How many of them, at most, stay to link. */
  linkers: number;
  /** One worker can do nearly all the linking, if the main thread keeps its counting and storing until then. */
  storesLate: boolean;
  fillsCores: boolean;
  isSmall: boolean;
  /** Of each worker. A larger one is collected less often, which pays only in a large build. */
  youngHeapMegabytes: number;
}

export function planFor(jobs: readonly Job[]): Plan {
  const bytes = jobs.reduce((sum, job) => sum + weightOf(job), 0);
  const spareCores = availableParallelism() - 1;
  const readers = Math.min(Math.floor(bytes / SOURCE_BYTES_A_READER), spareCores, MOST_READERS);
  const linkers = Math.min(Math.max(Math.floor(bytes / SOURCE_BYTES_A_LINKER), 1), MOST_LINKERS);
  return {
    readers,
    linkers,
    storesLate: readers > 0 && bytes < SOURCE_BYTES_A_LINKER,
    isSmall: bytes < SMALL_UPDATE,
    fillsCores: readers === spareCores,
    youngHeapMegabytes: bytes > LARGE_BUILD ? 48 : 24,
  };
}

export function readTasks(root: string, trailFolder: string, jobs: readonly Job[]): ReadTask[] {
  const tasks: ReadTask[] = [];
  let room = 0;
  for (const job of jobs) {
    if (room <= 0) {
      tasks.push({ root, trailFolder, jobs: [] });
      room = TASK_BYTES;
    }
    tasks.at(-1)?.jobs.push(job);
    room -= weightOf(job);
  }
  return tasks;
}

export function linkTasks(paths: readonly string[]): LinkTask[] {
  const length = Math.ceil(paths.length / FILES_A_LINK_TASK);
  return Array.from({ length }, (_, at) => ({
    paths: paths.slice(at * FILES_A_LINK_TASK, (at + 1) * FILES_A_LINK_TASK),
  }));
}
