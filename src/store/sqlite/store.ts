import { existsSync, rmSync, writeFileSync } from 'node:fs';
import type { GraphStore } from '../../graph/ports.ts';
import { Connection, explained, failedAs } from '../database.ts';
import { SqliteChanges } from './changes.ts';
import { SqliteReader } from './reader.ts';
import { createIndexes, resetTables } from './schema.ts';

export interface StoreOptions {
  /** Names the program and place that the contents are good for. A file with another stamp is emptied. */
  stamp?: string;
  /** SQL that creates the tables kept beside the graph. */
  moreTables?: string;
  /** Called when a write has to wait for another process. */
  onWait?(): void;
}

export const LOCK_RETRY_MS = 10;
const CACHE_KB = 16_000;
const BUILD_CACHE_KB = 2000;

function connect(file: string): Connection {
  const connection = new Connection(file);
  try {
    connection.exec(
      `PRAGMA synchronous = NORMAL; PRAGMA cache_size = -${CACHE_KB}; PRAGMA journal_size_limit = 4000000`,
    );
    return connection;
  } catch (error) {
    connection.close();
    throw error;
  }
}

/**
 * A graph in one SQLite file, with one writer at a time and any number of readers. The lock is the operating system's, so
 * a writer that dies gives it up.
 */
export class SqliteStore extends SqliteReader implements GraphStore {
  readonly options: StoreOptions;
  /** Apart from the readers' connections, so that even this process never sees half of a write. */
  private writer: Connection | undefined;
  private lastWrite: Promise<unknown> = Promise.resolve();
  private writes = 0;
  private readonly idleReaders: SqliteReader[] = [];

  constructor(file: string, options: StoreOptions = {}) {
    // Nothing is read yet, so that a damaged file still gives a store that can say so.
    super(new Connection(file));
    this.options = options;
  }

  /** A store that can be read at once, even if it is new. */
  static async open(file: string, options?: StoreOptions): Promise<SqliteStore> {
    const store = new SqliteStore(file, options);
    if (!store.isLaidOut()) await store.write(() => {});
    return store;
  }

  /** False for a new file, and for one with another stamp. Neither can be read until a write has laid it out. */
  isLaidOut(connection: Connection = this.connection): boolean {
    const columns = connection.value(`SELECT count(*) FROM pragma_table_info('meta') WHERE name IN ('key', 'value')`);
    return (
      columns === 2 && connection.value(`SELECT value FROM meta WHERE key = 'stamp'`) === (this.options.stamp ?? '')
    );
  }

  write<Result>(work: (changes: SqliteChanges) => Result | Promise<Result>): Promise<Result> {
    this.writes++;
    const result = this.lastWrite.then(() => this.transact(work)).finally(() => this.writes--);
    this.lastWrite = result.catch(() => {});
    return result;
  }

  /** Whether a write would have to wait just now. */
  isLocked(): boolean {
    if (this.writes > 0) return true;
    this.writer ??= connect(this.connection.file);
    const isFree = this.writer.tryBegin();
    this.writer.rollBack();
    return !isFree;
  }

  /** A process that waits for the lock says so with this file. */
  private get waitingMark(): string {
    return `${this.connection.file}-wanted`;
  }

  /** For a writer: whether another is waiting for it, here or in any process. */
  isAwaited(): boolean {
    return this.writes > 1 || existsSync(this.waitingMark);
  }

  /** Whoever still waits will say so again. */
  clearWaiting(): void {
    rmSync(this.waitingMark, { force: true });
  }

  private async lock(): Promise<Connection> {
    this.writer ??= connect(this.connection.file);
    this.writer.useWriteAheadLog();
    let tries = 0;
    for (; !this.writer.tryBegin(); tries++) {
      if (tries === 0) this.options.onWait?.();
      writeFileSync(this.waitingMark, '');
      await new Promise((done) => setTimeout(done, LOCK_RETRY_MS));
    }
    if (tries > 0) this.clearWaiting();
    return this.writer;
  }

  private async transact<Result>(work: (changes: SqliteChanges) => Result | Promise<Result>): Promise<Result> {
    try {
      const writer = await this.lock();
      const isNew = !this.isLaidOut(writer);
      // A first build only appends, and would keep every page that it has written.
      if (isNew) writer.exec(`PRAGMA cache_size = -${BUILD_CACHE_KB}`);
      if (isNew) resetTables(writer, this.options.moreTables ?? '');
      const changes = new SqliteChanges(writer);
      if (isNew) changes.setMeta('stamp', this.options.stamp ?? '');
      const result = await work(changes);
      changes.finish();
      if (isNew) {
        writer.exec(`PRAGMA cache_size = -${CACHE_KB}`);
        createIndexes(writer);
      }
      writer.exec('COMMIT');
      return result;
    } catch (error) {
      this.writer?.rollBack();
      throw explained(error, this.connection.file);
    }
  }

  /** Runs `work` on the graph as it is now, whatever is written meanwhile. */
  async snapshot<Result>(work: (graph: SqliteReader) => Promise<Result>): Promise<Result> {
    const reader = this.idleReaders.pop() ?? new SqliteReader(connect(this.connection.file));
    try {
      // A snapshot starts with its first read.
      reader.connection.exec('BEGIN; SELECT 1 FROM meta LIMIT 1');
      return await work(reader);
    } finally {
      reader.connection.rollBack();
      if (this.connection.db.isOpen) this.idleReaders.push(reader);
      else reader.connection.close();
    }
  }

  /** Checks every page, so it is only worth asking after a failure. */
  isSound(): boolean {
    try {
      return this.connection.value('PRAGMA integrity_check(1)') === 'ok';
    } catch (error) {
      return !failedAs('damaged', error);
    }
  }

  close(): void {
    for (const reader of this.idleReaders.splice(0)) reader.connection.close();
    this.writer?.close();
    this.connection.close();
  }
}
