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

type Write = (changes: GraphChanges) => void;

const ROWS_AT_ONCE = 2048;

/** What was written last time, by the id that rows belong to. */
export interface Checksums {
  ids: string[];
  /** Of each id's node and edges. It is odd if there was a node. */
  sums: number[];
}

/**
 * The whole graph of history in memory. Only the part that differs from the last one is written, and that is mostly very
 * little, so edges are kept as columns and become objects only then.
 */
export class Rows {
  readonly #places = new Map<string, number>();
  readonly #ids: string[] = [];
  readonly #nodes: (GraphNode | undefined)[] = [];
  /** Of each id's edges so far. */
  readonly #sums: number[] = [];
  readonly #edges = { from: [] as number[], kind: [] as EdgeKind[], to: [] as string[] };
  readonly #props: (Properties | undefined)[] = [];
  /** An id's rows mostly come together. */
  #last = -1;

  #placeOf(id: string): number {
    if (this.#last < 0 || this.#ids[this.#last] !== id) this.#last = this.#places.get(id) ?? this.#add(id);
    return this.#last;
  }

  #add(id: string): number {
    this.#places.set(id, this.#ids.length);
    this.#nodes.push(undefined);
    this.#sums.push(0);
    return this.#ids.push(id) - 1;
  }

  node(node: GraphNode): void {
    this.#nodes[this.#placeOf(node.id)] = node;
  }

  edge(kind: EdgeKind, from: string, to: string, props?: Properties): void {
    const place = this.#placeOf(from);
    let sum = mix(mix(this.#sums[place] as number, kind), to);
    for (const key in props) {
      const value = props[key];
      sum = Number.isInteger(value) ? Math.imul(sum ^ (value as number), 0x01000193) : mix(sum, String(value));
    }
    this.#sums[place] = sum;
    this.#edges.from.push(place);
    this.#edges.kind.push(kind);
    this.#edges.to.push(to);
    this.#props.push(props);
  }

  /** What must be written, in short steps, to a graph that has the rows of `before`. */
  since(before: Checksums): { writes: Write[]; checksums: Checksums } {
    const sums = this.#nodes.map((node, at) =>
      node ? mix(this.#sums[at] as number, JSON.stringify(node)) | 1 : (this.#sums[at] as number) & ~1,
    );
    const isWritten = new Uint8Array(sums.length);
    const stale: string[] = [];
    const lostNodes: string[] = [];
    let place: number | undefined = -1;
    for (const [at, id] of before.ids.entries()) {
      // The order is mostly that of last time.
      place = place !== undefined && this.#ids[place + 1] === id ? place + 1 : this.#places.get(id);
      const oldSum = before.sums[at] as number;
      if (place !== undefined && sums[place] === oldSum) isWritten[place] = 1;
      else stale.push(id);
      if (oldSum & 1 && (place === undefined || !this.#nodes[place])) lostNodes.push(id);
    }
    const nodes = this.#nodes.filter((node, at): node is GraphNode => !!node && !isWritten[at]);
    const writes: Write[] = [
      (changes) => changes.removeNodes(lostNodes),
      ...inParts(stale, (changes, part) => changes.removeEdges(HISTORY_EDGES, part)),
      ...inParts(nodes, (changes, part) => changes.putNodes(part)),
      ...inParts(this.#edgesBut(isWritten), (changes, part) => changes.putEdges(part.map((at) => this.#edgeAt(at)))),
    ];
    return { writes, checksums: { ids: this.#ids, sums } };
  }

  /** Each id's together, and latest first: commits are stored in that order, and a store appends faster than it inserts. */
  #edgesBut(isWritten: Uint8Array): number[] {
    const { from } = this.#edges;
    const wanted: number[] = [];
    for (let at = from.length - 1; at >= 0; at--) if (!isWritten[from[at] as number]) wanted.push(at);
    return wanted.sort((a, b) => (from[b] as number) - (from[a] as number));
  }

  #edgeAt(at: number): GraphEdge {
    const { from, kind, to } = this.#edges;
    const source = this.#ids[from[at] as number] as string;
    return { kind: kind[at] as EdgeKind, from: source, to: to[at] as string, props: this.#props[at] };
  }
}

function inParts<Row>(rows: readonly Row[], write: (changes: GraphChanges, part: Row[]) => void): Write[] {
  const starts = Array.from({ length: Math.ceil(rows.length / ROWS_AT_ONCE) }, (_, at) => at * ROWS_AT_ONCE);
  return starts.map((start) => (changes) => write(changes, rows.slice(start, start + ROWS_AT_ONCE)));
}

/** FNV-1a with a rotation. Calling a native hash for each of a million short strings would cost more than the rest. */
function mix(seed: number, text: string): number {
  let sum = ((seed << 5) | (seed >>> 27)) ^ text.length;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return sum;
}
