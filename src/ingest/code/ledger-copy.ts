// Workers cannot see into the transaction that holds the new facts, so they link against a copy in shared memory.
import { groupBy } from '../../platform/collections.ts';
import type { Ledger } from '../../store/sqlite/ledger.ts';
import type { WorkspaceSource } from './workspace.ts';

export interface LedgerCopy {
  languages: string[];
  facts: Map<string, Uint8Array>;
  sources: string[];
  manifests: Map<string, string>;
  publications: [namespace: string, key: string, path: string][];
}

export function copyLedger(ledger: Ledger, languages: string[]): LedgerCopy {
  const sizes = ledger.factSizes();
  const memory = new SharedArrayBuffer(sizes.reduce((sum, [, size]) => sum + size, 0));
  const facts = new Map<string, Uint8Array>();
  let offset = 0;
  for (const [path, size] of sizes) {
    const bytes = new Uint8Array(memory, offset, size);
    bytes.set(ledger.facts(path) ?? []);
    facts.set(path, bytes);
    offset += size;
  }
  return {
    languages,
    facts,
    sources: ledger.sources(),
    manifests: new Map(ledger.manifests()),
    publications: ledger.publications(),
  };
}

export function sourceFromCopy({ facts, sources, manifests, publications }: LedgerCopy): WorkspaceSource {
  const known = new Set([...sources, ...manifests.keys()]);
  const folders = new Set(
    sources.flatMap((path) => ['', ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))]),
  );
  const published = groupBy(publications, ([namespace, key]) => `${namespace}\0${key}`);
  return {
    has: (path) => known.has(path),
    hasSourceUnder: (folder) => folders.has(folder),
    manifest: (path) => manifests.get(path),
    manifestsNamed: (name) => [...manifests.keys()].filter((path) => `/${path}`.endsWith(`/${name}`)).sort(),
    facts: (path) => facts.get(path),
    publishers: (namespace, key) => (published.get(`${namespace}\0${key}`) ?? []).map(([, , path]) => path).sort(),
  };
}
