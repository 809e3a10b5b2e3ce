// What the indexer remembers of a work tree, in the graph's own file so that both change in one transaction.
import { NODE_KINDS, SYMBOL_KINDS } from '../../graph/model.ts';
import type { Connection } from '../database.ts';
import { kindList } from './reader.ts';

export const LEDGER_TABLES = `
CREATE TABLE files (
  path TEXT PRIMARY KEY, stamp INTEGER NOT NULL, hash TEXT, language TEXT, skipped TEXT
) WITHOUT ROWID;
CREATE TABLE watched (path TEXT PRIMARY KEY, stamp INTEGER NOT NULL, names INTEGER) WITHOUT ROWID;
CREATE TABLE facts (path TEXT NOT NULL UNIQUE, bytes BLOB NOT NULL);
CREATE TABLE manifests (path TEXT NOT NULL UNIQUE, name TEXT NOT NULL, text TEXT NOT NULL);
CREATE INDEX manifests_by_name ON manifests (name, path);
CREATE TABLE published (namespace TEXT, key TEXT, path TEXT, PRIMARY KEY (namespace, key, path)) WITHOUT ROWID;
CREATE TABLE routings (path TEXT NOT NULL UNIQUE, json TEXT NOT NULL);
CREATE TABLE resolutions (
  path TEXT NOT NULL UNIQUE, resolved INTEGER NOT NULL, outside INTEGER NOT NULL, unknown INTEGER NOT NULL,
  reads BLOB NOT NULL
);`;

export interface FileRecord {
  path: string;
  /** Sums up the file's size and times. */
  stamp: number;
  /** Of the content. A file that was skipped unread has none. */
  hash: string | null;
  /** Set for a file that has facts. */
  language: string | null;
  /** Why the file has no node. */
  skipped: string | null;
}

/** A folder or a file of rules on which the list of files depends. A folder also has a hash of the names in it. */
export type Watched = [path: string, stamp: number, names: number | null];

export interface CallTotals {
  resolved: number;
  outside: number;
  unknown: number;
}

export type Publication = [namespace: string, key: string];

/** Routes are composed from many files, and are not one file's to replace. */
const DECLARED_KINDS = SYMBOL_KINDS.filter((kind) => kind !== 'Route');
const READS_AT_ONCE = 256;

export class Ledger {
  private readonly sql: Connection;

  constructor(connection: Connection) {
    this.sql = connection;
  }

  meta(key: string): string | undefined {
    return this.sql.value<string>('SELECT value FROM meta WHERE key = ?', key);
  }

  /** Every listed file, as two lists in step. */
  stamps(): [paths: string[], stamps: number[]] {
    const sql = `SELECT '[' || json_group_array(path) || ',' || json_group_array(stamp) || ']' FROM files`;
    return JSON.parse(this.sql.value<string>(sql) ?? '');
  }

  file(path: string): FileRecord | undefined {
    return this.sql.all<FileRecord>('SELECT * FROM files WHERE path = ?', path)[0];
  }

  putFile({ path, stamp, hash, language, skipped }: FileRecord): void {
    this.sql.run('REPLACE INTO files VALUES (?, ?, ?, ?, ?)', path, stamp, hash, language, skipped);
  }

  removeFile(path: string): void {
    this.sql.run('DELETE FROM files WHERE path = ?', path);
  }

  skippedFiles(): [path: string, reason: string][] {
    return this.sql.rows('SELECT path, skipped FROM files WHERE skipped IS NOT NULL');
  }

  watched(): Watched[] {
    return JSON.parse(
      this.sql.value<string>('SELECT json_group_array(json_array(path, stamp, names)) FROM watched') ?? '',
    );
  }

  isWatched(path: string): boolean {
    return this.sql.value('SELECT 1 FROM watched WHERE path = ?', path) !== undefined;
  }

  putWatched(entries: readonly Watched[]): void {
    this.sql.insert('REPLACE INTO watched', 3, entries.flat());
  }

  clearWatched(): void {
    this.sql.run('DELETE FROM watched');
  }

  /** Makes the next update list every file, and compare it by its content. */
  distrustStamps(): void {
    this.sql.exec(`UPDATE files SET stamp = 0; DELETE FROM watched; DELETE FROM meta WHERE key = 'revision'`);
  }

  /** Whether this source file or manifest is indexed. */
  has(path: string): boolean {
    const sql = `SELECT 1 FROM files WHERE path = ?1 AND language IS NOT NULL UNION ALL SELECT 1 FROM manifests WHERE path = ?1`;
    return this.sql.value(sql, path) !== undefined;
  }

  hasSourceUnder(folder: string): boolean {
    const sql = 'SELECT 1 FROM files WHERE language IS NOT NULL';
    if (folder === '') return this.sql.value(`${sql} LIMIT 1`) !== undefined;
    return this.sql.value(`${sql} AND path > ? AND path < ? LIMIT 1`, `${folder}/`, `${folder}0`) !== undefined;
  }

  manifest(path: string): string | undefined {
    return this.sql.value<string>('SELECT text FROM manifests WHERE path = ?', path);
  }

  manifestsNamed(name: string): string[] {
    return this.column('SELECT path FROM manifests WHERE name = ?', name).sort();
  }

  setManifest(path: string, text: string | undefined): void {
    if (text === undefined) this.sql.run('DELETE FROM manifests WHERE path = ?', path);
    else this.sql.run('REPLACE INTO manifests VALUES (?, ?, ?)', path, path.slice(path.lastIndexOf('/') + 1), text);
  }

  facts(path: string): Uint8Array | undefined {
    return this.sql.value<Uint8Array>('SELECT bytes FROM facts WHERE path = ?', path);
  }

  putFacts(path: string, bytes: Uint8Array, published: readonly Publication[]): void {
    this.sql.run('REPLACE INTO facts VALUES (?, ?)', path, bytes);
    this.sql.insert(
      'REPLACE INTO published',
      3,
      published.flatMap((entry) => [...entry, path]),
    );
  }

  removeFacts(path: string, published: readonly Publication[]): void {
    this.sql.run('DELETE FROM facts WHERE path = ?', path);
    this.sql.run('DELETE FROM resolutions WHERE path = ?', path);
    for (const [namespace, key] of published) {
      this.sql.run('DELETE FROM published WHERE namespace = ? AND key = ? AND path = ?', namespace, key, path);
    }
  }

  publishers(namespace: string, key: string): string[] {
    return this.column('SELECT path FROM published WHERE namespace = ? AND key = ?', namespace, key).sort();
  }

  sources(): string[] {
    return this.column('SELECT path FROM files WHERE language IS NOT NULL');
  }

  manifests(): [path: string, text: string][] {
    return this.sql.rows('SELECT path, text FROM manifests');
  }

  factSizes(): [path: string, bytes: number][] {
    return this.sql.rows('SELECT path, length(bytes) FROM facts');
  }

  publications(): [namespace: string, key: string, path: string][] {
    return this.sql.rows('SELECT namespace, key, path FROM published');
  }

  putResolution(path: string, { resolved, outside, unknown }: CallTotals, reads: Int32Array): void {
    const bytes = new Uint8Array(reads.buffer, reads.byteOffset, reads.byteLength);
    this.sql.run('REPLACE INTO resolutions VALUES (?, ?, ?, ?, ?)', path, resolved, outside, unknown, bytes);
  }

  routing(path: string): string | undefined {
    return this.sql.value<string>('SELECT json FROM routings WHERE path = ?', path);
  }

  routings(): [path: string, json: string][] {
    return this.sql.rows('SELECT path, json FROM routings ORDER BY path');
  }

  setRouting(path: string, json: string | undefined): void {
    if (json === undefined) this.sql.run('DELETE FROM routings WHERE path = ?', path);
    else this.sql.run('REPLACE INTO routings VALUES (?, ?)', path, json);
  }

  /** The files whose stored reads `accept` takes. */
  readers(accept: (reads: Int32Array) => boolean): string[] {
    const found: string[] = [];
    const sql = 'SELECT rowid, path, reads FROM resolutions WHERE rowid > ? ORDER BY rowid LIMIT ?';
    for (let after: number | undefined = 0; after !== undefined; ) {
      const rows: [number, string, Uint8Array][] = this.sql.rows(sql, after, READS_AT_ONCE);
      for (const [, path, { buffer, byteOffset, length }] of rows) {
        if (accept(new Int32Array(buffer, byteOffset, length / 4))) found.push(path);
      }
      after = rows[READS_AT_ONCE - 1]?.[0];
    }
    return found;
  }

  callsByLanguage(): (CallTotals & { language: string; files: number })[] {
    return this.sql.all(`SELECT language, count(*) AS files, sum(resolved) AS resolved, sum(outside) AS outside,
      sum(unknown) AS unknown FROM files JOIN resolutions USING (path) GROUP BY language ORDER BY files DESC, language`);
  }

  /** The ids of the symbols that the graph held for this file before the transaction. */
  symbolsOf(path: string): string[] {
    const sql = `SELECT i.id FROM ids f CROSS JOIN nodes x ON x.file = f.n CROSS JOIN ids i ON i.n = x.n
      WHERE f.id = ? AND +x.kind IN ${kindList(NODE_KINDS, DECLARED_KINDS)}`;
    return this.column(sql, path);
  }

  private column(sql: string, ...values: string[]): string[] {
    return this.sql.rows<[string]>(sql, ...values).map(([value]) => value);
  }
}
