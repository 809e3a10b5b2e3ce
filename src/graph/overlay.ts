// Sessions and notes outlast any graph, so they are in no graph's store: they are laid over it when it is read.
import type { EdgeKind, GraphEdge, GraphNode, NodeKind } from './model.ts';
import type { Direction, GraphReader, NodeFilter } from './ports.ts';

export interface Overlay {
  /** What the ids of its nodes begin with. */
  prefix: string;
  nodeKinds: readonly NodeKind[];
  edgeKinds: readonly EdgeKind[];
  /** Those with these ids, or all. */
  nodes(ids?: readonly string[]): GraphNode[] | Promise<GraphNode[]>;
  edges(ids: readonly string[], direction: Direction): GraphEdge[] | Promise<GraphEdge[]>;
}

const order = (a: string, b: string): number => Number(a > b) - Number(a < b);
const byId = (nodes: readonly GraphNode[]): Map<string, GraphNode> => new Map(nodes.map((node) => [node.id, node]));

/** An overlay shows only to a reader who names its nodes or its kinds, or asks for every edge of a node. */
export function withOverlay(graph: GraphReader, overlay: Overlay): GraphReader {
  async function nodes(ids: readonly string[]): Promise<GraphNode[]> {
    const own = ids.filter((id) => id.startsWith(overlay.prefix));
    if (own.length === 0) return graph.nodes(ids);
    const found = byId([...(await graph.nodes(ids)), ...(await overlay.nodes(own))]);
    return ids.flatMap((id) => found.get(id) ?? []);
  }

  async function find(filter: NodeFilter): Promise<GraphNode[]> {
    const found = await graph.find(filter);
    const kinds = overlay.nodeKinds.filter((kind) => filter.kinds?.includes(kind));
    if (kinds.length === 0 || filter.paths || filter.under !== undefined) return found;
    const own = (await overlay.nodes()).filter(
      ({ kind, name }) =>
        kinds.includes(kind) &&
        (filter.names?.includes(name) ?? true) &&
        name.toLowerCase().includes(filter.namePart ?? ''),
    );
    const weight = (node: GraphNode): number => (filter.order ? (node[filter.order] ?? 0) : 0);
    return [...byId([...found, ...own]).values()]
      .sort((a, b) => weight(b) - weight(a) || order(a.id, b.id))
      .slice(0, filter.limit);
  }

  async function edges(
    ids: readonly string[],
    direction: Direction,
    kinds?: readonly EdgeKind[],
  ): Promise<GraphEdge[]> {
    const found = await graph.edges(ids, direction, kinds);
    if (kinds && !kinds.some((kind) => overlay.edgeKinds.includes(kind))) return found;
    const own = (await overlay.edges(ids, direction)).filter(({ kind }) => kinds?.includes(kind) ?? true);
    if (own.length === 0) return found;
    const all = new Map([...found, ...own].map((edge) => [`${edge.from}\0${edge.kind}\0${edge.to}`, edge]));
    return [...all].sort(([a], [b]) => order(a, b)).map(([, edge]) => edge);
  }

  return Object.assign(Object.create(graph), { nodes, find, edges });
}
