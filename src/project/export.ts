import { guessesFrom } from '../graph/guesses.ts';
import { CODE_EDGE_KINDS, EDGE_KINDS, type GraphEdge, type GraphNode } from '../graph/model.ts';
import type { GraphReader } from '../graph/ports.ts';

const EXPORTED_EDGES = EDGE_KINDS.filter((kind) => kind !== 'UNRESOLVED');

function nodeRow({ id, kind, name, qualname, path, line, endLine, role }: GraphNode): object {
  return { type: 'node', id, kind, name, qualname, path, line, endLine, role };
}

function edgeRow({ kind, from, to, lines, confidence, props }: GraphEdge): object {
  return { type: 'edge', kind, from, to, lines, confidence, commits: props?.commits };
}

/** The graph as JSON lines in a stable order: nodes by id, edges by source, then guesses. No times, scores or free text. */
export async function* exportLines(graph: GraphReader): AsyncGenerator<string> {
  // Modules and features are there only once a question has needed them.
  const nodes = (await graph.find({})).filter(({ kind }) => kind !== 'Module' && kind !== 'Feature');
  yield* inLines(nodes, nodeRow);
  // History also keeps edges to files that are gone.
  const ids = new Set(nodes.map((node) => node.id));
  for (const kind of EXPORTED_EDGES) {
    const isCode = CODE_EDGE_KINDS.some((each) => each === kind);
    const edges = await graph.allEdges([kind]);
    yield* inLines(isCode ? edges : edges.filter(({ from, to }) => ids.has(from) && ids.has(to)), edgeRow);
  }
  yield* inLines(await guessesFrom(graph, await graph.allEdges(['UNRESOLVED'])), edgeRow);
}

const ROWS_AT_ONCE = 2000;

function* inLines<Item>(items: readonly Item[], row: (item: Item) => object): Generator<string> {
  for (let at = 0; at < items.length; at += ROWS_AT_ONCE) {
    yield items
      .slice(at, at + ROWS_AT_ONCE)
      .map((item) => `${JSON.stringify(row(item))}\n`)
      .join('');
  }
}
