import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { GraphStore } from '../../graph/ports.ts';
import { readInside, statOf } from '../../platform/files.ts';
import { fields, git } from '../../platform/git.ts';
import type { Library } from './docs.ts';

const LARGEST_PAGE = 256 * 1024;
const VERSION = 'docs.version';

/** Brings the docs up to date, unless they were last read at this `version` of the files. */
export async function readDocs(store: GraphStore, version: string, open: () => Promise<Library>): Promise<void> {
  if ((await store.meta(VERSION)) === version) return;
  const { updateDocs } = await import('./docs.ts');
  await store.write(async (changes) => {
    await updateDocs(store, changes, await open());
    changes.setMeta(VERSION, version);
  });
}

/** `files` are those in the graph, so that no ignored page is read. */
export function workTreeLibrary(root: string, files: readonly string[]): Library {
  return {
    files,
    scopeOf: () => '',
    stampOf(path) {
      const stats = statOf(join(root, path));
      return `${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
    },
    async read(paths) {
      const texts = paths.map((path) => [path, readInside(root, path, LARGEST_PAGE)] as const);
      return new Map(texts.filter((entry): entry is [string, string] => entry[1] !== undefined));
    },
  };
}

/** The texts of some of a commit's blobs, by hash. Those that a partial clone lacks are left out. */
export async function readBlobs(
  root: string,
  hashes: readonly string[],
  commit = 'HEAD',
): Promise<Map<string, string>> {
  if (hashes.length === 0) return new Map();
  // Git gives lengths in bytes, and its output is read as text, so a mark that no page can hold parts the blobs.
  const mark = randomUUID();
  const listing = await git(root, ['rev-list', '--objects', '--no-walk', '--missing=print', commit]);
  const missing = new Set(listing.match(/(?<=^\?)\w+/gm));
  const input = hashes
    .filter((hash) => !missing.has(hash))
    .map((hash) => `${hash}\n`)
    .join('');
  const blobs = (await git(root, ['cat-file', `--batch=${mark}%(objectname)`], { input })).split(mark).slice(1);
  return new Map(
    blobs.map((blob) => [
      blob.slice(0, blob.indexOf('\n')),
      blob.slice(blob.indexOf('\n') + 1).replaceAll('\r\n', '\n'),
    ]),
  );
}

/** The hash of each plain file of a commit, by path. */
export async function blobsAt(root: string, commit: string): Promise<Map<string, string>> {
  const blobs = new Map<string, string>();
  // An empty repository has no head.
  for (const entry of fields(await git(root, ['ls-tree', '-r', '-z', commit]).catch(() => ''))) {
    const [, hash, path] = /^100\d+ blob (\w+)\t(.*)/s.exec(entry) ?? [];
    if (hash && path) blobs.set(path, hash);
  }
  return blobs;
}

/** The files at the heads of some bare clones. */
export async function bareLibrary(clones: readonly { root: string; scope: string }[]): Promise<Library> {
  const blobs = new Map<string, string>();
  for (const { root, scope } of clones) {
    for (const [path, hash] of await blobsAt(root, 'HEAD')) blobs.set(scope + path, hash);
  }
  const stampOf = (path: string): string => blobs.get(path) as string;
  return {
    files: [...blobs.keys()],
    scopeOf: (path) => path.slice(0, path.indexOf('/') + 1),
    stampOf,
    async read(paths) {
      const texts = new Map<string, string>();
      for (const { root, scope } of clones) {
        const own = paths.filter((path) => path.startsWith(scope));
        const byHash = await readBlobs(root, own.map(stampOf));
        for (const path of own)
          if (byHash.has(stampOf(path))) texts.set(path, (byHash.get(stampOf(path)) as string).slice(0, LARGEST_PAGE));
      }
      return texts;
    },
  };
}
