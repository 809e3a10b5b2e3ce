import { hasCurrentRanks, Indexer, updateRanks } from '../ingest/code/indexer.ts';
import type { UpdateCounts } from '../ingest/code/update.ts';
import { GarbledError, UserError } from '../platform/errors.ts';
import { statOf } from '../platform/files.ts';
import { projectRoot } from '../platform/paths.ts';
import type { OnProgress } from '../platform/progress.ts';
import { type Answer, answer, type Prepared } from '../questions/answer.ts';
import type { Need } from '../questions/question.ts';
import { explained, failedAs } from '../store/database.ts';
import { LEDGER_TABLES, Ledger } from '../store/sqlite/ledger.ts';
import type { SqliteReader } from '../store/sqlite/reader.ts';
import { remembered } from '../store/sqlite/remembered.ts';
import { SqliteStore } from '../store/sqlite/store.ts';
import { contextOf } from './context.ts';
import { findPlace, removeIndex } from './place.ts';

export interface WorkOptions {
  onProgress?: OnProgress;
}

export interface RefreshOptions extends WorkOptions {
  /** From the root: all the files and folders that can have changed. By default every file is looked at. */
  paths?: readonly string[];
}

export interface AnswerOptions extends WorkOptions {
  /** False where the caller has just brought the graph up to date. */
  refresh?: boolean;
}

interface OpenIndex {
  file: string;
  /** Tells the file that was opened from a later one of the same name. */
  inode: number | undefined;
  store: SqliteStore;
  indexer: Indexer;
}

/** One work tree and its graph. It may serve one question or live for days, and its calls may overlap. */
export class Project {
  readonly root: string;
  /** Grows with every change to the graph that this object has seen, whoever made it. */
  generation = 0;
  private seenGeneration: string | undefined;
  private index: OpenIndex | undefined;
  private opening: Promise<OpenIndex> | undefined;
  private readonly listeners = new Set<OnProgress>();

  private constructor(root: string) {
    this.root = root;
  }

  /** The project around `folder`. Nothing is read or written until it is used. */
  static open(folder: string): Project {
    return new Project(projectRoot(folder));
  }

  /** Brings the graph of the code up to date. */
  refresh({ paths, onProgress }: RefreshOptions = {}): Promise<UpdateCounts> {
    return this.using(onProgress, (index) => this.refreshIn(index, paths));
  }

  /** Does the work that is put off until a question needs it. */
  satisfy(needs: readonly Need[], { onProgress }: WorkOptions = {}): Promise<void> {
    return this.using(onProgress, (index) => this.satisfyIn(index, needs));
  }

  answer(prepared: Prepared, { refresh = true, onProgress }: AnswerOptions = {}): Promise<Answer> {
    return this.using(onProgress, async (index) => {
      if (refresh) await this.refreshIn(index);
      await this.satisfyIn(index, prepared.question.needs ?? []);
      return index.store.snapshot((graph) => answer(prepared, contextOf(this.root, graph, remembered(graph))));
    });
  }

  /** Runs `work` on one state of the graph, without looking for changes. It runs again if the index had to be rebuilt. */
  read<Result>(work: (graph: SqliteReader) => Promise<Result>): Promise<Result> {
    return this.using(undefined, ({ store }) => store.snapshot(work), true);
  }

  /** Every listed file, skipped ones too, as of the last refresh. */
  files(): Promise<string[]> {
    return this.read(async ({ connection }) => new Ledger(connection).stamps()[0]);
  }

  /** The folders that are not ignored, and the files of rules that decide so, from the root. Some lie outside it. */
  watchedPaths(): Promise<string[]> {
    return this.read(async ({ connection }) => new Ledger(connection).watched().map(([path]) => path));
  }

  /** Gives back files and memory. The project opens again if it is used. */
  close(): void {
    this.index?.store.close();
    this.index = undefined;
  }

  /** Whoever waits for a piece of work hears of its progress, even if another call started it. */
  private readonly report = (text: string): void => {
    for (const listener of this.listeners) listener(text);
  };

  private async refreshIn({ store, indexer }: OpenIndex, paths?: readonly string[]): Promise<UpdateCounts> {
    const counts = await indexer.refresh(paths, this.report);
    const stored = await store.meta('generation');
    if (stored !== this.seenGeneration) this.generation = Math.max(this.generation + 1, Number(stored));
    this.seenGeneration = stored;
    return counts;
  }

  private async satisfyIn(index: OpenIndex, needs: readonly Need[]): Promise<void> {
    const { store } = index;
    await this.ensureBuilt(index);
    if (needs.includes('ranks') && !hasCurrentRanks(new Ledger(store.connection))) await store.write(updateRanks);
    if (needs.includes('history')) await (await import('./history.ts')).readPast(this.root, store, this.report);
    if (needs.includes('architecture')) {
      const { updateArchitecture } = await import('../ingest/architecture/update.ts');
      await updateArchitecture(this.root, store, this.report);
    }
  }

  private async ensureBuilt(index: OpenIndex): Promise<void> {
    if (!index.store.isLaidOut() || !(await index.store.meta('revision'))) await this.refreshIn(index);
  }

  private async connect(): Promise<OpenIndex> {
    const { file, stamp } = await findPlace(this.root);
    if (!statOf(file)) (await import('./sibling.ts')).seedFromSibling(this.root, { file, stamp });
    const onWait = (): void => this.report('Waiting for another Codelore process to finish its update');
    const store = new SqliteStore(file, { stamp, moreTables: LEDGER_TABLES, onWait });
    this.seenGeneration = undefined;
    this.index = { file, inode: statOf(file)?.ino, store, indexer: new Indexer(this.root, store) };
    return this.index;
  }

  /** The open index, or a new one if its file has been deleted or replaced, as by `git clean`. */
  private async current(): Promise<OpenIndex> {
    if (this.index && statOf(this.index.file)?.ino === this.index.inode) return this.index;
    this.close();
    if (!statOf(this.root)) throw new UserError(`${this.root} no longer exists`);
    this.opening ??= this.connect().finally(() => {
      this.opening = undefined;
    });
    return this.opening;
  }

  private async using<Result>(
    onProgress: OnProgress | undefined,
    work: (index: OpenIndex) => Promise<Result>,
    needsGraph = false,
  ): Promise<Result> {
    const listener: OnProgress = (text) => onProgress?.(text);
    this.listeners.add(listener);
    try {
      for (let isRetry = false; ; isRetry = true) {
        const index = await this.current();
        try {
          if (needsGraph) await this.ensureBuilt(index);
          return await work(index);
        } catch (error) {
          if (isRetry || !this.discardIfDamaged(index, error)) throw explained(error, index.file);
        }
      }
    } finally {
      this.listeners.delete(listener);
    }
  }

  /** True if the work that failed is worth another try. */
  private discardIfDamaged(index: OpenIndex, error: unknown): boolean {
    // Another call or process has already replaced the file.
    if (index !== this.index || statOf(index.file)?.ino !== index.inode) return true;
    // The failure may be another store's, or damage that SQLite does not notice as it reads.
    if (error instanceof UserError || failedAs('busy', error) || failedAs('full', error)) return false;
    if (!(error instanceof GarbledError) && index.store.isSound()) return false;
    this.close();
    removeIndex(index.file);
    process.stderr.write(
      `codelore: ${index.file} was damaged, so it is being rebuilt. Notes are kept apart from it.\n`,
    );
    return true;
  }
}
