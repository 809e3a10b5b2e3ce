import type { GraphStore } from '../../graph/ports.ts';
import type { OnProgress } from '../../platform/progress.ts';
import { HISTORY_VERSION } from '../git/read.ts';

const DERIVED_FROM = 'architecture.derivedFrom';

/** Brings modules, features and clusters up to date with the code and the history that the graph holds. */
export async function updateArchitecture(root: string, store: GraphStore, onProgress?: OnProgress): Promise<void> {
  // Read first, so that a change made meanwhile leads to another run.
  const state = `${await store.meta('generation')} ${await store.meta(HISTORY_VERSION)}`;
  if ((await store.meta(DERIVED_FROM)) === state) return;
  onProgress?.('Finding modules and features');
  const { deriveArchitecture } = await import('./derive.ts');
  await deriveArchitecture(root, store, { [DERIVED_FROM]: state });
}
