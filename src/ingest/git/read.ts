import { createHash } from 'node:crypto';
import type { SqliteStore } from '../../store/sqlite/store.ts';
import { cloneState } from './clone.ts';
import type { Hosted } from './repository.ts';

export interface HistorySource {
  /** A work tree's root, or a bare repository. */
  root: string;
  /** Given where several repositories share the graph. By default the clone stands alone, named after its remote. */
  place?: { name: string; scope: string; url: string };
  /** What the host knows. `version` changes whenever that does, so that it is loaded only then. */
  hosted?: { version: string; load(): Hosted };
}

/** Called now and then with the number of commits read so far. */
export type HistoryProgress = (commits: number) => void;

/** The meta value that changes whenever the graph's history does. */
export const HISTORY_VERSION = 'history.version';

/** Brings the graph's history up to date with some repositories. True if anything had changed. */
export async function readHistories(
  store: SqliteStore,
  sources: readonly HistorySource[],
  progress?: HistoryProgress,
): Promise<boolean> {
  const clones = await Promise.all(
    sources.map(async (source) => ({ ...source, state: await cloneState(source.root) })),
  );
  const inputs = clones.map(({ state, place, hosted }) => [state, place, hosted?.version]);
  const version = createHash('sha1').update(JSON.stringify(inputs)).digest('hex');
  if ((await store.meta(HISTORY_VERSION)) === version) return false;
  const [{ updateHistory }, { alone }] = await Promise.all([
    import('./update.ts'),
    import('../../store/sqlite/turns.ts'),
  ]);
  return alone(store, 'history', async () => {
    // Another process may have done the work while this one waited.
    if ((await store.meta(HISTORY_VERSION)) === version) return false;
    await updateHistory(store, clones, { [HISTORY_VERSION]: version }, progress);
    return true;
  });
}

/** Reads the history of one clone. Where there is none, or no git, the graph's history is empty. */
export function readHistory(
  options: HistorySource & { store: SqliteStore; progress?: HistoryProgress },
): Promise<boolean> {
  return readHistories(options.store, [options], options.progress);
}
