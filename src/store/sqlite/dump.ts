// Reads a whole graph quickly: by numbers, in the order that it is stored, and with each id held once.
import { EDGE_KINDS, type EdgeKind, type GraphEdge } from '../../graph/model.ts';
import type { Connection } from '../database.ts';
import { CONFIDENCES } from './schema.ts';

const SOURCES_AT_ONCE = 5000;

export function everyEdge(connection: Connection): GraphEdge[] {
  const listed = <Row>(sql: string, ...values: number[]): Row[] =>
    JSON.parse(connection.value<string>(sql, ...values) ?? '');
  const ids: string[] = [];
  for (const [number, id] of listed<[number, string]>('SELECT json_group_array(json_array(n, id)) FROM ids'))
    ids[number] = id;
  const sql = `SELECT '[' || coalesce(group_concat('[' || source || ',' || kind || ',' || target || ',' || coalesce(confidence, -1)
    || ',' || coalesce('[' || lines || ']', 0) || ',' || coalesce(props, 0) || ']'), '') || ']' FROM edges WHERE source >= ? AND source < ?`;
  type Row = [
    source: number,
    kind: number,
    target: number,
    confidence: number,
    lines: number[] | 0,
    props: GraphEdge['props'] | 0,
  ];
  const edges: GraphEdge[] = [];
  for (let first = 0; first < ids.length; first += SOURCES_AT_ONCE) {
    for (const row of listed<Row>(sql, first, first + SOURCES_AT_ONCE)) {
      edges.push({
        kind: EDGE_KINDS[row[1]] as EdgeKind,
        from: ids[row[0]] as string,
        to: ids[row[2]] as string,
        confidence: row[3] < 0 ? undefined : CONFIDENCES[row[3]],
        lines: row[4] || undefined,
        props: row[5] || undefined,
      });
    }
  }
  return edges;
}

export function countEdges(connection: Connection): number {
  return connection.value<number>('SELECT count(*) FROM edges') ?? 0;
}

export function everyRank(connection: Connection): [id: string, rank: number][] {
  return connection.rows('SELECT id, rank FROM ranks CROSS JOIN nodes USING (n) CROSS JOIN ids USING (n)');
}

/** Also those that are no longer in use. */
export function idsStartingWith(connection: Connection, prefix: string): string[] {
  // No text in UTF-8 has this byte.
  const sql = `SELECT id FROM ids WHERE id >= ?1 AND id < ?1 || CAST(x'ff' AS TEXT)`;
  return connection.rows<[string]>(sql, prefix).flat();
}
