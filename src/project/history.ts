import type { GraphStore } from '../graph/ports.ts';
import { readDocs, workTreeLibrary } from '../ingest/git/libraries.ts';
import { readHistory } from '../ingest/git/read.ts';
import type { OnProgress } from '../platform/progress.ts';

/** Brings a work tree's history and docs up to date. */
export async function readPast(root: string, store: GraphStore, report: OnProgress): Promise<void> {
  await readHistory({ root, store, progress: (commits) => report(`Reading history: ${commits} commits`) });
  await readDocs(store, (await store.meta('generation')) ?? '', async () => {
    const files = (await store.find({ kinds: ['File'] })).map(({ path }) => path);
    return workTreeLibrary(root, files);
  });
}
