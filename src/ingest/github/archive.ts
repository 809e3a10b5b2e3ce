// What has been fetched from GitHub. It costs time and points, and some of it may be deleted there, so it outlasts any index.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Connection } from '../../store/database.ts';
import { openLasting } from '../../store/lasting/open.ts';
import type { Account, Hosted, HostedRelease, Thread } from '../git/repository.ts';

const MIGRATIONS = [
  `CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
   CREATE TABLE repositories (name TEXT PRIMARY KEY COLLATE NOCASE, url TEXT NOT NULL, releases TEXT NOT NULL DEFAULT '[]');
   CREATE TABLE threads (repository TEXT NOT NULL, number INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (repository, number));
   CREATE TABLE accounts (email TEXT PRIMARY KEY, json TEXT NOT NULL);
   CREATE TABLE marks (repository TEXT NOT NULL, part TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (repository, part));`,
];

export const archiveFile = (folder: string): string => join(folder, 'github.db');

export class Archive {
  readonly #db: Connection;

  constructor(folder: string) {
    this.#db = openLasting(archiveFile(folder), MIGRATIONS);
  }

  #setting(key: string): string | undefined {
    return this.#db.value<string>('SELECT value FROM settings WHERE key = ?', key);
  }

  #set(key: string, value: string): void {
    this.#db.run('REPLACE INTO settings VALUES (?, ?)', key, value);
  }

  /** Differs whenever the contents do. */
  get version(): string {
    return this.#setting('version') ?? '';
  }

  /** The API that it came from. */
  get endpoint(): string | undefined {
    return this.#setting('endpoint');
  }

  /** One transaction, which is on the disk when this returns. `work` says whether it changed what a graph is made from. */
  #write(work: () => boolean): void {
    this.#db.transaction(() => work() && this.#set('version', randomUUID()));
  }

  repositories(): { name: string; url: string }[] {
    return this.#db.all('SELECT name, url FROM repositories ORDER BY name');
  }

  addRepositories(endpoint: string, repositories: readonly { name: string; url: string }[]): void {
    const sql =
      'INSERT INTO repositories (name, url) VALUES (?, ?) ON CONFLICT DO UPDATE SET url = excluded.url WHERE url <> excluded.url';
    this.#write(() => {
      if (this.endpoint !== endpoint) this.#set('endpoint', endpoint);
      return repositories.filter(({ name, url }) => this.#db.run(sql, name, url).changes > 0).length > 0;
    });
  }

  /** Records whether the last fetch stopped short, which answers then say. */
  setUnfinished(isUnfinished: boolean): void {
    if ((this.#setting('unfinished') === 'true') === isUnfinished) return;
    this.#write(() => {
      this.#set('unfinished', String(isUnfinished));
      return true;
    });
  }

  /** How far one part of a repository has been fetched. */
  mark<Mark>(repository: string, part: string): Mark | undefined {
    const json = this.#db.value<string>('SELECT json FROM marks WHERE repository = ? AND part = ?', repository, part);
    return json === undefined ? undefined : JSON.parse(json);
  }

  #setMark(repository: string, part: string, mark: unknown): void {
    this.#db.run('REPLACE INTO marks VALUES (?, ?, ?)', repository, part, JSON.stringify(mark));
  }

  /** Stores a page together with the place to go on from. Returns how many of its threads were new or changed. */
  putThreads(repository: string, threads: readonly Thread[], part: string, mark: unknown): number {
    const sql =
      'INSERT INTO threads VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET json = excluded.json WHERE json <> excluded.json';
    let changed = 0;
    this.#write(() => {
      for (const thread of threads)
        changed += this.#db.run(sql, repository, thread.number, JSON.stringify(thread)).changes;
      this.#setMark(repository, part, mark);
      return changed > 0;
    });
    return changed;
  }

  putReleases(repository: string, releases: readonly HostedRelease[], stamp: string): void {
    this.#write(() => {
      this.#db.run('UPDATE repositories SET releases = ? WHERE name = ?', JSON.stringify(releases), repository);
      this.#setMark(repository, 'releases', stamp);
      return true;
    });
  }

  /** Null records that an email is nobody's, so that it is not asked about again. */
  putAccounts(accounts: readonly (readonly [email: string, account: Account | null])[]): void {
    this.#write(() => {
      for (const [email, account] of accounts)
        this.#db.run('REPLACE INTO accounts VALUES (?, ?)', email, JSON.stringify(account));
      return accounts.length > 0;
    });
  }

  /** Records that the commits are as `stamp` says, and that their authors have been looked up. */
  markCommits(repository: string, stamp: string): void {
    this.#write(() => {
      this.#setMark(repository, 'commits', stamp);
      return true;
    });
  }

  accounts(): Map<string, Account | null> {
    const rows = this.#db.rows<[string, string]>('SELECT email, json FROM accounts ORDER BY email');
    return new Map(rows.map(([email, json]) => [email, JSON.parse(json)]));
  }

  hosted(repository: string): Hosted {
    const threads = this.#db.rows<[string]>(
      'SELECT json FROM threads WHERE repository = ? ORDER BY number',
      repository,
    );
    return {
      isPartial: this.#setting('unfinished') === 'true',
      threads: threads.map(([json]) => JSON.parse(json)),
      releases: JSON.parse(
        this.#db.value<string>('SELECT releases FROM repositories WHERE name = ?', repository) ?? '[]',
      ),
      accounts: this.accounts(),
    };
  }

  close(): void {
    this.#db.close();
  }
}
