// The code as it was before a change. The graph forgets a removed symbol's users, and this finds them again.
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import type { Extraction } from '../../languages/facts.ts';
import { languageOf } from '../../languages/registry.ts';
import { Resolver } from '../../resolve/resolver.ts';
import type { Ledger } from '../../store/sqlite/ledger.ts';
import { FactsCache } from './facts-cache.ts';
import { reasonToSkipText } from './kinds.ts';
import { openWorkspace } from './workspace.ts';

export interface FormerCode {
  /** Of a changed file. */
  symbolsOf(path: string): GraphNode[];
  /** Of any file, with the lines as they were. */
  edgesOf(path: string): GraphEdge[];
}

/** Far deeper brackets crash a parser, and the process with it. */
const DEEPEST = 1000;

function depthOf(text: string): number {
  let [depth, deepest] = [0, 0];
  for (const [bracket] of text.matchAll(/[()[\]{}]/g)) {
    depth = Math.max(depth + ('([{'.includes(bracket) ? 1 : -1), 0);
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}

async function extracted(path: string, text: string | undefined): Promise<Extraction | undefined> {
  if (text === undefined || reasonToSkipText(text, text.split('\n').length, true) || depthOf(text) > DEEPEST) return;
  return (await languageOf(path)?.loadExtractor())?.extract(path, text);
}

/** `texts` has the former text of each changed source file, and undefined for one that is new. */
export async function formerCode(ledger: Ledger, texts: ReadonlyMap<string, string | undefined>): Promise<FormerCode> {
  const former = new Map<string, Extraction | undefined>();
  for (const [path, text] of texts) former.set(path, await extracted(path, text));
  const kept = [...former].flatMap(([path, extraction]) => (extraction ? [{ path, ...extraction }] : []));
  const used = [
    ...ledger.callsByLanguage().map(({ language }) => language),
    ...kept.map(({ facts }) => facts.language),
  ];
  const present = await openWorkspace(ledger, new FactsCache(), used);
  const facts: typeof present.facts = (path) => (former.has(path) ? former.get(path)?.facts : present.facts(path));
  const resolver = new Resolver({
    ...present,
    facts,
    has: (path) => (former.has(path) ? !!former.get(path) : present.has(path)),
    hasFolder: (folder) => present.hasFolder(folder) || kept.some(({ path }) => path.startsWith(`${folder}/`)),
    publishers: (namespace, key) =>
      [
        ...present.publishers(namespace, key).filter((path) => !former.has(path)),
        ...kept.flatMap(({ path, facts: own }) => (Object.hasOwn(own.published[namespace] ?? {}, key) ? path : [])),
      ].sort(),
  });
  return {
    symbolsOf: (path) => former.get(path)?.nodes ?? [],
    edgesOf: (path) => (facts(path) ? resolver.resolveFile(path).edges : []),
  };
}
