import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, UserError } from '../../platform/errors.ts';
import { Connection, explained, failedAs } from '../database.ts';

/** SQL, or a function, that takes a store from one version to the next. Once released, it is never changed. */
export type Migration = string | ((store: Connection) => void);

/** Marks a file as ours: "Lore" in ASCII. */
const APPLICATION_ID = 0x4c6f7265;

function damaged(file: string, cause: string): UserError {
  return new UserError(
    `${file} is damaged (${cause}) and was left as it is: restore it, or move it away to start anew`,
  );
}

function versionOf(store: Connection, newest: number): number {
  const [[version, owner, tables] = [0, 0, 0]] = store.rows<[number, number, number]>(
    'SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version, pragma_application_id',
  );
  if (owner !== APPLICATION_ID && tables > 0) throw damaged(store.file, 'Codelore did not write it');
  if (version > newest) {
    throw new UserError(
      `${store.file} is from a newer Codelore (format ${version}, not ${newest}): upgrade to open it`,
    );
  }
  return version;
}

function migrate(store: Connection, migrations: readonly Migration[]): void {
  // Another process may have migrated it while this one waited for the lock.
  for (const migration of migrations.slice(versionOf(store, migrations.length))) {
    if (typeof migration === 'string') store.exec(migration);
    else migration(store);
  }
  store.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${migrations.length}`);
}

/** Beyond this size, a check of every page would slow each command. SQLite still refuses the damage that it meets. */
const CHECKED_PAGES = 2048;

function checkPages(store: Connection): void {
  if ((store.value<number>('PRAGMA page_count') ?? 0) > CHECKED_PAGES) return;
  if (store.value<string>('PRAGMA quick_check(1)') !== 'ok') throw damaged(store.file, 'some pages are unreadable');
}

/**
 * Opens or creates a store of what cannot be rebuilt. Its format version is the number of `migrations`. Several processes
 * may write at once through `transaction`, and what that has returned from is on the disk.
 */
export function openLasting(file: string, migrations: readonly Migration[]): Connection {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new UserError(`cannot create ${dirname(file)}: ${messageOf(error)}`);
  }
  let opened: Connection | undefined;
  try {
    const store = new Connection(file);
    opened = store;
    const version = versionOf(store, migrations.length);
    checkPages(store);
    store.useWriteAheadLog();
    store.exec('PRAGMA synchronous = FULL');
    if (version < migrations.length) store.transaction(() => migrate(store, migrations));
    return store;
  } catch (error) {
    opened?.close();
    throw failedAs('damaged', error) ? damaged(file, messageOf(error)) : explained(error, file);
  }
}
