import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import type { Direction } from '../../graph/ports.ts';
import { type PastTask, SESSION_PREFIX, type SessionReader } from '../../graph/sessions.ts';
import { dataHome, lastingFolder } from '../../platform/paths.ts';
import { redact } from '../../platform/redact.ts';
import type { Connection } from '../database.ts';
import { type Migration, openLasting } from './open.ts';

const MIGRATIONS: Migration[] = [
  `CREATE TABLE sessions (
     id TEXT PRIMARY KEY, started INTEGER NOT NULL, updated INTEGER NOT NULL,
     calls INTEGER NOT NULL DEFAULT 0, searches INTEGER NOT NULL DEFAULT 0
   );
   -- A session's tasks count from 1. What it did before the first belongs to task 0, which has no row.
   CREATE TABLE tasks (session TEXT NOT NULL, task INTEGER NOT NULL, text TEXT NOT NULL, PRIMARY KEY (session, task));
   CREATE TABLE touches (
     session TEXT NOT NULL, task INTEGER NOT NULL, kind TEXT NOT NULL, path TEXT NOT NULL, times INTEGER NOT NULL,
     PRIMARY KEY (session, task, kind, path)
   );
   CREATE INDEX touches_by_path ON touches (path);`,
];

/** One step of a session: a task that it was given, or else a tool call. `time` is in seconds since 1970. */
export type Step = { time: number } & (
  | { task: string }
  | { isSearch: boolean; touch?: { kind: 'READ' | 'EDITED'; path: string } }
);

/** Enough to know a similar task by, and too little to hold a pasted file. */
const TASK_CHARACTERS = 1000;
const RECALLED_TASKS = 500;

/** While this file exists, no session is recorded or used. */
export const offSwitch = (): string => join(dataHome(), 'sessions-off');

export const sessionsAreOn = (): boolean => !existsSync(offSwitch());

/** The sessions of one repository. The file is created by the first write. */
export class SessionStore implements SessionReader {
  private readonly root: string;
  private place?: string;
  private connection?: Connection;
  private recalled?: { stamp: string; tasks: PastTask[] };

  constructor(root: string) {
    this.root = root;
  }

  private get file(): string {
    this.place ??= join(lastingFolder(this.root), 'sessions.db');
    return this.place;
  }

  private get store(): Connection {
    if (!this.connection) {
      this.connection = openLasting(this.file, MIGRATIONS);
      // Hooks wait for each write, and a power cut may cost a session its last steps but cannot damage the file.
      this.connection.exec('PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON');
    }
    return this.connection;
  }

  private get exists(): boolean {
    return existsSync(this.file);
  }

  private add(id: string, step: Step): void {
    const { store } = this;
    const [calls, searches] = 'task' in step ? [0, 0] : [1, Number(step.isSearch)];
    store.run(
      `INSERT INTO sessions VALUES (?1, ?2, ?2, ?3, ?4) ON CONFLICT DO UPDATE
       SET updated = max(updated, ?2), calls = calls + ?3, searches = searches + ?4`,
      ...[id, step.time, calls, searches],
    );
    const task = store.value<number>('SELECT max(task) FROM tasks WHERE session = ?', id) ?? 0;
    if ('task' in step) {
      // Cutting first could split a secret, and leave a part that is no longer recognised.
      const text = redact(step.task.slice(0, 8 * TASK_CHARACTERS)).slice(0, TASK_CHARACTERS);
      store.run('INSERT INTO tasks VALUES (?, ?, ?)', id, task + 1, text.replaceAll('\0', ''));
    } else if (step.touch) {
      const { kind, path } = step.touch;
      store.run(
        'INSERT INTO touches VALUES (?, ?, ?, ?, 1) ON CONFLICT DO UPDATE SET times = times + 1',
        id,
        task,
        kind,
        path,
      );
    }
  }

  record(id: string, step: Step): void {
    this.store.transaction(() => this.add(id, step));
  }

  /** Puts a whole session in place of what was known of it. */
  replace(id: string, steps: readonly Step[]): void {
    this.store.transaction(() => {
      this.store.run('DELETE FROM sessions WHERE id = ?', id);
      for (const table of ['tasks', 'touches']) this.store.run(`DELETE FROM ${table} WHERE session = ?`, id);
      for (const step of steps) this.add(id, step);
    });
  }

  /** Leaves no text in the file or its log. Gives how many sessions there were. */
  erase(): number {
    if (!this.exists) return 0;
    const { changes } = this.store.transaction(() => {
      this.store.exec('DELETE FROM tasks; DELETE FROM touches');
      return this.store.run('DELETE FROM sessions');
    });
    this.store.exec('VACUUM; PRAGMA wal_checkpoint(TRUNCATE)');
    return changes;
  }

  sessions(ids?: readonly string[]): GraphNode[] {
    if (!this.exists) return [];
    const rows = this.store.rows<[string, number, number, number, number, string | null]>(
      `SELECT id, started, updated, calls, searches, (SELECT text FROM tasks WHERE session = id AND task = 1) FROM sessions
       WHERE ?1 IS NULL OR ?2 || id IN (SELECT value FROM json_each(?1)) ORDER BY updated DESC, id`,
      ...[ids ? JSON.stringify(ids) : null, SESSION_PREFIX],
    );
    return rows.map(([id, started, time, calls, searches, task]) => ({
      ...{ id: SESSION_PREFIX + id, kind: 'Session', name: task?.split('\n', 1)[0]?.slice(0, 80) || id },
      ...{ qualname: '', path: '', line: 0, endLine: 0, doc: task ?? undefined, time },
      props: { started, calls, searches },
    }));
  }

  touches(ids: readonly string[], direction: Direction): GraphEdge[] {
    if (!this.exists) return [];
    const sessions = ids.filter((id) => id.startsWith(SESSION_PREFIX)).map((id) => id.slice(SESSION_PREFIX.length));
    const rows = this.store.rows<[string, 'READ' | 'EDITED', string, number]>(
      `SELECT session, kind, path, sum(times) FROM touches
       WHERE ${direction === 'out' ? 'session' : 'path'} IN (SELECT value FROM json_each(?)) GROUP BY 1, 2, 3`,
      JSON.stringify(direction === 'out' ? sessions : ids),
    );
    return rows.map(([session, kind, to, times]) => ({ kind, from: SESSION_PREFIX + session, to, props: { times } }));
  }

  tasks(): readonly PastTask[] {
    if (!this.exists || !sessionsAreOn()) return [];
    const edits = "FROM touches WHERE kind = 'EDITED'";
    const stamp = this.store.value<string>(`SELECT count(*) || ' ' || total(rowid * length(path)) ${edits}`) ?? '';
    if (this.recalled?.stamp !== stamp) {
      const rows = this.store.rows<[string, string]>(
        `SELECT text, json_group_array(path) FROM tasks JOIN touches USING (session, task) JOIN sessions ON id = session
         WHERE kind = 'EDITED' GROUP BY session, task ORDER BY updated DESC, task DESC LIMIT ${RECALLED_TASKS}`,
      );
      this.recalled = { stamp, tasks: rows.map(([text, paths]) => ({ text, edited: JSON.parse(paths) })) };
    }
    return this.recalled.tasks;
  }
}

const stores = new Map<string, SessionStore>();

/** One store a work tree, for as long as the process lives. */
export function sessionsOf(root: string): SessionStore {
  const store = stores.get(root) ?? new SessionStore(root);
  stores.set(root, store);
  return store;
}
