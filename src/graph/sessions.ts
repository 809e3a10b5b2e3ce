// Agents' sessions stay on their machine, so they are in no graph's store: they are laid over it when it is read.
import type { GraphEdge, GraphNode } from './model.ts';
import { withOverlay } from './overlay.ts';
import type { Direction, GraphReader } from './ports.ts';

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

export function withSessions(graph: GraphReader, store: SessionReader): GraphReader {
  return withOverlay(graph, {
    prefix: SESSION_PREFIX,
    nodeKinds: ['Session'],
    edgeKinds: ['READ', 'EDITED'],
    nodes: (ids) => store.sessions(ids),
    edges: (ids, direction) => store.touches(ids, direction),
  });
}
