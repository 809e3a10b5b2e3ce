import { join } from 'node:path';
import type { Chat, ChatSummary, Turn } from '../../graph/chats.ts';
import { statOf } from '../../platform/files.ts';
import { dataHome } from '../../platform/paths.ts';
import type { Connection } from '../database.ts';
import { type Migration, openLasting } from './open.ts';

const CHAT_MIGRATIONS: Migration[] = [
  `CREATE TABLE chats (id TEXT PRIMARY KEY, title TEXT NOT NULL, time INTEGER NOT NULL);
   CREATE TABLE turns (key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, chat TEXT NOT NULL, json TEXT NOT NULL);
   CREATE INDEX turns_by_chat ON turns (chat);`,
];
const USAGE_MIGRATIONS: Migration[] = ['CREATE TABLE usage (day TEXT PRIMARY KEY, tokens INTEGER NOT NULL)'];

/** Each use opens the file anew, which costs little beside an answer, and so never writes to one that was moved away. */
function using<Result>(file: string, migrations: readonly Migration[], work: (store: Connection) => Result): Result {
  const store = openLasting(file, migrations);
  try {
    store.exec('PRAGMA secure_delete = ON');
    return store.transaction(() => work(store));
  } finally {
    store.close();
  }
}

const summaryIn = (store: Connection, id: string): ChatSummary | undefined =>
  store.all<ChatSummary>('SELECT id, title, time FROM chats WHERE id = ?', id)[0];

const update = (store: Connection, turn: Turn): number =>
  store.run('UPDATE turns SET json = ? WHERE id = ?', JSON.stringify(turn), turn.id).changes;

/** The chats about one graph. A call that names a chat which is not there gives undefined or false. */
export class ChatStore {
  private readonly file: string;

  constructor(folder: string) {
    this.file = join(folder, 'chats.db');
  }

  private ifAny<Result>(work: (store: Connection) => Result): Result | undefined {
    return statOf(this.file) && using(this.file, CHAT_MIGRATIONS, work);
  }

  /** The one that was last asked in comes first. */
  list(): ChatSummary[] {
    const sql = 'SELECT id, title, time FROM chats ORDER BY (SELECT max(key) FROM turns WHERE chat = chats.id) DESC';
    return this.ifAny((store) => store.all<ChatSummary>(sql)) ?? [];
  }

  get(id: string): Chat | undefined {
    return this.ifAny((store) => {
      const summary = summaryIn(store, id);
      const turns = store.rows<[string]>('SELECT json FROM turns WHERE chat = ? ORDER BY key', id);
      return summary && { ...summary, turns: turns.map(([json]) => JSON.parse(json)) };
    });
  }

  /** Makes the chat, if this is its first turn. */
  addTurn({ id, title, time }: ChatSummary, turn: Turn): void {
    using(this.file, CHAT_MIGRATIONS, (store) => {
      store.run('INSERT INTO chats VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET time = excluded.time', id, title, time);
      store.run('INSERT INTO turns (id, chat, json) VALUES (?, ?, ?)', turn.id, id, JSON.stringify(turn));
    });
  }

  updateTurn(turn: Turn): boolean {
    return !!this.ifAny((store) => update(store, turn));
  }

  rename(id: string, title: string): ChatSummary | undefined {
    return this.ifAny((store) => {
      store.run('UPDATE chats SET title = ? WHERE id = ?', title, id);
      return summaryIn(store, id);
    });
  }

  /** Also takes its answers out of what other chats remembered. */
  delete(id: string): boolean {
    return !!this.ifAny((store) => {
      store.run('DELETE FROM turns WHERE chat = ?', id);
      for (const [json] of store.rows<[string]>('SELECT json FROM turns WHERE instr(json, ?)', id)) {
        const turn: Turn = JSON.parse(json);
        update(store, { ...turn, remembered: turn.remembered.filter(({ chat }) => chat !== id) });
      }
      return store.run('DELETE FROM chats WHERE id = ?', id).changes;
    });
  }
}

// One key pays for all projects, so tokens are counted for the user, by the local day.
const usageFile = (): string => join(dataHome(), 'usage.db');
const TODAY = "date('now', 'localtime')";

export function tokensToday(): number {
  if (!statOf(usageFile())) return 0;
  const sql = `SELECT tokens FROM usage WHERE day = ${TODAY}`;
  return using(usageFile(), USAGE_MIGRATIONS, (store) => store.value<number>(sql)) ?? 0;
}

export function addTokens(tokens: number): void {
  const sql = `INSERT INTO usage VALUES (${TODAY}, ?) ON CONFLICT DO UPDATE SET tokens = tokens + excluded.tokens`;
  using(usageFile(), USAGE_MIGRATIONS, (store) => store.run(sql, tokens));
}
