// Agents' sessions stay on their machine, so they are in no graph's store: they are laid over it when it is read.
import type { EdgeKind, GraphEdge, GraphNode } from './model.ts';
import type { Direction, GraphReader, NodeFilter } from './ports.ts';

export const SESSION_PREFIX = 'session:';

/** One thing that an agent was asked, and the files that it then edited. */
export interface PastTask {
  text: string;
  edited: string[];
}

export interface SessionReader {
  /** `Session` nodes, latest first: those with these ids, or all. */
  sessions(ids?: readonly string[]): GraphNode[];
  /** The `READ` and `EDITED` edges that leave these sessions or enter these files. */
  touches(ids: readonly string[], direction: Direction): GraphEdge[];
  /** The latest tasks that led to an edit. The same array comes back until one of them changes. */
  tasks(): readonly PastTask[];
}

const order = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** Sessions show only to a reader who names them or their edges' kinds, or asks for every edge of a node. */
export function withSessions(graph: GraphReader, store: SessionReader): GraphReader {
  async function nodes(ids: readonly string[]): Promise<GraphNode[]> {
    const own = ids.filter((id) => id.startsWith(SESSION_PREFIX));
    if (own.length === 0) return graph.nodes(ids);
    const found = new Map([...(await graph.nodes(ids)), ...store.sessions(own)].map((node) => [node.id, node]));
    return ids.flatMap((id) => found.get(id) ?? []);
  }

  async function find(filter: NodeFilter): Promise<GraphNode[]> {
    const found = await graph.find(filter);
    if (!filter.kinds?.includes('Session') || filter.paths || filter.under !== undefined) return found;
    const sessions = store.sessions().filter(({ name }) => filter.names?.includes(name) ?? true);
    const weight = (node: GraphNode): number => (filter.order ? (node[filter.order] ?? 0) : 0);
    return [...found, ...sessions].sort((a, b) => weight(b) - weight(a) || order(a.id, b.id)).slice(0, filter.limit);
  }

  async function edges(
    ids: readonly string[],
    direction: Direction,
    kinds?: readonly EdgeKind[],
  ): Promise<GraphEdge[]> {
    const found = await graph.edges(ids, direction, kinds);
    if (kinds && !kinds.includes('READ') && !kinds.includes('EDITED')) return found;
    const own = store.touches(ids, direction).filter(({ kind }) => kinds?.includes(kind) ?? true);
    if (own.length === 0) return found;
    return [...found, ...own].sort((a, b) => order(a.from, b.from) || order(a.kind, b.kind) || order(a.to, b.to));
  }

  return Object.assign(Object.create(graph), { nodes, find, edges });
}
