// A project is held in a process of its own. So a long build or a parser's crash touches no other project, and all of
// its memory goes back to the system when it ends.
import { type ChildProcess, fork } from 'node:child_process';
import { dirname } from 'node:path';
import { programFile } from '../platform/program.ts';
import { errorOf, type Reply, type Task } from './protocol.ts';

/** `sync` looks at `paths`, or at everything. `chores` also reads history and ranks, at a low priority. */
export type Job = Task | { kind: 'sync'; paths?: string[] } | { kind: 'chores' };

export interface Done {
  result?: unknown;
  generation: number;
}

export type WorkerMessage = Reply & { id?: number; generation: number };

interface Waiter {
  resolve(done: Done): void;
  reject(error: Error): void;
  onProgress?(message: string): void;
}

/** Long work reports its progress, so a worker that has said nothing for this long is stuck. */
const STUCK_MS = 120_000;

/** A job sees every `sync` that was sent before it, and the first begins with a look at every file. */
export class Worker {
  private readonly child: ChildProcess;
  private readonly waiting = new Map<number, Waiter>();
  private readonly watchdog: NodeJS.Timeout;
  private jobs = 0;
  private failure?: Error;

  /** A `detached` worker finishes its job even if this process ends first. */
  constructor(root: string, { detached = false, stuckMs = STUCK_MS } = {}) {
    this.child = fork(programFile(), ['daemon', 'work', root], {
      cwd: dirname(process.execPath),
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      detached,
      ...{ windowsHide: true },
    });
    this.watchdog = setTimeout(() => this.isBusy && this.end('the worker was stuck'), stuckMs).unref();
    this.child.on('message', (message: WorkerMessage) => this.hear(message));
    this.child.on('error', (error) => this.fail(error));
    this.child.on('exit', (status, signal) => this.fail(new Error(`the worker ended with ${signal ?? status}`)));
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  get isAlive(): boolean {
    return !this.failure;
  }

  get isBusy(): boolean {
    return this.waiting.size > 0;
  }

  run(job: Job, onProgress?: Waiter['onProgress']): Promise<Done> {
    if (this.failure) return Promise.reject(this.failure);
    if (!this.isBusy) this.watchdog.refresh();
    const id = ++this.jobs;
    this.child.send({ id, job });
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject, onProgress }));
  }

  /** An update is one transaction, so cutting it short loses nothing. */
  end(reason = 'the worker was stopped'): void {
    if (this.isBusy) this.child.kill('SIGKILL');
    else if (this.child.connected) this.child.disconnect();
    this.fail(new Error(reason));
  }

  private hear({ id = 0, progress, failure, result, generation }: WorkerMessage): void {
    this.watchdog.refresh();
    if (progress !== undefined) for (const waiter of this.waiting.values()) waiter.onProgress?.(progress);
    if (failure) this.waiting.get(id)?.reject(errorOf(failure));
    else this.waiting.get(id)?.resolve({ result, generation });
    this.waiting.delete(id);
  }

  private fail(error: Error): void {
    this.failure ??= error;
    clearTimeout(this.watchdog);
    for (const waiter of this.waiting.values()) waiter.reject(error);
    this.waiting.clear();
  }
}
