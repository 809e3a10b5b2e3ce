import { messageOf } from '../platform/errors.ts';
import { log } from './log.ts';
import { isProject } from './projects.ts';
import type { ProjectStatus, Task } from './protocol.ts';
import { TreeWatch } from './watch/tree.ts';
import { type Done, type Job, Worker } from './worker.ts';

/** Long enough for an editor to finish the writes of one save. */
const SAVE_DELAY_MS = 8;
/** A rebase or a pull moves HEAD many times. */
const COMMIT_DELAY_MS = 500;
/** Chores give way to all other work on the machine. */
const CHORES_STUCK_MS = 15 * 60_000;
const MOST_PATHS = 500;

/** All projects' chores wait in one line, so that commits in ten repositories start one process and not ten. */
let choreQueue: Promise<void> = Promise.resolve();

/** One project in the daemon: its watch, the changes not yet synced, and a worker while it is in use. */
export class Followed {
  readonly root: string;
  /** When it was last saved in or asked, and when an agent last asked. */
  usedAt = 0;
  agentAt = 0;
  private readonly watch: TreeWatch;
  private worker?: Worker;
  private choreWorker?: Worker;
  private changes: Set<string> | 'all' = new Set();
  private syncs = 0;
  private syncTimer?: NodeJS.Timeout;
  private choreTimer?: NodeJS.Timeout;
  private choresAreDue = false;
  private isCaughtUp = false;
  private isClosed = false;
  private generation = 0;
  private reported = 0;
  private generationAtChores = 0;
  private generationInLog = 0;
  private problem?: string;

  constructor(root: string) {
    this.root = root;
    this.watch = new TreeWatch(root, { onChange: (path) => this.note(path), onCommit: () => this.noteCommit() });
    this.watch.start().then(() => this.queueChores());
  }

  get isWarm(): boolean {
    return this.worker !== undefined;
  }

  status(): ProjectStatus {
    const problem = this.watch.problem ?? this.problem;
    const isBehind = !this.isCaughtUp || this.syncs > 0 || this.hasChanges || this.watch.isUnsettled;
    const isUpdating = isBehind || this.choresAreDue || this.choreTimer || this.choreWorker;
    return {
      root: this.root,
      generation: this.generation,
      watching: this.watch.isWatching || this.watch.isUnsettled ? 'events' : 'polling',
      state: problem ? 'failed' : isUpdating ? 'updating' : 'fresh',
      worker: this.worker?.pid,
      problem,
    };
  }

  /** Does a task on a graph that has every change made before this call. */
  async perform(task: Task, onProgress: (message: string) => void): Promise<unknown> {
    if (task.fromAgent) this.agentAt = Date.now();
    await this.watch.flush();
    if (this.hasChanges) this.sync();
    return (await this.run(task, onProgress)).result;
  }

  /** Loads the project ahead of its first question. An agent's session does not wait for that. */
  async warm(forAgent = false): Promise<void> {
    if (forAgent) this.agentAt = Date.now();
    this.changes = 'all';
    const synced = this.sync();
    if (!forAgent) await synced;
  }

  /** Gives back the worker's memory, unless it is at work. */
  release(): void {
    if (this.worker?.isBusy) return;
    this.dropWorker();
    if (this.generation !== this.generationAtChores) this.queueChores();
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.syncTimer);
    clearTimeout(this.choreTimer);
    this.dropWorker();
    this.choreWorker?.end();
    this.watch.close();
  }

  private dropWorker(): void {
    this.worker?.end();
    this.worker = undefined;
    this.watch.setInUse(false);
  }

  private get hasChanges(): boolean {
    return this.changes === 'all' || this.changes.size > 0;
  }

  /** An update of a project that is being deleted would bring its index folder back. */
  private get isGone(): boolean {
    return this.isClosed || !isProject(this.root);
  }

  private note(path: string | undefined): void {
    if (this.changes === 'all' || path === undefined || this.changes.size >= MOST_PATHS) this.changes = 'all';
    else this.changes.add(path);
    this.syncSoon();
  }

  /** What changes during an update waits for the next, which follows at once. */
  private syncSoon(): void {
    if (this.syncs > 0 || this.syncTimer || !this.hasChanges) return;
    this.syncTimer = setTimeout(() => this.sync(), SAVE_DELAY_MS);
  }

  private async sync(): Promise<void> {
    clearTimeout(this.syncTimer);
    this.syncTimer = undefined;
    const paths = this.changes === 'all' ? undefined : [...this.changes];
    this.changes = new Set();
    if (this.isGone) return;
    this.syncs++;
    const startedAt = Date.now();
    await this.logged(this.run({ kind: 'sync', paths }));
    this.syncs--;
    this.logGeneration(`in ${Date.now() - startedAt} ms`);
    this.syncSoon();
  }

  private async run(job: Job, onProgress?: (message: string) => void): Promise<Done> {
    if (this.isClosed) throw new Error('the project is no longer followed');
    this.usedAt = Date.now();
    if (!this.worker?.isAlive) {
      this.watch.setInUse(true);
      this.worker = new Worker(this.root);
    }
    const worker = this.worker;
    try {
      return this.counted(await worker.run(job, onProgress));
    } catch (error) {
      // The changes that a killed worker was given must not go with it. A second death waits for the next save.
      if (worker.isAlive || this.isGone || job.kind !== 'sync') throw error;
      log(`${this.root}: ${messageOf(error)}`);
      if (!this.worker?.isAlive) this.worker = new Worker(this.root);
      return this.counted(await this.worker.run(job));
    }
  }

  /** The stored generation starts again when an index is rebuilt, but this one only grows. */
  private counted(done: Done): Done {
    if (done.generation > 0 && done.generation !== this.reported) {
      this.reported = done.generation;
      this.generation = Math.max(this.generation + 1, done.generation);
    }
    return done;
  }

  private logGeneration(how: string): void {
    if (this.generation > this.generationInLog) log(`${this.root}: generation ${this.generation}, ${how}`);
    this.generationInLog = this.generation;
  }

  private async logged(work: Promise<unknown>): Promise<void> {
    const problem = await work.then(() => undefined, messageOf);
    if (problem && problem !== this.problem && !this.isClosed) log(`${this.root}: ${problem}`);
    this.problem = problem;
  }

  private noteCommit(): void {
    clearTimeout(this.choreTimer);
    this.choreTimer = setTimeout(() => {
      this.choreTimer = undefined;
      this.queueChores();
    }, COMMIT_DELAY_MS);
  }

  /** Catches up, reads history and ranks, in a process apart from the one that answers. */
  private queueChores(): void {
    if (this.choresAreDue) return;
    this.choresAreDue = true;
    choreQueue = choreQueue.then(async () => {
      this.choresAreDue = false;
      if (this.isGone) return;
      this.choreWorker = new Worker(this.root, { stuckMs: CHORES_STUCK_MS });
      await this.logged(this.choreWorker.run({ kind: 'chores' }).then((done) => this.countChores(done)));
      this.choreWorker.end();
      this.choreWorker = undefined;
      this.isCaughtUp = true;
    });
  }

  private countChores(done: Done): void {
    // The other worker may have gone further meanwhile.
    if (done.generation > this.reported) this.counted(done);
    if (done.result) this.generation++;
    this.logGeneration(done.result ? 'with new history' : 'caught up');
    this.generationAtChores = this.generation;
  }
}
