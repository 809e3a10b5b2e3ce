// Nodes and edges as FalkorDB holds them, and back.
import { randomBytes } from 'node:crypto';
import { EDGE_KINDS, type EdgeKind, type GraphEdge, type GraphNode, type Properties } from '../../graph/model.ts';
import { keyOf } from './layout.ts';
import type { Parameters } from './values.ts';

/** Edges that are there for people's own queries. Codelore derives them afresh, and never reads them. */
export const DERIVED_TYPES = ['MAY_CALL', 'COVERS'] as const;
export type EdgeType = EdgeKind | (typeof DERIVED_TYPES)[number];

export const STORED_KINDS = EDGE_KINDS.filter((kind) => kind !== 'COVERS');

export interface Link {
  type: EdgeType;
  from: string;
  to: string;
  edge: GraphEdge;
  /** The rest of the edge as JSON. `null` where there is only the way back. */
  data?: string;
  /** The same for the edge the other way, which `CO_CHANGED` shares with it so that a pair is matched once. */
  back?: string;
}

/** The properties that say nothing to a person. */
export const INTERNAL = new Set(['key', 'nameKey', 'pathKey', 'kindKey', 'sum', 'data', 'back', 'precedence']);

const LONGEST_COPY = 80;

/** Small values are copied out of `data`, so that queries can use them. */
function copied(props: Properties | undefined): Parameters {
  const small: Parameters = {};
  for (const name in props) {
    const value = props[name];
    if (!INTERNAL.has(name) && !Array.isArray(value) && String(value).length <= LONGEST_COPY) small[name] = value;
  }
  return small;
}

export function nodeAttributes(repository: string, node: GraphNode): Parameters {
  const { id, kind, name, qualname, path, line, endLine, signature, doc, role, time, props } = node;
  const isSymbol = qualname !== '';
  return {
    ...copied(props),
    id,
    name,
    signature,
    doc,
    role,
    time,
    path: path || undefined,
    ...(isSymbol && { qualname, file: path, line }),
    nameKey: keyOf(repository, name),
    pathKey: path ? keyOf(repository, path) : undefined,
    // Numbers are read from here too, since FalkorDB prints only fifteen digits.
    data: JSON.stringify([kind, line, endLine, role, time, props]),
  };
}

export const NODE_ROW = '[n.id, n.name, n.qualname, n.path, n.signature, n.doc, n.data]';
type Text = string | null;
export type NodeRow = [id: string, name: string, qualname: Text, path: Text, signature: Text, doc: Text, data: string];

export function toNode([id, name, qualname, path, signature, doc, data]: NodeRow): GraphNode {
  const [kind, line, endLine, role, time, props] = JSON.parse(data);
  const node: GraphNode = { id, kind, name, qualname: qualname ?? '', path: path ?? '', line, endLine };
  if (signature !== null) node.signature = signature;
  if (doc !== null) node.doc = doc;
  if (role !== null) node.role = role;
  if (time !== null) node.time = time;
  if (props !== null) node.props = props;
  return node;
}

export function toLink(edge: GraphEdge, type: EdgeType = edge.kind): Link {
  const { from, to, lines, confidence, props } = edge;
  return {
    type,
    edge,
    from,
    to,
    data: lines || confidence || props ? JSON.stringify([lines, confidence, props]) : undefined,
  };
}

export function toLinks(edges: readonly GraphEdge[]): Link[] {
  const pairs = new Map<string, Link>();
  const links: Link[] = [];
  for (const edge of edges) {
    const link = toLink(edge);
    if (edge.kind === 'CO_CHANGED') {
      const [from = '', to = ''] = [edge.from, edge.to].sort();
      const data = link.data ?? '[]';
      const pair = pairs.get(`${from}\0${to}`) ?? { type: edge.kind, from, to, edge, data: 'null' };
      pairs.set(`${from}\0${to}`, { ...pair, ...(from === edge.from ? { edge, data } : { back: data }) });
    } else links.push(link);
  }
  return links.concat([...pairs.values()]);
}

/** These far outnumber the others, and what queries want of them is on their ends. */
const PLAIN: ReadonlySet<EdgeType> = new Set(['TOUCHED', 'TOUCHES', 'AUTHORED']);

/** All but `data`. */
export function linkAttributes({ type, back, edge: { confidence, props } }: Link): Parameters {
  return PLAIN.has(type) ? {} : Object.assign(copied(props), { confidence, back });
}

/** Edges come as one text, which is parsed far sooner than as many lists. No id can be made to hold this separator. */
export const SEPARATOR = `\n${randomBytes(6).toString('base64')}`;
export const EDGE_ROWS = `string.join(collect(string.join(
  [startNode(e).id, type(e), endNode(e).id, coalesce(e.data, ''), coalesce(e.back, '')], $separator)), $separator)`;
export type EdgeRow = [from: string, kind: EdgeKind, to: string, data: string, back: string];

export function edgeRows(text: string): EdgeRow[] {
  const fields = text.split(SEPARATOR);
  return Array.from({ length: Math.floor(fields.length / 5) }, (_, at) => fields.slice(5 * at, 5 * at + 5) as EdgeRow);
}

export function toEdges([from, kind, to, data, back]: EdgeRow): GraphEdge[] {
  const forth = data === 'null' ? [] : [toEdge(kind, from, to, data)];
  return back === '' ? forth : [...forth, toEdge(kind, to, from, back)];
}

function toEdge(kind: EdgeKind, from: string, to: string, data: string): GraphEdge {
  const [lines, confidence, props] = JSON.parse(data || '[]');
  const edge: GraphEdge = { kind, from, to };
  if (lines) edge.lines = lines;
  if (confidence) edge.confidence = confidence;
  if (props) edge.props = props;
  return edge;
}
