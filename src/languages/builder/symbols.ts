// Gives a file's symbols their ids, and makes their nodes.
import { symbolId } from '../../graph/ids.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { Declaration, SymbolInfo } from '../facts.ts';

const LONGEST_SIGNATURE = 300;
const LONGEST_DOC = 1000;

export interface PendingSymbol {
  declaration: Declaration;
  info: SymbolInfo;
  qualname: string;
  parent?: PendingSymbol;
  isMember: boolean;
}

export function makeNodes(path: string, symbols: readonly PendingSymbol[]): { nodes: GraphNode[]; parents: string[] } {
  const namesakes = new Map<string, number>();
  for (const { qualname, info } of symbols)
    if (!info.merge) namesakes.set(qualname, (namesakes.get(qualname) ?? 0) + 1);

  const latest = new Map<string, { node: GraphNode; localId: string }>();
  const taken = new Map<string, number>();
  const made: PendingSymbol[] = [];
  const nodes: GraphNode[] = [];
  for (const symbol of symbols) {
    const { qualname, info, declaration } = symbol;
    const previous = info.merge ? latest.get(qualname) : undefined;
    if (previous) {
      declaration.localId = previous.localId;
      mergeInto(previous.node, info);
      continue;
    }
    const isShared = (namesakes.get(qualname) ?? 0) > 1;
    const localId = claim(isShared && info.suffix !== undefined ? `${qualname}#${info.suffix}` : qualname, taken);
    const node = makeNode(path, localId, symbol);
    declaration.localId = localId;
    latest.set(qualname, { node, localId });
    made.push(symbol);
    nodes.push(node);
  }

  const parents = made.map(({ parent, qualname, declaration }) => {
    // A method that is declared outside its type's body still stands under that type.
    const owner = qualname.slice(0, Math.max(0, qualname.length - declaration.name.length - 1));
    const localId = parent?.declaration.localId ?? latest.get(owner)?.localId;
    return localId === undefined || localId === declaration.localId ? path : symbolId(path, localId);
  });
  return { nodes, parents };
}

function claim(wanted: string, taken: Map<string, number>): string {
  const count = (taken.get(wanted) ?? 0) + 1;
  taken.set(wanted, count);
  return count === 1 ? wanted : claim(`${wanted}#${count}`, taken);
}

function makeNode(path: string, localId: string, { declaration, info, qualname, isMember }: PendingSymbol): GraphNode {
  const { kind, line, endLine } = info;
  const node: GraphNode = { id: symbolId(path, localId), kind, name: declaration.name, qualname, path, line, endLine };
  describe(node, info);
  if (isMember || info.props) node.props = { ...(isMember && { member: true }), ...info.props };
  return node;
}

function mergeInto(node: GraphNode, info: SymbolInfo): void {
  node.line = Math.min(node.line, info.line);
  node.endLine = Math.max(node.endLine, info.endLine);
  describe(node, info);
}

function describe(node: GraphNode, { signature, doc }: SymbolInfo): void {
  if (signature) node.signature = signature.replace(/\s+/g, ' ').trim().slice(0, LONGEST_SIGNATURE);
  if (doc) node.doc ??= doc.replaceAll('\r', '').trim().slice(0, LONGEST_DOC);
}
