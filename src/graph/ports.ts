import type { EdgeKind, GraphEdge, GraphNode, NodeKind } from './model.ts';
import type { TermDocument } from './text/document.ts';
import type { TextReader } from './text/port.ts';

/** Every condition that is given must hold. */
export interface NodeFilter {
  kinds?: readonly NodeKind[];
  /** Exact simple names. */
  names?: readonly string[];
  /** Any part of a simple name, in lower case. It matches ASCII letters of either case. */
  namePart?: string;
  /** Exact paths. */
  paths?: readonly string[];
  /** A folder, with no trailing slash. */
  under?: string;
  /** `rank` and `time` put the highest first. Ties, and the default order, go by id. */
  order?: 'rank' | 'time';
  limit?: number;
}

export type Direction = 'out' | 'in';

/**
 * All that a question may ask of a store. Calls are batched, so that a hop costs one round trip, and every store gives
 * the same rows in the same order.
 */
export interface GraphReader extends TextReader {
  /** In the order asked, leaving out ids that name nothing. */
  nodes(ids: readonly string[]): Promise<GraphNode[]>;
  find(filter: NodeFilter): Promise<GraphNode[]>;
  /** The edges that leave or enter any of `ids`, ordered by `from`, `kind` and `to`. An end need not be a node. */
  edges(ids: readonly string[], direction: Direction, kinds?: readonly EdgeKind[]): Promise<GraphEdge[]>;
  /** How many edges `edges` would give for each of `ids`, leaving out those with none. */
  countEdges(ids: readonly string[], direction: Direction, kinds: readonly EdgeKind[]): Promise<Map<string, number>>;
  /** Every edge of these kinds, in the same order. For whole-graph work only. */
  allEdges(kinds: readonly EdgeKind[]): Promise<GraphEdge[]>;
  counts(): Promise<Partial<Record<NodeKind, number>>>;
  /** A small named value that an ingester left, such as the last commit that it read. */
  meta(key: string): Promise<string | undefined>;
}

/** What a query in a store's own language gives. */
export interface QueryResult {
  columns: string[];
  rows: unknown[][];
  /** True when rows beyond the limit were left out. */
  more: boolean;
}

/** Writes within one transaction. A node is identified by its id, and an edge by its kind and ends. */
export interface GraphChanges {
  /** Adds or replaces. */
  putNodes(nodes: readonly GraphNode[]): void;
  /** Also removes the edges that leave them. Edges that enter them belong to their sources, and stay. */
  removeNodes(ids: readonly string[]): void;
  /** Adds or replaces. */
  putEdges(edges: readonly GraphEdge[]): void;
  /** Removes the edges of these kinds that leave `from`, or all edges of these kinds. */
  removeEdges(kinds: readonly EdgeKind[], from?: readonly string[]): void;
  /** Makes a file searchable, until its node is removed. Other nodes are indexed by their own text when they are put. */
  putTerms(path: string, terms: TermDocument): void;
  setRanks(ranks: ReadonlyMap<string, number>): void;
  setMeta(key: string, value: string): void;
}

export interface GraphWriter {
  /** Runs `work` as the only writer. Readers see all of its changes or none. */
  write<Result>(work: (changes: GraphChanges) => Result | Promise<Result>): Promise<Result>;
}

export type GraphStore = GraphReader & GraphWriter;
