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

export type WorkerMessage = Reply & { generation: number };

interface Waiter {
  resolve(done: Done): void;
  reject(error: Error): void;
  onProgress?(message: string): void;
}

/** Does its jobs in order, beginning with a look at every file. */
export class Worker {
  private readonly child: ChildProcess;
  private readonly waiting: Waiter[] = [];
  private failure?: Error;

  /** A `detached` worker finishes its job even if this process ends first. */
  constructor(root: string, { detached = false } = {}) {
    this.child = fork(programFile(), ['daemon', 'work', root], {
      cwd: dirname(process.execPath),
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      detached,
      ...{ windowsHide: true },
    });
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
    return this.waiting.length > 0;
  }

  run(job: Job, onProgress?: Waiter['onProgress']): Promise<Done> {
    if (this.failure) return Promise.reject(this.failure);
    this.child.send(job);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject, onProgress }));
  }

  /** An update is one transaction, so cutting it short loses nothing. */
  end(): void {
    if (this.isBusy) this.child.kill('SIGKILL');
    else if (this.child.connected) this.child.disconnect();
    this.fail(new Error('the worker was stopped'));
  }

  private hear({ progress, failure, result, generation }: WorkerMessage): void {
    if (progress !== undefined) for (const waiter of this.waiting) waiter.onProgress?.(progress);
    else if (failure) this.waiting.shift()?.reject(errorOf(failure));
    else this.waiting.shift()?.resolve({ result, generation });
  }

  private fail(error: Error): void {
    this.failure ??= error;
    for (const waiter of this.waiting.splice(0)) waiter.reject(error);
  }
}
