// Turning rows into objects is most of what a question costs, and a process that lives on is asked about the same code
// again and again.
import type { GraphNode } from './model.ts';
import type { GraphReader } from './ports.ts';
import type { TermDocument } from './text/document.ts';

/** In rows, of a few hundred bytes each. Past this, all is forgotten. */
const MOST_KEPT = 60_000;
const NUMBERS_IN_A_ROW = 50;

interface Remembering extends GraphReader {
  memo<Result>(key: string, compute: () => Promise<Result>): Promise<Result>;
}

/** Reads each row once. Good only while the graph stays as it is. Lists are copies, but what they hold is shared. */
export function remembering(graph: GraphReader): GraphReader {
  const nodes = new Map<string, GraphNode | undefined>();
  const documents = new Map<string, TermDocument | undefined>();
  const results = new Map<string, unknown>();
  let kept = 0;

  function hasRoomFor(rows: number): boolean {
    if (rows > MOST_KEPT / 2) return false;
    if (kept + rows > MOST_KEPT) {
      for (const each of [nodes, documents, results]) each.clear();
      kept = 0;
    }
    kept += rows;
    return true;
  }

  async function once<Result>(key: string, read: () => Promise<Result>, rowsOf = (_: Result) => 1): Promise<Result> {
    if (results.has(key)) return results.get(key) as Result;
    const result = await read();
    if (hasRoomFor(rowsOf(result) + key.length / 200)) results.set(key, result);
    return result;
  }

  async function list<Row>(call: unknown[], read: () => Promise<Row[]>): Promise<Row[]> {
    return (await once(JSON.stringify(call), read, (rows) => rows.length + 1)).slice();
  }

  /** The values of `keys` in their order, reading only those that are not in `known`. */
  async function each<Value>(
    known: Map<string, Value | undefined>,
    keys: readonly string[],
    read: (missing: string[]) => Promise<Map<string, Value>>,
    rowsOf = (_: Value | undefined) => 1,
  ): Promise<(Value | undefined)[]> {
    const values = keys.map((key) => known.get(key));
    const missing = keys.filter((key, at) => values[at] === undefined && !known.has(key));
    if (missing.length === 0) return values;
    const fresh = await read(missing);
    if (hasRoomFor(missing.reduce((rows, key) => rows + rowsOf(fresh.get(key)), 0))) {
      for (const key of missing) known.set(key, fresh.get(key));
    }
    return keys.map((key, at) => values[at] ?? fresh.get(key));
  }

  return Object.assign(Object.create(graph) as GraphReader, {
    async nodes(ids) {
      const read = async (missing: string[]) => new Map((await graph.nodes(missing)).map((node) => [node.id, node]));
      return (await each(nodes, ids, read)).filter((node) => node !== undefined);
    },
    async termDocuments(paths) {
      const rowsOf = (document?: TermDocument): number => 1 + (document?.entries.length ?? 0) / NUMBERS_IN_A_ROW;
      const found = await each(documents, paths, (missing) => graph.termDocuments(missing), rowsOf);
      return new Map(found.flatMap((document, at) => (document ? [[paths[at] as string, document]] : [])));
    },
    find: (filter) => list(['find', filter], () => graph.find(filter)),
    edges: async (...call) => (call[0].length === 0 ? [] : list(['edges', call], () => graph.edges(...call))),
    countEdges: async (...call) =>
      new Map(await list(['counts', call], async () => [...(await graph.countEdges(...call))])),
    counts: () => once('counts', () => graph.counts()),
    memo: (key, compute) => once(`memo ${key}`, compute),
  } satisfies Partial<Remembering>);
}

/** For a small result of whole-graph work, which rests on the stored graph and the indexed text alone. */
export function derived<Result>(graph: GraphReader, key: string, compute: () => Promise<Result>): Promise<Result> {
  return (graph as Partial<Remembering>).memo?.(key, compute) ?? compute();
}
