// A library's graph with the repositories that import it laid around it. Their ids and paths start with `@name/`.
import { splitForeign, toForeign } from '../../graph/ids.ts';
import type { EdgeKind, GraphEdge, GraphNode } from '../../graph/model.ts';
import type { Direction, GraphReader } from '../../graph/ports.ts';
import { groupBy } from '../../platform/collections.ts';
import type { Context } from '../../questions/question.ts';
import type { FalkorReader } from '../../store/falkordb/reader.ts';
import type { Repositories } from '../../store/falkordb/team-graph.ts';

export function withUsers(home: FalkorReader, all: Repositories): Pick<Context, 'graph' | 'source'> {
  function split(id: string): [FalkorReader, inner: string] {
    const [name, inner] = splitForeign(id);
    const reader = all.byName.get(name ?? '');
    return reader && reader !== home ? [reader, inner] : [home, id];
  }
  const join = (reader: FalkorReader, id: string): string => (reader === home ? id : toForeign(reader.pushed.name, id));

  async function inEach<Row>(
    ids: readonly string[],
    read: (reader: FalkorReader, ids: string[]) => Promise<Row[]>,
  ): Promise<Row[]> {
    const groups = [...groupBy(ids.map(split), ([reader]) => reader)];
    return (
      await Promise.all(
        groups.map(([reader, parts]) =>
          read(
            reader,
            parts.map(([, id]) => id),
          ),
        ),
      )
    ).flat();
  }

  async function nodes(ids: readonly string[]): Promise<GraphNode[]> {
    const found = await inEach(ids, async (reader, inner) =>
      (await reader.graph.nodes(inner)).map((node) => ({
        ...node,
        id: join(reader, node.id),
        path: node.path && join(reader, node.path),
      })),
    );
    const byId = new Map(found.map((node) => [node.id, node]));
    return ids.flatMap((id) => byId.get(id) ?? []);
  }

  async function fromUsers(
    library: FalkorReader,
    ids: readonly string[],
    kinds?: readonly EdgeKind[],
  ): Promise<GraphEdge[]> {
    const into = await all.edgesInto(library.pushed.name);
    return [...new Set(ids)]
      .flatMap((id) => into.get(id) ?? [])
      .filter(([, { kind }]) => kinds?.includes(kind) ?? true)
      .map(([user, edge]) => ({ ...edge, from: join(user, edge.from), to: join(library, edge.to) }));
  }

  function edges(ids: readonly string[], direction: Direction, kinds?: readonly EdgeKind[]): Promise<GraphEdge[]> {
    return inEach(ids, async (reader, inner) => {
      const own = await reader.graph.edges(inner, direction, kinds);
      return own
        .map((edge) => ({ ...edge, from: join(reader, edge.from), to: join(reader, edge.to) }))
        .concat(direction === 'in' ? await fromUsers(reader, inner, kinds) : []);
    });
  }

  async function countEdges(
    ids: readonly string[],
    direction: Direction,
    kinds: readonly EdgeKind[],
  ): Promise<Map<string, number>> {
    const byEnd = groupBy(await edges(ids, direction, kinds), (edge) => (direction === 'in' ? edge.to : edge.from));
    return new Map([...byEnd].map(([id, some]) => [id, some.length]));
  }

  const graph: GraphReader = Object.assign(Object.create(home.graph), { nodes, edges, countEdges });
  return { graph, source: (path) => split(path)[0].source(split(path)[1]) };
}
