import { basename, join, sep } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { sumOf } from '../../platform/collections.ts';
import { messageOf } from '../../platform/errors.ts';
import { statOf } from '../../platform/files.ts';
import { gitFolders } from '../../platform/paths.ts';
import { log } from '../log.ts';
import { folderAllowance, isLocalToLinux, watchFolders } from './folders.ts';
import { subscribe } from './subscription.ts';
import { emptySurvey, inspect, rulesHaveChanged, type Survey, surveyTree } from './survey.ts';

export interface TreeListener {
  /** A path from the root, with `/`, or undefined when anything may have changed. */
  onChange(path?: string): void;
  onCommit(): void;
}

const RESURVEY_DELAY_MS = 100;
const POLL_MS = 2000;
const RETRY_MS = 20_000;
const RECONCILE_MS = 300_000;
/** Linux drops events in silence once its queue is full, which only a flood like this can bring about. */
const FLOOD = 1000;
/** A new one of these changes which files belong to the project. */
const RULE_FILES = new Set(['.gitignore', '.git']);

const watches = new Set<TreeWatch>();
let eventsThisTurn = 0;

function isFlood(events: number): boolean {
  if (eventsThisTurn === 0) {
    setImmediate(() => {
      eventsThisTurn = 0;
    });
  }
  eventsThisTurn += events;
  return eventsThisTurn >= FLOOD;
}

/**
 * Reports the changes in one work tree. @parcel/watcher does so at all times, but holds its events for 50 ms and more.
 * So on Linux a project that is in use also has plain inotify watches, which tell at no cost that nothing is on its way.
 */
export class TreeWatch {
  /** Why the tree cannot be listed, while that is so. */
  problem?: string;
  private readonly root: string;
  private readonly listener: TreeListener;
  private survey: Survey = emptySurvey();
  private unsubscribe?: () => Promise<void>;
  private endDirect?: () => void;
  private endGit?: () => void;
  private inUse = false;
  private isLocal = false;
  private mayWatch = false;
  private libraryFailed = false;
  /** From a change of the tree's shape until every folder is watched again. */
  private misshapen = true;
  private print = 0;
  private timer?: NodeJS.Timeout;
  private resurveyIsDue = false;
  private resurveyDelay = RESURVEY_DELAY_MS;
  private work: Promise<void> = Promise.resolve();

  constructor(root: string, listener: TreeListener) {
    this.root = root;
    this.listener = listener;
    watches.add(this);
  }

  /** What changed before this has ended is reported only if the project is in use by then. */
  start(): Promise<void> {
    return this.run(() => this.resurvey());
  }

  /** Whether events alone tell of every change. */
  get isWatching(): boolean {
    return !!(this.unsubscribe || this.endDirect) && (this.isLocal || process.platform !== 'linux');
  }

  /** True while some changes may not have been reported yet. */
  get isUnsettled(): boolean {
    return this.misshapen;
  }

  /** Call it before the scan that a use begins with. */
  setInUse(inUse: boolean): void {
    this.inUse = inUse;
    this.watchDirectly();
  }

  /** When this returns, the listener has heard of every change that was made before the call. */
  async flush(): Promise<void> {
    // The kernel queues an event as part of the write. The second turn covers a call that arrived during the first.
    await nextTurn();
    await nextTurn();
    if (rulesHaveChanged(this.survey)) this.reshape();
    if (!this.endDirect || this.misshapen) this.listener.onChange();
  }

  close(): void {
    watches.delete(this);
    clearTimeout(this.timer);
    this.work = this.work.then(() => this.letGo());
  }

  /** One step at a time, each followed by the timer for the next. */
  private run(step: () => Promise<void>): Promise<void> {
    this.work = this.work.then(async () => {
      if (watches.has(this)) await step().catch((error) => this.fail(messageOf(error)));
      if (this.resurveyIsDue || !watches.has(this)) return;
      clearTimeout(this.timer);
      const pause = this.problem ? RETRY_MS : this.isWatching ? RECONCILE_MS : POLL_MS;
      this.timer = setTimeout(() => this.run(() => this.reconcile()), pause);
    });
    return this.work;
  }

  private fail(problem: string): void {
    if (problem !== this.problem) log(`${this.root}: ${problem}`);
    this.problem = problem;
  }

  private reshape(): void {
    this.misshapen = true;
    if (this.resurveyIsDue || !watches.has(this)) return;
    this.resurveyIsDue = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.run(() => this.resurvey()), this.resurveyDelay);
  }

  private async reconcile(): Promise<void> {
    const { survey } = this;
    if (this.misshapen || rulesHaveChanged(survey) || (await inspect(survey)).print !== this.print) this.reshape();
  }

  private async letGo(): Promise<void> {
    const { unsubscribe, endDirect, endGit } = this;
    this.unsubscribe = this.endDirect = this.endGit = undefined;
    endDirect?.();
    endGit?.();
    // After a failure here the library keeps its old list of folders, and would never watch the new ones.
    await unsubscribe?.().catch((error) => this.giveUpLibrary(error));
  }

  private giveUpLibrary(error: unknown): undefined {
    this.libraryFailed = true;
    if (watches.has(this)) log(`${this.root}: the watcher failed (${messageOf(error)})`);
  }

  /** The library does not look into a new folder, so each change of shape takes a new subscription. */
  private async resurvey(): Promise<void> {
    this.resurveyIsDue = false;
    const startedAt = Date.now();
    const isFirst = this.survey.folders.size === 0 && !this.problem;
    const wasPolling = !isFirst && !this.isWatching;
    await this.letGo();
    this.isLocal = isLocalToLinux(this.root);
    this.survey = await surveyTree(this.root);
    const takers = [...watches].filter((each) => each === this || each.mayWatch);
    this.mayWatch = sumOf(takers, (each) => each.survey.folders.size) <= folderAllowance();
    if (this.mayWatch && !this.libraryFailed) {
      const onPaths = (paths?: string[]): void => this.heard(paths);
      this.unsubscribe = await subscribe(this.root, this.survey, onPaths).catch((error) => this.giveUpLibrary(error));
    }
    this.watchDirectly();
    this.watchGit();
    const { print, hasNewFolder } = await inspect(this.survey);
    this.print = print;
    // A large tree that keeps changing shape, as in a build, must not have the daemon walking it all the time.
    this.resurveyDelay = Math.max(RESURVEY_DELAY_MS, 2 * (Date.now() - startedAt));
    // A folder that was made after the walk passed, and before the watches stood, sent no event.
    if (hasNewFolder) this.reshape();
    this.misshapen = this.resurveyIsDue;
    if (!this.isWatching && !wasPolling) {
      const isRefused = !this.mayWatch || this.libraryFailed;
      const cause = isRefused ? 'too few watches are left' : 'its file system may not report changes';
      log(`${this.root}: polling every ${POLL_MS / 1000} s, because ${cause}`);
    }
    this.problem = undefined;
    if (!isFirst || this.inUse) this.listener.onChange();
  }

  private watchDirectly(): void {
    const wanted = this.isLocal && this.mayWatch && (this.inUse || this.libraryFailed);
    if (wanted === !!this.endDirect) return;
    this.endDirect?.();
    this.endDirect = undefined;
    if (!wanted) return;
    try {
      this.endDirect = watchFolders(this.survey.folders, (path) => this.heard([path]));
    } catch {
      // Each question then scans the tree.
    }
  }

  private watchGit(): void {
    const folders = gitFolders(this.root);
    if (!folders) return;
    try {
      this.endGit = watchFolders([folders.own, join(folders.own, 'logs'), join(folders.common, 'info')], (path) => {
        const name = basename(path);
        if (this.survey.rules.has(path)) this.reshape();
        if (name === 'HEAD' || name === 'HEAD.lock') this.listener.onCommit();
      });
    } catch {
      // Questions about history read new commits by themselves.
    }
  }

  private heard(paths: string[] | undefined): void {
    // All projects share one queue.
    if (!paths || isFlood(paths.length)) {
      for (const each of watches) each.reshape();
      return;
    }
    const { folders, ignoredFolders, ignoredFiles, rules } = this.survey;
    for (const path of paths) {
      if (ignoredFolders.has(path) || ignoredFiles.has(path)) continue;
      if (folders.has(path) || rules.has(path) || RULE_FILES.has(basename(path)) || statOf(path)?.isDirectory())
        this.reshape();
      else if (!this.resurveyIsDue) this.listener.onChange(path.slice(this.root.length + 1).replaceAll(sep, '/'));
    }
  }
}
