import type { EdgeKind, GraphEdge, GraphNode, NodeKind, Properties } from '../../graph/model.ts';
import type { GraphChanges } from '../../graph/ports.ts';

/** The kinds of edge that history writes. Other edges may leave the same files, and are not ours to remove. */
const HISTORY_EDGES: readonly EdgeKind[] = [
  'CO_CHANGED',
  'AUTHORED',
  'TOUCHED',
  'TOUCHES',
  'REVERTS',
  'PART_OF',
  'REVIEWED',
  'REVIEWED_FOR',
  'MERGED',
  'CLOSES',
  'MENTIONS',
  'ASSIGNED_TO',
  'RELEASED_IN',
  'OWNED_BY',
  'CITES',
  'SUPERSEDES',
];

/** A node that is in no file. */
export function plainNode(kind: NodeKind, id: string, name: string, more: Partial<GraphNode> = {}): GraphNode {
  return { id, kind, name, qualname: '', path: '', line: 0, endLine: 0, ...more };
}

interface Group {
  node?: GraphNode;
  edges: GraphEdge[];
}

/** What was written last time: a checksum of each id's node and edges, which is odd if there was a node. */
export interface Checksums {
  ids: string[];
  sums: number[];
}

/** The whole graph of history in memory. Only the part that differs from the last one is written. */
export class Rows {
  readonly #groups = new Map<string, Group>();

  #group(id: string): Group {
    let group = this.#groups.get(id);
    if (!group) {
      group = { node: undefined, edges: [] };
      this.#groups.set(id, group);
    }
    return group;
  }

  node(node: GraphNode): void {
    this.#group(node.id).node = node;
  }

  edge(kind: EdgeKind, from: string, to: string, props?: Properties): void {
    this.#group(from).edges.push({ kind, from, to, props });
  }

  write(changes: GraphChanges, before: Checksums): Checksums {
    const old = new Map(before.ids.map((id, at) => [id, before.sums[at] as number]));
    const after: Checksums = { ids: [], sums: [] };
    const stale: string[] = [];
    const lostNodes: string[] = [];
    const nodes: GraphNode[] = [];
    const edges: GraphEdge[] = [];
    for (const [id, group] of this.#groups) {
      const [sum, oldSum] = [checksum(group), old.get(id)];
      after.ids.push(id);
      after.sums.push(sum);
      if (sum === oldSum) continue;
      if (oldSum !== undefined) stale.push(id);
      if (group.node) nodes.push(group.node);
      else if (oldSum !== undefined && oldSum & 1) lostNodes.push(id);
      for (const edge of group.edges) edges.push(edge);
    }
    for (const [id, sum] of old) {
      if (this.#groups.has(id)) continue;
      stale.push(id);
      if (sum & 1) lostNodes.push(id);
    }
    changes.removeNodes(lostNodes);
    if (stale.length > 0) changes.removeEdges(HISTORY_EDGES, stale);
    changes.putNodes(nodes);
    // Commits were stored newest first, as git lists them, and a store appends faster than it inserts.
    changes.putEdges(edges.reverse());
    return after;
  }
}

function checksum({ node, edges }: Group): number {
  let sum = node ? mix(1, JSON.stringify(node)) : 0;
  for (const { kind, to, props } of edges) {
    sum = mix(mix(sum, kind), to);
    for (const key in props) {
      const value = props[key];
      sum = Number.isInteger(value) ? Math.imul(sum ^ (value as number), 0x01000193) : mix(sum, String(value));
    }
  }
  return node ? sum | 1 : sum & ~1;
}

/** FNV-1a with a rotation. Calling a native hash for each of a million short strings would cost more than the rest. */
function mix(seed: number, text: string): number {
  let sum = ((seed << 5) | (seed >>> 27)) ^ text.length;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return sum;
}
