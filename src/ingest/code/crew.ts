// Shares tasks between this thread and worker threads.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Worker } from 'node:worker_threads';
import { INDEX_WORKER } from '../../platform/code-cache.ts';

/** Only the bundle has it. From the sources, all work is done on this thread. */
export const WORKER_FILE = fileURLToPath(new URL('cli.js', import.meta.url));

/** Enough to keep a worker busy while this thread works on a task of its own. */
const TASKS_AHEAD = 4;
/** The workers would finish fewer before this thread had warmed up. */
const TASKS_WORTH_JOINING = 6;

/** A worker says `ready`, and then answers each task with one list of results, in order. */
export class Crew {
  private readonly assigned = new Map<Worker, object[]>();
  private readonly starting = new Set<Worker>();
  private waiting: object[] = [];
  private readonly finished: unknown[][] = [];
  private wake = (): void => {};

  constructor(size: number, youngHeapMegabytes: number) {
    if (size > 0 && existsSync(WORKER_FILE)) for (let count = 0; count < size; count++) this.hire(youngHeapMegabytes);
  }

  get size(): number {
    return this.assigned.size;
  }

  /** Whether every worker has loaded its code. */
  get isReady(): boolean {
    return this.starting.size === 0;
  }

  /** For a message that has no answer. */
  tellAll(message: object): void {
    for (const worker of this.assigned.keys()) worker.postMessage(message);
  }

  /**
   * Gives all results, in any order. The workers start at the last task. This thread first does its `chores`, and then
   * starts at the first task.
   */
  async *share<Task extends object, Result>(
    tasks: Task[],
    doHere: (task: Task) => AsyncIterable<Result> | Iterable<Result>,
    chores: (() => void)[] = [],
  ): AsyncGenerator<Result> {
    this.waiting = tasks;
    for (const [worker, own] of this.assigned) this.feed(worker, own);
    for (let chore = chores.shift(); chore; chore = chores.shift()) {
      chore();
      await new Promise((resume) => setImmediate(resume));
    }
    let hasJoined = false;
    while (tasks.length > 0 || this.isBusy || this.finished.length > 0) {
      for (const results of this.finished.splice(0)) yield* results as Result[];
      hasJoined ||= tasks.length > TASKS_WORTH_JOINING || !this.isBusy;
      const task = hasJoined ? tasks.shift() : undefined;
      if (task) yield* doHere(task);
      if (this.isBusy) await this.listen(hasJoined && tasks.length > 0);
    }
  }

  /** Ends all workers but `size`, which gives back their memory. */
  shrink(size: number): void {
    for (const worker of [...this.assigned.keys()].slice(size)) {
      this.assigned.delete(worker);
      void worker.terminate();
    }
  }

  private hire(maxYoungGenerationSizeMb: number): void {
    const worker = new (process.getBuiltinModule('node:worker_threads').Worker)(WORKER_FILE, {
      argv: [INDEX_WORKER],
      resourceLimits: { maxYoungGenerationSizeMb },
    });
    const own: object[] = [];
    this.assigned.set(worker, own);
    this.starting.add(worker);
    worker.on('message', (results: unknown[] | 'ready') => {
      if (results === 'ready') return void this.starting.delete(worker);
      own.shift();
      this.finished.push(results);
      this.feed(worker, own);
      this.wake();
    });
    // Whatever ended a worker, its tasks are done again, and a fault that is not the thread's then shows here.
    worker.on('error', () => {});
    worker.on('exit', () => {
      this.assigned.delete(worker);
      this.starting.delete(worker);
      this.waiting.push(...own.splice(0));
      this.wake();
    });
  }

  private feed(worker: Worker, own: object[]): void {
    // Near the end, less is handed out, so that all threads finish together.
    while (own.length < Math.min(TASKS_AHEAD, this.waiting.length)) {
      const task = this.waiting.pop() as object;
      own.push(task);
      worker.postMessage(task);
    }
  }

  private get isBusy(): boolean {
    return [...this.assigned.values()].some((own) => own.length > 0);
  }

  /** Lets messages in, and waits for one if this thread has nothing else to do. */
  private listen(hasWork: boolean): Promise<void> {
    return new Promise((resume) => {
      this.wake = resume;
      if (hasWork || this.finished.length > 0) setImmediate(resume);
    });
  }
}
