// Long work on the graph that must not keep other writers waiting.
import { truncateSync } from 'node:fs';
import { setTimeout as pause, setImmediate } from 'node:timers/promises';
import { statOf } from '../../platform/files.ts';
import { Connection } from '../database.ts';
import type { SqliteChanges } from './changes.ts';
import { LOCK_RETRY_MS, type SqliteStore } from './store.ts';

/** A few milliseconds' worth of writing. */
export type Step = (changes: SqliteChanges) => void;

/** A waiter that has not taken its turn by now has died, or is not running. */
const LONGEST_COURTESY_MS = 200;

/**
 * Takes and applies `steps`, which may grow until `filling` ends. That is one transaction unless somebody else wants to
 * write: then what is done so far is committed, and they go first.
 */
export async function writeInTurns(store: SqliteStore, steps: Step[], filling: Promise<unknown>): Promise<void> {
  let isFilling = true;
  const end = (): void => {
    isFilling = false;
  };
  filling.then(end, end);
  const hasMore = (): boolean => isFilling || steps.length > 0;
  while (hasMore()) {
    await store.write(async (changes) => {
      do {
        const step = steps.shift();
        step?.(changes);
        await (step ? setImmediate() : pause(1));
      } while (hasMore() && !store.isAwaited());
    });
    const deadline = Date.now() + LONGEST_COURTESY_MS;
    while (hasMore() && store.isAwaited() && Date.now() < deadline) await pause(LOCK_RETRY_MS);
    store.clearWaiting();
  }
  await filling;
}

/** Runs `work` while nobody else runs work of that name on this graph. Other writers are not kept out. */
export async function alone<Result>(store: SqliteStore, name: string, work: () => Promise<Result>): Promise<Result> {
  const file = `${store.connection.file}-${name}`;
  // Only the system's lock on it counts, and SQLite would refuse anything but an empty file.
  if (statOf(file)?.size) truncateSync(file);
  const lock = new Connection(file);
  try {
    for (let tries = 0; !lock.tryBegin(); tries++) {
      if (tries % 100 === 0) store.options.onWait?.();
      await pause(LOCK_RETRY_MS);
    }
    return await work();
  } finally {
    lock.close();
  }
}
