// An organisation's brain: one graph of several repositories' history and discussions, which needs no work tree.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Archive, archiveFile } from '../ingest/github/archive.ts';
import { INDEX_BUILD } from '../platform/build.ts';
import { UsageError, UserError } from '../platform/errors.ts';
import { statOf } from '../platform/files.ts';
import { dataHome } from '../platform/paths.ts';
import type { OnProgress } from '../platform/progress.ts';
import { type Answer, answer, prepare, type Request } from '../questions/answer.ts';
import { failedAs } from '../store/database.ts';
import { notesIn } from '../store/lasting/notes.ts';
import type { SqliteReader } from '../store/sqlite/reader.ts';
import { SqliteStore } from '../store/sqlite/store.ts';
import { removeIndex } from './place.ts';

const VERSION = 'brain.version';

const brainsFolder = (): string => join(dataHome(), 'brains');

/** The folder of a brain's lasting stores, clones and graph. It may not exist yet. */
export function brainFolder(owner: string): string {
  if (!/^\w[\w-]*$/.test(owner)) throw new UsageError(`"${owner}" is not the name of a GitHub organisation or user`);
  return join(brainsFolder(), owner.toLowerCase());
}

export function brainNames(): string[] {
  const names = statOf(brainsFolder()) ? readdirSync(brainsFolder()) : [];
  return names.filter((name) => statOf(archiveFile(join(brainsFolder(), name)))).sort();
}

const shortName = (repository: string): string => repository.slice(repository.indexOf('/') + 1);

export class Brain {
  readonly archive: Archive;
  private readonly folder: string;
  private readonly graphFile: string;
  private store: SqliteStore | undefined;

  /** Makes it, if there is none. */
  constructor(owner: string) {
    this.folder = brainFolder(owner);
    this.archive = new Archive(this.folder);
    this.graphFile = join(this.folder, 'graph.db');
  }

  static open(owner: string): Brain {
    if (statOf(archiveFile(brainFolder(owner)))) return new Brain(owner);
    const others = brainNames().length > 0 ? `, or ask one of: ${brainNames().join(', ')}` : '';
    throw new UserError(`there is no brain of ${owner}: run \`codelore brain build ${owner}\`${others}`);
  }

  cloneOf(repository: string): string {
    return join(this.folder, 'clones', `${encodeURIComponent(shortName(repository))}.git`);
  }

  /** Runs `work` on the graph, having made that match the archive and the clones. This needs no network. */
  async read<Result>(work: (graph: SqliteReader) => Promise<Result>, onProgress?: OnProgress): Promise<Result> {
    const attempt = async (): Promise<Result> => {
      this.store ??= await SqliteStore.open(this.graphFile, { stamp: INDEX_BUILD });
      await this.update(this.store, onProgress);
      return this.store.snapshot(work);
    };
    try {
      return await attempt();
    } catch (error) {
      if (!failedAs('damaged', error)) throw error;
      this.store?.close();
      this.store = undefined;
      removeIndex(this.graphFile);
      return attempt();
    }
  }

  private async update(store: SqliteStore, onProgress?: OnProgress): Promise<void> {
    const { archive } = this;
    const { version } = archive;
    if ((await store.meta(VERSION)) === version) return;
    const [{ readHistories }, { bareLibrary, readDocs }] = await Promise.all([
      import('../ingest/git/read.ts'),
      import('../ingest/git/libraries.ts'),
    ]);
    const sources = archive.repositories().map(({ name, url }) => ({
      root: this.cloneOf(name),
      place: { name, url, scope: `${shortName(name)}/` },
      hosted: { version, load: () => archive.hosted(name) },
    }));
    await readHistories(store, sources, (commits) => onProgress?.(`Reading history: ${commits} commits`));
    await readDocs(store, version, () => bareLibrary(sources.map(({ root, place }) => ({ root, scope: place.scope }))));
    await store.write((changes) => changes.setMeta(VERSION, version));
  }

  close(): void {
    this.store?.close();
    this.archive.close();
  }
}

const kept = new Map<string, Brain>();

/** Answers from a brain, whatever folder the asker is in. */
export async function askBrain(
  owner: string,
  request: Request,
  { keepOpen, onProgress }: { keepOpen?: boolean; onProgress?: OnProgress } = {},
): Promise<Answer> {
  const prepared = await prepare(request);
  const brain = (keepOpen && kept.get(brainFolder(owner))) || Brain.open(owner);
  if (keepOpen) kept.set(brainFolder(owner), brain);
  try {
    const notes = notesIn(brainFolder(owner));
    return await brain.read((graph) => answer(prepared, { graph, notes, source: async () => undefined }), onProgress);
  } finally {
    if (!keepOpen) brain.close();
  }
}
