import {
  EDGE_KINDS,
  type EdgeKind,
  type GraphEdge,
  type GraphNode,
  NODE_KINDS,
  type NodeKind,
} from '../../graph/model.ts';
import type { Direction, GraphReader, NodeFilter } from '../../graph/ports.ts';
import type { TextReader } from '../../graph/text/port.ts';
import type { Connection, SqlValue } from '../database.ts';
import { CONFIDENCES } from './schema.ts';
import { textReader } from './text-index.ts';

// Rows cross from SQLite as JSON text, one value a row, which costs a fraction of one value a column.
const NODE = `json_array(i.id, x.kind, x.name, x.qualname, f.id, x.line, x.endLine, x.role, x.time, json(x.props),
  x.signature, x.doc), r.rank`;
const NODE_JOINS = 'LEFT JOIN ids f ON f.n = x.file LEFT JOIN ranks r ON r.n = x.n';
const EDGE = `json_array(s.id, e.kind, t.id, e.confidence, json('[' || e.lines || ']'), json(e.props))`;
const EDGE_ORDER = 'ORDER BY s.id, e.kind, t.id';
const LIST = '(SELECT value FROM json_each(?))';

type NodeRow = [json: string, rank: number | null];

function toNode([json, rank]: NodeRow): GraphNode {
  const [id, kind, name, qualname, path, line, endLine, role, time, props, signature, doc] = JSON.parse(json);
  const node: GraphNode = {
    id,
    kind: NODE_KINDS[kind] as NodeKind,
    name,
    qualname: qualname ?? id.slice(path.length + 2),
    path: path ?? '',
    line,
    endLine,
  };
  if (signature !== null) node.signature = signature;
  if (doc !== null) node.doc = doc;
  if (role !== null) node.role = role;
  if (rank !== null) node.rank = rank;
  if (time !== null) node.time = time;
  if (props !== null) node.props = props;
  return node;
}

function toEdge([json]: [string]): GraphEdge {
  const [from, kind, to, confidence, lines, props] = JSON.parse(json);
  const edge: GraphEdge = { kind: EDGE_KINDS[kind] as EdgeKind, from, to };
  if (lines !== null) edge.lines = lines;
  if (confidence !== null) edge.confidence = CONFIDENCES[confidence];
  if (props !== null) edge.props = props;
  return edge;
}

/** The stored numbers of `kinds`, as an SQL list. */
export function kindList<Kind>(all: readonly Kind[], kinds: readonly Kind[]): string {
  return `(${all.flatMap((kind, code) => (kinds.includes(kind) ? [code] : []))})`;
}

const ORDERS = { id: 'i.id', rank: 'coalesce(r.rank, 0) DESC, i.id', time: 'x.time DESC, i.id' };

function conditions({ kinds, names, namePart, paths, under }: NodeFilter): [sql: string, values: SqlValue[]] {
  const terms = ['1'];
  const values: SqlValue[] = [];
  // The plus keeps SQLite from the index of kinds where a narrower one serves.
  if (kinds) terms.push(`${names || namePart || paths || under ? '+' : ''}x.kind IN ${kindList(NODE_KINDS, kinds)}`);
  if (names) {
    terms.push(`x.name IN ${LIST}`);
    values.push(JSON.stringify(names));
  }
  if (namePart) {
    // The index of names is a fraction of the table's size, and files are fewer still.
    const isFiles = kinds?.every((kind) => kind === 'File');
    const among = isFiles ? `nodes_by_kind WHERE kind = ${NODE_KINDS.indexOf('File')} AND` : 'nodes_by_name WHERE';
    terms.push(`x.n IN (SELECT n FROM nodes INDEXED BY ${among} name LIKE ? ESCAPE '!')`);
    values.push(`%${namePart.replace(/[%_!]/g, '!$&')}%`);
  }
  if (paths) {
    terms.push(`x.file IN (SELECT n FROM ids WHERE id IN ${LIST})`);
    values.push(JSON.stringify(paths));
  }
  if (under) {
    // `0` is the character after `/`.
    terms.push(names || paths ? 'f.id > ? AND f.id < ?' : 'x.file IN (SELECT n FROM ids WHERE id > ? AND id < ?)');
    values.push(`${under}/`, `${under}0`);
  }
  return [terms.join(' AND '), values];
}

export class SqliteReader implements GraphReader {
  readonly connection: Connection;
  readonly postings: TextReader['postings'];
  readonly termDocuments: TextReader['termDocuments'];

  constructor(connection: Connection) {
    this.connection = connection;
    ({ postings: this.postings, termDocuments: this.termDocuments } = textReader(connection));
  }

  async nodes(ids: readonly string[]): Promise<GraphNode[]> {
    const sql = `SELECT ${NODE} FROM json_each(?) j CROSS JOIN ids i ON i.id = j.value CROSS JOIN nodes x ON x.n = i.n
      ${NODE_JOINS}`;
    return this.connection.rows<NodeRow>(sql, JSON.stringify(ids)).map(toNode);
  }

  /** In the order asked, by the numbers that `SqliteChanges.numberOf` gave. */
  nodesNumbered(numbers: readonly number[]): GraphNode[] {
    const sql = `SELECT ${NODE} FROM json_each(?) j CROSS JOIN nodes x ON x.n = j.value CROSS JOIN ids i ON i.n = x.n
      ${NODE_JOINS}`;
    return this.connection.rows<NodeRow>(sql, JSON.stringify(numbers)).map(toNode);
  }

  async find(filter: NodeFilter): Promise<GraphNode[]> {
    const [where, values] = conditions(filter);
    // Only numbers are sorted, so that rows beyond the limit are never built.
    const sql = `SELECT json_group_array(n) FROM (SELECT x.n FROM nodes x CROSS JOIN ids i ON i.n = x.n ${NODE_JOINS}
      WHERE ${where} ORDER BY ${ORDERS[filter.order ?? 'id']} LIMIT ?)`;
    return this.nodesNumbered(JSON.parse(this.connection.value<string>(sql, ...values, filter.limit ?? -1) ?? '[]'));
  }

  async edges(ids: readonly string[], direction: Direction, kinds?: readonly EdgeKind[]): Promise<GraphEdge[]> {
    const joins =
      direction === 'out'
        ? 'ids s CROSS JOIN edges e ON e.source = s.n CROSS JOIN ids t ON t.n = e.target WHERE s.id'
        : 'ids t CROSS JOIN edges e ON e.target = t.n CROSS JOIN ids s ON s.n = e.source WHERE t.id';
    const ofKinds = kinds ? `AND e.kind IN ${kindList(EDGE_KINDS, kinds)}` : '';
    const sql = `SELECT ${EDGE} FROM ${joins} IN ${LIST} ${ofKinds} ${EDGE_ORDER}`;
    return this.connection.rows<[string]>(sql, JSON.stringify(ids)).map(toEdge);
  }

  async countEdges(
    ids: readonly string[],
    direction: Direction,
    kinds: readonly EdgeKind[],
  ): Promise<Map<string, number>> {
    const sql = `SELECT i.id, count(*) FROM ids i CROSS JOIN edges e ON e.${direction === 'out' ? 'source' : 'target'} = i.n
      WHERE i.id IN ${LIST} AND e.kind IN ${kindList(EDGE_KINDS, kinds)} GROUP BY i.id`;
    return new Map(this.connection.rows<[string, number]>(sql, JSON.stringify(ids)));
  }

  async allEdges(kinds: readonly EdgeKind[]): Promise<GraphEdge[]> {
    // Going through the ids in their order leaves only each one's own edges to sort.
    const sql = `SELECT ${EDGE} FROM ids s CROSS JOIN edges e ON e.source = s.n CROSS JOIN ids t ON t.n = e.target
      WHERE e.kind IN ${kindList(EDGE_KINDS, kinds)} ${EDGE_ORDER}`;
    return this.connection.rows<[string]>(sql).map(toEdge);
  }

  async counts(): Promise<Partial<Record<NodeKind, number>>> {
    const rows = this.connection.rows<[number, number]>('SELECT kind, count(*) FROM nodes GROUP BY kind');
    return Object.fromEntries(rows.map(([kind, count]) => [NODE_KINDS[kind], count]));
  }

  async meta(key: string): Promise<string | undefined> {
    return this.connection.value<string>('SELECT value FROM meta WHERE key = ?', key);
  }
}
