import { join } from 'node:path';
import { type Note, type NoteFilter, type NoteStore, replaces } from '../../graph/notes.ts';
import { messageOf, UserError } from '../../platform/errors.ts';
import { statOf } from '../../platform/files.ts';
import { redact } from '../../platform/redact.ts';
import { type Connection, failedAs, type SqlValue } from '../database.ts';
import { type Migration, openLasting } from './open.ts';

const MIGRATIONS: Migration[] = [
  `CREATE TABLE notes (
     key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, time INTEGER NOT NULL, chat TEXT,
     supersedes TEXT, forgotten INTEGER NOT NULL, json TEXT NOT NULL
   );
   CREATE INDEX notes_by_earlier ON notes (supersedes) WHERE supersedes IS NOT NULL;
   CREATE TABLE cites (id TEXT NOT NULL, note INTEGER NOT NULL, PRIMARY KEY (id, note)) WITHOUT ROWID;
   CREATE VIRTUAL TABLE words USING fts5(text, tokenize = 'porter unicode61 remove_diacritics 2');
   INSERT INTO words (words, rank) VALUES ('secure-delete', 1);`,
];

const LIST = '(SELECT value FROM json_each(?))';
/** A chain holds through a forgotten link, but ends with its last note that is not. */
const SUPERSEDED = `(WITH RECURSIVE earlier (id) AS (
  SELECT supersedes FROM notes WHERE supersedes IS NOT NULL AND NOT forgotten
  UNION SELECT supersedes FROM notes JOIN earlier USING (id) WHERE supersedes IS NOT NULL
) SELECT id FROM earlier)`;

/** So that `linkCheck` is also found by `link`, and a script without spaces by its characters. */
function searchable({ title = '', text, cites }: Note): string {
  const all = [title, text, ...cites.map(({ id }) => id)].join(' ').replaceAll('\0', ' ');
  return `${all} ${all.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?=[\u3040-\ud7ff])|(?<=[\u3040-\ud7ff])/g, ' ')}`;
}

function withoutSecrets(note: Note): Note {
  return { ...note, text: redact(note.text), title: note.title && redact(note.title) };
}

/** The notes of one repository or brain. The file is created by the first write. */
export class SqliteNotes implements NoteStore {
  readonly file: string;
  private open?: { connection: Connection; inode: number | undefined };

  constructor(folder: string) {
    this.file = join(folder, 'notes.db');
  }

  /** A process that lives on must not write to a file which has since been moved away or restored. */
  private using<Result>(work: (store: Connection) => Result): Result {
    if (!this.open || this.open.inode !== statOf(this.file)?.ino) {
      this.close();
      this.open = { connection: openLasting(this.file, MIGRATIONS), inode: statOf(this.file)?.ino };
      this.open.connection.exec('PRAGMA secure_delete = ON');
    }
    try {
      return work(this.open.connection);
    } catch (error) {
      throw failedAs('damaged', error) ? new UserError(`${this.file} is damaged (${messageOf(error)})`) : error;
    }
  }

  async isEmpty(): Promise<boolean> {
    return !statOf(this.file);
  }

  async find({ ids, kinds, citing, words, chat, also, limit = -1 }: NoteFilter = {}): Promise<Note[]> {
    if (words?.length === 0 || (await this.isEmpty())) return [];
    const conditions: [string, ...SqlValue[]][] = [['true']];
    if (ids) conditions.push([`id IN ${LIST}`, JSON.stringify(ids)]);
    if (kinds) conditions.push([`kind IN ${LIST}`, JSON.stringify(kinds)]);
    if (citing) conditions.push([`key IN (SELECT note FROM cites WHERE id IN ${LIST})`, JSON.stringify(citing)]);
    if (words) conditions.push(['words MATCH ?', words.map((word) => `"${word.replace(/["\0]/g, ' ')}"`).join(' OR ')]);
    if (chat !== undefined) conditions.push(['chat = ?', chat]);
    if (also !== 'forgotten') conditions.push(['NOT forgotten']);
    if (!also) conditions.push([`id NOT IN ${SUPERSEDED}`]);
    const sql = `SELECT json FROM notes WHERE key IN (
      SELECT key FROM ${words ? 'words CROSS JOIN notes ON key = words.rowid' : 'notes'}
      WHERE ${conditions.map(([condition]) => condition).join(' AND ')}
      ORDER BY ${words ? 'rank,' : ''} time DESC, key DESC LIMIT ?
    ) ORDER BY time DESC, key DESC`;
    const values = conditions.flatMap(([, ...given]) => given);
    return this.using((store) => store.rows<[string]>(sql, ...values, limit)).map(([json]) => JSON.parse(json));
  }

  async cited(): Promise<string[]> {
    if (await this.isEmpty()) return [];
    return this.using((store) => store.rows<[string]>('SELECT DISTINCT id FROM cites')).flat();
  }

  async put(notes: readonly Note[]): Promise<Note[]> {
    if (notes.length === 0) return [];
    const clean = notes.map(withoutSecrets);
    return this.using((store) => {
      const stored = store.transaction(() => clean.filter((note) => write(store, note)));
      // The log still holds the pages that had a forgotten note's text.
      if (stored.some((note) => note.forgotten)) store.exec('PRAGMA wal_checkpoint(TRUNCATE)');
      return stored;
    });
  }

  close(): void {
    this.open?.connection.close();
    this.open = undefined;
  }
}

function write(store: Connection, note: Note): boolean {
  const [[key, json] = []] = store.rows<[number, string]>('SELECT key, json FROM notes WHERE id = ?', note.id);
  const earlier: Note | undefined = json === undefined ? undefined : JSON.parse(json);
  if (!replaces(note, earlier)) return false;
  if (key !== undefined) {
    store.run(
      `DELETE FROM cites WHERE note = ? AND id IN ${LIST}`,
      key,
      JSON.stringify(earlier?.cites.map(({ id }) => id)),
    );
    store.run('DELETE FROM words WHERE rowid = ?', key);
  }
  const { lastInsertRowid } = store.run(
    'INSERT OR REPLACE INTO notes VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
    ...[key ?? null, note.id, note.kind, note.time, note.chat ?? null, note.supersedes ?? null],
    ...[Number(!!note.forgotten), JSON.stringify(note)],
  );
  const row = Number(lastInsertRowid);
  for (const { id } of note.cites) store.run('INSERT OR IGNORE INTO cites VALUES (?, ?)', id, row);
  store.run('INSERT INTO words (rowid, text) VALUES (CAST(? AS INTEGER), ?)', row, searchable(note));
  return true;
}

const stores = new Map<string, SqliteNotes>();

/** One store a folder, such as `lastingFolder(root)` or `brainFolder(owner)`, for as long as the process lives. */
export function notesIn(folder: string): SqliteNotes {
  const store = stores.get(folder) ?? new SqliteNotes(folder);
  stores.set(folder, store);
  return store;
}
