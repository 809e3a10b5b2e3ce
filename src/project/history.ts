import { readDocs, workTreeLibrary } from '../ingest/git/libraries.ts';
import { readHistory } from '../ingest/git/read.ts';
import { Archive, archiveFile } from '../ingest/github/archive.ts';
import { statOf } from '../platform/files.ts';
import { lastingFolder } from '../platform/paths.ts';
import type { OnProgress } from '../platform/progress.ts';
import type { SqliteStore } from '../store/sqlite/store.ts';

/** Brings a work tree's history and docs up to date, with whatever has been fetched from GitHub for it. */
export async function readPast(root: string, store: SqliteStore, report: OnProgress): Promise<void> {
  const folder = lastingFolder(root);
  const archive = statOf(archiveFile(folder)) && new Archive(folder);
  try {
    const name = archive?.repositories()[0]?.name;
    const hosted = archive && name ? { version: archive.version, load: () => archive.hosted(name) } : undefined;
    await readHistory({ root, store, hosted, progress: (commits) => report(`Reading history: ${commits} commits`) });
  } finally {
    archive?.close();
  }
  await readDocs(store, (await store.meta('generation')) ?? '', async () => {
    const files = (await store.find({ kinds: ['File'] })).map(({ path }) => path);
    return workTreeLibrary(root, files);
  });
}
