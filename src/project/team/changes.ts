// The part of a graph that a later push has to look at. An entry holds more than its node's own rows: see `entriesOf`.
import { type Recording, testsOf } from '../../graph/coverage.ts';
import { symbolId, unresolvedId } from '../../graph/ids.ts';
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import { idsStartingWith } from '../../store/sqlite/dump.ts';
import type { Journal, NodeChange, NodeState } from '../../store/sqlite/journal.ts';
import type { SqliteReader } from '../../store/sqlite/reader.ts';

export interface Part {
  /** The ids whose entries may differ from those at the journal's mark. */
  ids: Set<string>;
  /** Enough of the graph to make those entries, but not their neighbours'. */
  nodes: GraphNode[];
  edges: GraphEdge[];
}

/** `recording` must be the one that was pushed with the mark. */
export async function changedPart(graph: SqliteReader, journal: Journal, recording: Recording): Promise<Part> {
  const measured = recording.symbols.flatMap((covered) =>
    testsOf([covered]).map((at) => ({ from: recording.tests[at]?.node ?? '', to: covered.symbol })),
  );
  const ids = await changedIds(graph, journal, measured);
  const own = await graph.nodes([...ids]);
  const nodeIds = new Set(own.map(({ id }) => id));
  const functions = own.flatMap(({ id, kind }) => (kind === 'Function' ? id : []));
  const arriving = [
    // A pair shares one edge, a function counts the tests that call it, and a name lasts while any edge ends at it.
    await graph.edges([...nodeIds], 'in', ['CO_CHANGED']),
    await graph.edges(functions, 'in', ['CALLS']),
    await graph.edges(
      [...ids].filter((id) => !nodeIds.has(id)),
      'in',
    ),
  ];
  const edges = (await graph.edges([...ids], 'out')).concat(arriving.flat().filter(({ from }) => !ids.has(from)));
  const near = new Set(endsOf([...edges, ...measured.filter(({ from, to }) => ids.has(from) || ids.has(to))]));
  return { ids, nodes: own.concat(await graph.nodes([...near].filter((id) => !ids.has(id)))), edges };
}

type Ends = Pick<GraphEdge, 'from' | 'to'>;

const endsOf = (edges: readonly Ends[]): string[] => edges.flatMap(({ from, to }) => [from, to]);

async function changedIds(graph: SqliteReader, journal: Journal, measured: readonly Ends[]): Promise<Set<string>> {
  const nodes = journal.nodes();
  const relabelled = new Set(nodes.flatMap(({ id, before, after }) => (before?.kind === after?.kind ? [] : id)));
  const names = await reguessedNames(graph, nodes);
  return new Set([
    ...nodes.map(({ id }) => id),
    ...journal
      .edges()
      .flatMap(({ kind, from, to, isSlight }) => (isSlight && kind !== 'CO_CHANGED' ? from : [from, to])),
    // An entry whose label changes is made anew with all its edges, and only tests cover, and only functions.
    ...endsOf(await graph.edges([...relabelled], 'in')),
    ...endsOf(await graph.edges([...relabelled], 'out', ['CALLS', 'CO_CHANGED'])),
    ...endsOf(measured.filter(({ from, to }) => relabelled.has(from) || relabelled.has(to))),
    ...(await graph.edges([...names].map(unresolvedId), 'in', ['UNRESOLVED'])).map(({ from }) => from),
    ...reguessedInFiles(graph, nodes),
  ]);
}

/** All that guessing a call's target reads of a node. */
function traitsOf(node: NodeState | undefined): string | undefined {
  if (node?.kind === 'File') return JSON.stringify([node.role, JSON.parse(node.props ?? '{}').language]);
  return node?.kind === 'Function' ? JSON.stringify(node) : undefined;
}

const altersGuesses = ({ before, after }: NodeChange): boolean => traitsOf(before) !== traitsOf(after);

/** A file's language and role bear on the guesses from and to all that is in it. */
function reguessedInFiles({ connection }: SqliteReader, changes: readonly NodeChange[]): string[] {
  return changes
    .filter((change) => altersGuesses(change) && [change.before?.kind, change.after?.kind].includes('File'))
    .flatMap(({ id }) => idsStartingWith(connection, symbolId(id, '')));
}

async function reguessedNames(graph: SqliteReader, changes: readonly NodeChange[]): Promise<Set<string>> {
  const altered = changes.filter(altersGuesses).flatMap(({ before, after }) => [before, after]);
  const moved = await graph.nodes(reguessedInFiles(graph, changes));
  return new Set([...altered, ...moved].flatMap((node) => (node?.kind === 'Function' ? node.name : [])));
}
