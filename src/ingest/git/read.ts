import { createHash } from 'node:crypto';
import type { GraphStore } from '../../graph/ports.ts';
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

/** Brings the graph's history up to date with some repositories, in one transaction. True if anything had changed. */
export async function readHistories(
  store: GraphStore,
  sources: readonly HistorySource[],
  progress?: HistoryProgress,
): Promise<boolean> {
  const clones = await Promise.all(
    sources.map(async (source) => ({ ...source, state: await cloneState(source.root) })),
  );
  const inputs = clones.map(({ state, place, hosted }) => [state, place, hosted?.version]);
  const version = createHash('sha1').update(JSON.stringify(inputs)).digest('hex');
  if ((await store.meta(HISTORY_VERSION)) === version) return false;
  const { updateHistory } = await import('./update.ts');
  return store.write(async (changes) => {
    // Another process may have done the work while this one waited for the lock.
    if ((await store.meta(HISTORY_VERSION)) === version) return false;
    await updateHistory(store, changes, clones, progress);
    changes.setMeta(HISTORY_VERSION, version);
    return true;
  });
}

/** Reads the history of one clone. Where there is none, or no git, the graph's history is empty. */
export function readHistory(
  options: HistorySource & { store: GraphStore; progress?: HistoryProgress },
): Promise<boolean> {
  return readHistories(options.store, [options], options.progress);
}
