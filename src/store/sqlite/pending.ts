import type { Connection, SqlValue } from '../database.ts';

const ROWS_AT_ONCE = 1024;

/** Gathers one table's rows, to insert many at once. */
export class Pending {
  values: SqlValue[] = [];
  private readonly connection: Connection;
  private readonly into: string;
  private readonly width: number;

  constructor(connection: Connection, table: string, width: number) {
    this.connection = connection;
    this.into = `INSERT OR REPLACE INTO ${table}`;
    this.width = width;
  }

  flushIfFull(): void {
    if (this.values.length >= ROWS_AT_ONCE * this.width) this.flush();
  }

  flush(): void {
    if (this.values.length === 0) return;
    this.connection.insert(this.into, this.width, this.values);
    this.values = [];
  }
}
