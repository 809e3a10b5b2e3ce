// Reads many files, on worker threads beside this one where that pays.
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import { languageOf } from '../../languages/registry.ts';
import { type FileResult, type Job, readFile } from './read-file.ts';
import type { Batch } from './worker.ts';

/** A worker must start, load its parser and warm up before it gains anything. */
const SOURCE_BYTES_A_WORKER = 3_000_000;
const MOST_WORKERS = 7;
const BATCH_BYTES = 100_000;
const BYTES_A_FILE = 1000;
/** Enough to keep a worker busy while this thread is parsing or storing. */
const BATCHES_AHEAD = 4;

/** Only the bundle has it. From the sources, everything is read on this thread. */
const WORKER_FILE = new URL('worker.js', import.meta.url);

function inBatches(jobs: readonly Job[]): Job[][] {
  const batches: Job[][] = [];
  let room = 0;
  for (const job of jobs) {
    if (room <= 0) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(job);
    room -= BYTES_A_FILE + (languageOf(job.path) ? job.size : 0);
  }
  return batches;
}

function workersFor(jobs: readonly Job[]): number {
  const bytes = jobs.reduce((sum, job) => sum + (languageOf(job.path) ? job.size + BYTES_A_FILE : 0), 0);
  const count = Math.min(Math.floor(bytes / SOURCE_BYTES_A_WORKER), availableParallelism() - 1, MOST_WORKERS);
  return count > 0 && existsSync(WORKER_FILE) ? count : 0;
}

/** Hands batches to workers, and gathers what they send back. */
class Crew {
  readonly finished: FileResult[][] = [];
  private readonly assigned = new Map<Worker, Job[][]>();
  private readonly root: string;
  private readonly waiting: Job[][];
  private wake = (): void => {};

  constructor(root: string, waiting: Job[][], size: number) {
    this.root = root;
    this.waiting = waiting;
    for (let count = 0; count < size; count++) this.hire();
  }

  private hire(): void {
    const worker = new (process.getBuiltinModule('node:worker_threads').Worker)(WORKER_FILE);
    const batches: Job[][] = [];
    this.assigned.set(worker, batches);
    worker.on('message', (results: FileResult[]) => {
      batches.shift();
      this.finished.push(results);
      this.feed(worker, batches);
      this.wake();
    });
    // Whatever ended a worker, its files are read again, and a fault that is not the thread's then shows here.
    worker.on('error', () => {});
    worker.on('exit', () => {
      this.waiting.push(...batches.splice(0));
      this.wake();
    });
    this.feed(worker, batches);
  }

  private feed(worker: Worker, batches: Job[][]): void {
    // Near the end, less is handed out, so that all threads finish together.
    while (batches.length < Math.min(BATCHES_AHEAD, this.waiting.length)) {
      const jobs = this.waiting.pop() as Job[];
      batches.push(jobs);
      worker.postMessage({ root: this.root, jobs } satisfies Batch);
    }
  }

  get isBusy(): boolean {
    return [...this.assigned.values()].some((batches) => batches.length > 0);
  }

  /** Lets messages in, and waits for one if this thread has nothing else to do. */
  listen(): Promise<void> {
    return new Promise((resume) => {
      this.wake = resume;
      if (this.waiting.length > 0 || this.finished.length > 0) setImmediate(resume);
    });
  }

  dismiss(): void {
    for (const worker of this.assigned.keys()) void worker.terminate();
  }
}

/** Gives a result for each job, in any order. */
export async function* readFiles(root: string, jobs: readonly Job[]): AsyncGenerator<FileResult> {
  const waiting = inBatches(jobs).reverse();
  const crew = new Crew(root, waiting, workersFor(jobs));
  try {
    while (waiting.length > 0 || crew.isBusy || crew.finished.length > 0) {
      for (const job of waiting.pop() ?? []) yield await readFile(root, job);
      if (crew.isBusy) await crew.listen();
      yield* crew.finished.splice(0).flat();
    }
  } finally {
    crew.dismiss();
  }
}
