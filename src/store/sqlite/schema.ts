import type { Confidence } from '../../graph/model.ts';
import type { Connection } from '../database.ts';
import { TEXT_SCHEMA } from './text-index.ts';

/** Stored as their positions, like the kinds of nodes and edges. */
export const CONFIDENCES: readonly Confidence[] = ['exact', 'inferred', 'guess'];

// Every id is stored once, in `ids`, and known elsewhere by its number `n`. A number is never given to another id.
const TABLES = `
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE ids (n INTEGER PRIMARY KEY, id TEXT NOT NULL);
CREATE TABLE nodes (
  n INTEGER PRIMARY KEY, kind INTEGER NOT NULL, name TEXT NOT NULL, qualname TEXT, file INTEGER,
  line INTEGER NOT NULL, endLine INTEGER NOT NULL, role TEXT, time INTEGER, props TEXT, signature TEXT, doc TEXT
);
CREATE TABLE ranks (n INTEGER PRIMARY KEY, rank REAL NOT NULL);
CREATE TABLE edges (
  source INTEGER NOT NULL, kind INTEGER NOT NULL, target INTEGER NOT NULL, confidence INTEGER, lines TEXT, props TEXT,
  PRIMARY KEY (source, kind, target)
) WITHOUT ROWID;`;

const INDEXES = `
CREATE UNIQUE INDEX IF NOT EXISTS ids_by_id ON ids (id);
CREATE INDEX IF NOT EXISTS nodes_by_name ON nodes (name);
CREATE INDEX IF NOT EXISTS nodes_by_file ON nodes (file) WHERE file IS NOT NULL;
CREATE INDEX IF NOT EXISTS nodes_by_kind ON nodes (kind, time);
CREATE INDEX IF NOT EXISTS edges_by_target ON edges (target, kind);`;

/** Empties the file in place, since other processes may have it open, and lays out the tables. */
export function resetTables(connection: Connection, moreTables: string): void {
  // A virtual table takes its shadow tables with it, so it goes first.
  const objects = connection.rows<[string, string]>(
    `SELECT type, name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite_%' ORDER BY rootpage`,
  );
  for (const [type, name] of objects) connection.exec(`DROP ${type} IF EXISTS "${name.replaceAll('"', '""')}"`);
  connection.exec(TABLES + TEXT_SCHEMA + moreTables);
}

/** Sorting once, after the first rows are in, is far cheaper than keeping an index in order row by row. */
export function createIndexes(connection: Connection): void {
  connection.exec(INDEXES);
}
