// What a push sends, read from a local graph.
import { hash } from 'node:crypto';
import { ALWAYS_RUN, type Recording, testsOf } from '../../graph/coverage.ts';
import { guessesFrom } from '../../graph/guesses.ts';
import type { GraphEdge, GraphNode, Properties } from '../../graph/model.ts';
import { TEXT_KINDS, type TextKind } from '../../graph/text/document.ts';
import { copyLedger } from '../../ingest/code/ledger-copy.ts';
import { outlineOf } from '../../ingest/libraries/outline.ts';
import { redact } from '../../platform/redact.ts';
import type { GraphClient } from '../../store/falkordb/client.ts';
import type { Publication } from '../../store/falkordb/entries.ts';
import { type PushResult, push } from '../../store/falkordb/push.ts';
import type { TextIndex } from '../../store/falkordb/text.ts';
import { countEdges, everyEdge, everyRank } from '../../store/sqlite/dump.ts';
import { Journal } from '../../store/sqlite/journal.ts';
import { Ledger } from '../../store/sqlite/ledger.ts';
import type { SqliteReader } from '../../store/sqlite/reader.ts';
import { allDocuments, allTerms, countPostings, termsOfRows } from '../../store/sqlite/text-index.ts';
import { changedPart } from './changes.ts';

export interface Extras extends Pick<Publication, 'name' | 'origin' | 'firstCommit' | 'commit' | 'code'> {
  recording?: Recording;
  alwaysRunTests?: string[];
  /** Given only if source text is to be published. */
  source?(path: string): Promise<string | undefined>;
}

/** The meta values that only steer this machine's updates. */
const LOCAL_META =
  /^(cache\..*|stamp|revision|generation|ranked|listing|lastUpdate|languages|(docs|brain)\.version|architecture\.derivedFrom)$/;

/** Pushes the graph. It leaves a mark for the next push, which ends the snapshot. */
export async function publish(client: GraphClient, graph: SqliteReader, extras: Extras): Promise<PushResult> {
  const journal = new Journal(graph.connection);
  // Coverage and the choice to send source are not in the graph, so the journal knows nothing of them.
  const outside = hash('sha1', JSON.stringify([extras.recording, extras.source !== undefined]));
  const markOf = (version: string | undefined): string => `${version} ${outside}`;
  const result = await push(client, extras.name, (version) =>
    publicationOf(graph, extras, journal.mark() === markOf(version) ? journal : undefined),
  );
  journal.restart(markOf(result.pushed.version));
  return result;
}

/** With a journal, only what may have changed since its mark. */
export async function publicationOf(graph: SqliteReader, extras: Extras, journal?: Journal): Promise<Publication> {
  const { recording = { tests: [], symbols: [] }, alwaysRunTests = [], source, ...identity } = extras;
  const { connection } = graph;
  const { nodes, edges, ids } = journal
    ? await changedPart(graph, journal, recording)
    : { nodes: await graph.find({}), edges: everyEdge(connection), ids: undefined };
  const paths = (await graph.find({ kinds: ['File'] })).map(({ path }) => path);
  const keys = connection.rows<[string]>('SELECT key FROM meta').flat();
  const guesses = await guessesFrom(
    graph,
    edges.filter(({ kind, from }) => kind === 'UNRESOLVED' && (!ids || ids.has(from))),
  );
  const postings = journal?.postings();
  const reached = ids ? await withTargets(graph, nodes, guesses) : nodes;
  return {
    ...identity,
    only: ids,
    counts: await graph.counts(),
    edgeCount: countEdges(connection),
    ranks: everyRank(connection),
    nodes: source ? reached : reached.map(withoutSecrets),
    edges,
    guesses,
    covers: coversOf(nodes, edges, recording),
    meta: (
      await valuesOf(
        keys.filter((key) => !LOCAL_META.test(key)),
        (key) => graph.meta(key),
      )
    ).set(ALWAYS_RUN, JSON.stringify(alwaysRunTests)),
    text: await valuesOf(TEXT_KINDS, (kind) => textIndexOf(graph, kind, postings)),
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

/** A variable's signature ends in its value, which is source text, and a default or a message may hold a key. */
function withoutSecrets(node: GraphNode): GraphNode {
  const { kind, signature, doc } = node;
  const declared = kind === 'Variable' ? signature?.replace(/=(?!>).*/s, '= …') : signature;
  return { ...node, ...(declared && { signature: redact(declared) }), ...(doc && { doc: redact(doc) }) };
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

async function withTargets(graph: SqliteReader, nodes: GraphNode[], edges: readonly GraphEdge[]): Promise<GraphNode[]> {
  const missing = new Set(edges.map(({ to }) => to));
  for (const { id } of nodes) missing.delete(id);
  return nodes.concat(await graph.nodes([...missing]));
}

async function textIndexOf(graph: SqliteReader, kind: TextKind, written?: readonly number[]): Promise<TextIndex> {
  const { connection } = graph;
  const { lengths } = await graph.postings(kind, []);
  return {
    documents: new Map(allDocuments(connection, kind).map(([key, id]) => [key, [id, lengths[key] as number]])),
    size: countPostings(connection, kind),
    terms: allTerms(connection, kind),
    changed: written && termsOfRows(kind, written),
    listsOf: async (terms) => (await graph.postings(kind, terms)).lists,
  };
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
