// What a push sends, read from a local graph.
import { ALWAYS_RUN, type Recording, testsOf } from '../../graph/coverage.ts';
import { guessesFrom } from '../../graph/guesses.ts';
import type { GraphEdge, GraphNode, Properties } from '../../graph/model.ts';
import { TEXT_KINDS, type TextKind } from '../../graph/text/document.ts';
import { copyLedger } from '../../ingest/code/ledger-copy.ts';
import { outlineOf } from '../../ingest/libraries/outline.ts';
import type { Publication } from '../../store/falkordb/entries.ts';
import type { TextIndex } from '../../store/falkordb/text.ts';
import { everyEdge } from '../../store/sqlite/dump.ts';
import { Ledger } from '../../store/sqlite/ledger.ts';
import type { SqliteReader } from '../../store/sqlite/reader.ts';
import { allTerms } from '../../store/sqlite/text-index.ts';

export interface Extras extends Pick<Publication, 'name' | 'origin' | 'firstCommit' | 'commit' | 'code'> {
  recording?: Recording;
  alwaysRunTests?: string[];
  /** Given only if source text is to be published. */
  source?(path: string): Promise<string | undefined>;
}

/** The meta values that only steer this machine's updates. */
const LOCAL_META =
  /^(cache\..*|stamp|revision|generation|ranked|listing|lastUpdate|languages|(docs|brain)\.version|architecture\.derivedFrom)$/;

export async function publicationOf(graph: SqliteReader, extras: Extras): Promise<Publication> {
  const { recording = { tests: [], symbols: [] }, alwaysRunTests = [], source, ...identity } = extras;
  const nodes = await graph.find({});
  const all = everyEdge(graph.connection);
  const paths = nodes.filter(({ kind }) => kind === 'File').map(({ path }) => path);
  const keys = graph.connection.rows<[string]>('SELECT key FROM meta').flat();
  const unresolved = all.filter(({ kind }) => kind === 'UNRESOLVED');
  return {
    ...identity,
    nodes,
    edges: all,
    guesses: await guessesFrom(graph, unresolved),
    covers: coversOf(nodes, all, recording),
    meta: (
      await valuesOf(
        keys.filter((key) => !LOCAL_META.test(key)),
        (key) => graph.meta(key),
      )
    ).set(ALWAYS_RUN, JSON.stringify(alwaysRunTests)),
    text: await valuesOf(TEXT_KINDS, (kind) => textIndexOf(graph, kind)),
    terms: await graph.termDocuments(paths),
    recording,
    source: source && (await valuesOf(paths, source)),
  };
}

/** Only a work tree's graph has this. */
export async function codeOf(graph: SqliteReader): Promise<Publication['code']> {
  const copy = copyLedger(new Ledger(graph.connection), JSON.parse((await graph.meta('languages')) ?? '[]'));
  return { outline: await outlineOf(copy), facts: copy.facts };
}

async function valuesOf<Key, Value>(
  keys: readonly Key[],
  read: (key: Key) => Promise<Value | undefined>,
): Promise<Map<Key, Value>> {
  const values = new Map<Key, Value>();
  for (const key of keys) {
    const value = await read(key);
    if (value !== undefined) values.set(key, value);
  }
  return values;
}

async function textIndexOf(graph: SqliteReader, kind: TextKind): Promise<TextIndex> {
  const terms = allTerms(graph.connection, kind);
  const { lengths, lists, idOf } = await graph.postings(kind, terms);
  const documents: TextIndex['documents'] = new Map();
  for (const [key, length] of lengths.entries()) if (length > 0) documents.set(key, [idOf(key), length]);
  return { documents, lists: lists.map((list, at) => [terms[at] as number, list]) };
}

/** One edge for each test and function: measured if it was, and else where the test is known to call it. */
function coversOf(nodes: readonly GraphNode[], edges: readonly GraphEdge[], recording: Recording): GraphEdge[] {
  const kinds = new Map(nodes.map(({ id, kind }) => [id, kind]));
  const byFunction = new Map<string, Map<string, GraphEdge>>();
  function add(from: string, to: string, props: Properties): void {
    if (kinds.get(to) !== 'Function') return;
    const covers = byFunction.get(to) ?? new Map<string, GraphEdge>();
    byFunction.set(to, covers.set(from, { kind: 'COVERS', from, to, props }));
  }
  for (const { kind, from, to, confidence } of edges) {
    if (kind === 'CALLS' && confidence !== 'guess' && kinds.get(from) === 'Test') add(from, to, { source: 'static' });
  }
  for (const covered of recording.symbols) {
    for (const test of new Set(testsOf([covered]).map((at) => recording.tests[at]?.node ?? ''))) {
      if (kinds.has(test)) add(test, covered.symbol, { source: 'runtime' });
    }
  }
  return [...byFunction.values()].flatMap((covers) => [...covers.values()]);
}
