import type { GraphReader } from '../../graph/ports.ts';
import { remembering } from '../../graph/remembering.ts';
import type { SqliteReader } from './reader.ts';

const memories = new WeakMap<SqliteReader, { version: number | undefined; graph: GraphReader }>();

/** The graph of a snapshot, with what earlier snapshots read of it, unless any process has written since. */
export function remembered(snapshot: SqliteReader): GraphReader {
  const version = snapshot.connection.value<number>('PRAGMA data_version');
  const earlier = memories.get(snapshot);
  if (earlier && earlier.version === version) return earlier.graph;
  const graph = remembering(snapshot);
  memories.set(snapshot, { version, graph });
  return graph;
}
