// What every SQLite file of ours shares.
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite';
import { messageOf, UserError } from '../platform/errors.ts';

export type Database = DatabaseSyncInstance;
export type SqlValue = string | number | Uint8Array | null;

const PRIMARY_CODES = { busy: [5, 6, 15], readOnly: [3, 8, 14], full: [10, 13], damaged: [11, 26] };

/** Busy is not broken, and a full disk is neither: only `damaged` may lead to a rebuild. */
export function failedAs(kind: keyof typeof PRIMARY_CODES, error: unknown): boolean {
  const code = (error as { errcode?: number } | undefined)?.errcode;
  return code !== undefined && PRIMARY_CODES[kind].includes(code & 0xff);
}

/** Turns a failure that the user can mend into one line that says how. Others pass through. */
export function explained(error: unknown, file: string): unknown {
  if (failedAs('full', error))
    return new UserError(`cannot write ${file}: the disk is full or failing`, { cause: error });
  if (failedAs('readOnly', error)) return new UserError(`cannot write ${file}: ${messageOf(error)}`, { cause: error });
  if (failedAs('busy', error)) return new UserError(`${file} is locked by another process`, { cause: error });
  return error;
}

const BUSY_TIMEOUT_MS = 30_000;

/** One connection, which prepares each statement once. */
export class Connection {
  readonly file: string;
  readonly db: Database;
  private readonly statements = new Map<string, StatementSyncInstance>();

  constructor(file: string) {
    this.file = file;
    this.db = new DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS });
  }

  private prepared(sql: string): StatementSyncInstance {
    let statement = this.statements.get(sql);
    if (!statement) {
      statement = this.db.prepare(sql);
      this.statements.set(sql, statement);
    }
    return statement;
  }

  exec(sql: string): void {
    this.db.exec(sql);
  }

  run(sql: string, ...values: SqlValue[]): { changes: number; lastInsertRowid: number | bigint } {
    return this.prepared(sql).run(...values);
  }

  /** Rows as objects, by column name. */
  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    const statement = this.prepared(sql);
    statement.setReturnArrays(false);
    return statement.all(...values);
  }

  /** Rows as arrays, which is faster. */
  rows<Row extends unknown[]>(sql: string, ...values: SqlValue[]): Row[] {
    const statement = this.prepared(sql);
    statement.setReturnArrays(true);
    return statement.all(...values);
  }

  /** The first column of the first row. */
  value<Value extends SqlValue>(sql: string, ...values: SqlValue[]): Value | undefined {
    return this.rows<[Value]>(sql, ...values)[0]?.[0] ?? undefined;
  }

  /** Inserts many rows, given as one flat list of values. `into` is all that comes before `VALUES`. */
  insert(into: string, width: number, values: readonly SqlValue[]): void {
    const row = `(${'?,'.repeat(width - 1)}?)`;
    let at = 0;
    for (const rows of [64, 8, 1]) {
      const size = rows * width;
      if (at + size > values.length) continue;
      const statement = this.prepared(`${into} VALUES ${`${row},`.repeat(rows - 1)}${row}`);
      for (; at + size <= values.length; at += size) statement.run(...values.slice(at, at + size));
    }
  }

  /** Lets readers go on while one process writes. */
  useWriteAheadLog(): void {
    // SQLite does not wait for the lock that this switch needs, and two processes may create the file at once.
    const deadline = Date.now() + BUSY_TIMEOUT_MS;
    for (;;) {
      try {
        this.exec('PRAGMA journal_mode = WAL');
        return;
      } catch (error) {
        if (!failedAs('busy', error) || Date.now() > deadline) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
      }
    }
  }

  /** Starts a write transaction, unless another connection has one. */
  tryBegin(): boolean {
    this.exec('PRAGMA busy_timeout = 0');
    try {
      this.exec('BEGIN IMMEDIATE');
      return true;
    } catch (error) {
      if (failedAs('busy', error)) return false;
      throw error;
    } finally {
      this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  /** Runs synchronous `work` as the only writer, waiting for its turn. All of it is stored, or none. */
  transaction<Result>(work: () => Result): Result {
    try {
      this.exec('BEGIN IMMEDIATE');
      const result = work();
      this.exec('COMMIT');
      return result;
    } catch (error) {
      this.rollBack();
      throw explained(error, this.file);
    }
  }

  /** After some failures, such as a full disk, SQLite has already rolled back. */
  rollBack(): void {
    if (this.db.isOpen && this.db.isTransaction) this.exec('ROLLBACK');
  }

  close(): void {
    if (!this.db.isOpen) return;
    try {
      // The binding lets go of the file only once its statements are collected, so its lock and log are dealt with here.
      this.rollBack();
      if (this.value('SELECT total_changes()')) this.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
    } catch {
      // What stays in the log is as safe there.
    }
    this.statements.clear();
    this.db.close();
  }
}
