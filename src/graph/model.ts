export const SYMBOL_KINDS = ['Function', 'Class', 'Type', 'Variable', 'Route', 'Test'] as const;
export type SymbolKind = (typeof SYMBOL_KINDS)[number];

export const NODE_KINDS = [
  'File',
  ...SYMBOL_KINDS,
  'Module',
  'Feature',
  'Repo',
  'Commit',
  'Person',
  'PullRequest',
  'Issue',
  'Comment',
  'Release',
  'Doc',
  'Episode',
  'Fact',
  'Action',
  'Session',
  'Chat',
] as const;
export type NodeKind = (typeof NODE_KINDS)[number];

export const EDGE_KINDS = [
  'DEFINES',
  'IMPORTS',
  'CALLS',
  'USES',
  'EXTENDS',
  'OVERRIDES',
  'HANDLES',
  // From code that makes an HTTP request to the route that takes it.
  'REQUESTS',
  'COVERS',
  // A call whose receiver has no known type. It ends at `unresolvedId(name)`, which is not a node. Guesses are derived
  // from these when asked for, so that adding a method never makes other files' edges stale.
  'UNRESOLVED',
  'BELONGS_TO',
  'IMPLEMENTS',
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
  'READ',
  'EDITED',
  'DEPENDS_ON',
] as const;
export type EdgeKind = (typeof EDGE_KINDS)[number];

/** The edges that follow from the source code alone. */
export const CODE_EDGE_KINDS = [
  'DEFINES',
  'IMPORTS',
  'CALLS',
  'USES',
  'EXTENDS',
  'OVERRIDES',
  'HANDLES',
  'UNRESOLVED',
] as const satisfies readonly EdgeKind[];

/** `exact` rests on scopes and imports, `inferred` on types, and `guess` on a shared name alone. */
export type Confidence = 'exact' | 'inferred' | 'guess';

/** What a file is for, when it is not the product's own source. Its symbols share it. */
export type Role = 'test' | 'example' | 'vendored' | 'generated';

/** Flat values only, so that every store can hold them. */
export type Properties = Record<string, string | number | boolean | string[]>;

export interface GraphNode {
  id: string;
  kind: NodeKind;
  name: string;
  /** The dotted name within the file. Empty for all but symbols. */
  qualname: string;
  /** From the repository's root, with `/`. Empty for a node that is in no file. */
  path: string;
  /** From 1, decorators included. Zero for a node that is in no file. */
  line: number;
  endLine: number;
  signature?: string;
  /** A doc comment, a commit's message, or the body of an issue or note. */
  doc?: string;
  role?: Role;
  /** PageRank, as of the last ranking. */
  rank?: number;
  /** Seconds since 1970, for what happened at one moment. */
  time?: number;
  /** Symbols may have `member: true` (declared in a type) and `constructs: true` (a constructor). */
  props?: Properties;
}

export interface GraphEdge {
  kind: EdgeKind;
  from: string;
  to: string;
  /** Ascending lines in the file of `from`, for `CALLS`, `USES` and `UNRESOLVED`. */
  lines?: number[];
  confidence?: Confidence;
  props?: Properties;
}
