import { EDGE_KINDS, type EdgeKind, type GraphEdge, type GraphNode, NODE_KINDS } from '../../graph/model.ts';
import type { GraphChanges } from '../../graph/ports.ts';
import type { TermDocument } from '../../graph/text/document.ts';
import type { Connection } from '../database.ts';
import { Pending } from './pending.ts';
import { kindList } from './reader.ts';
import { CONFIDENCES } from './schema.ts';
import { TextWriter } from './text-index.ts';

const NUMBERS = '(SELECT value FROM json_each(?))';

/** The SQLite binding would cut a text short at a NUL. */
function storable(text: string): string {
  return text.includes('\0') ? text.replaceAll('\0', '\ufffd') : text;
}

/** Most qualified names are the end of the id, and are not stored again. */
function isImplied({ id, path, qualname }: GraphNode): boolean {
  return path !== '' && id.length === path.length + 2 + qualname.length && id.endsWith(qualname);
}

/** The writes of one transaction. Call `flush` before reading the graph's tables through `connection`. */
export class SqliteChanges implements GraphChanges {
  readonly connection: Connection;
  /** Whether the graph held nothing when this transaction began. Its indexes are then built at the end. */
  readonly wasEmpty: boolean;
  private readonly numbers = new Map<string, number>();
  private readonly storedSorts = new Map<string, boolean>();
  private lastNumber: number;
  private readonly text: TextWriter;
  private readonly pending: Record<'ids' | 'nodes' | 'edges' | 'ranks', Pending>;

  constructor(connection: Connection) {
    this.connection = connection;
    this.lastNumber = connection.value<number>('SELECT max(n) FROM ids') ?? 0;
    this.text = new TextWriter(connection);
    this.wasEmpty = this.lastNumber === 0;
    this.pending = {
      ids: new Pending(connection, 'ids', 2),
      nodes: new Pending(connection, 'nodes', 12),
      edges: new Pending(connection, 'edges', 6),
      ranks: new Pending(connection, 'ranks', 2),
    };
  }

  private known(id: string): number | undefined {
    let number = this.numbers.get(id);
    if (number === undefined && !this.wasEmpty && this.mayBeStored(id)) {
      number = this.connection.value<number>('SELECT n FROM ids WHERE id = ?', storable(id));
      if (number !== undefined) this.numbers.set(id, number);
    }
    return number;
  }

  /** Where the graph has no id of one sort, such as `commit:`, those that come need not be looked for one by one. */
  private mayBeStored(id: string): boolean {
    const sort = /^[a-z]+(?=:)/.exec(id)?.[0];
    if (sort === undefined) return true;
    let isStored = this.storedSorts.get(sort);
    if (isStored === undefined) {
      // `;` is the character after `:`.
      isStored = !!this.connection.value('SELECT 1 FROM ids WHERE id >= ? AND id < ? LIMIT 1', `${sort}:`, `${sort};`);
      this.storedSorts.set(sort, isStored);
    }
    return isStored;
  }

  private knownList(ids: readonly string[]): string {
    return JSON.stringify(ids.flatMap((id) => this.known(id) ?? []));
  }

  /** The small number that stands for `id` in this file, now and after any edit. */
  numberOf(id: string): number {
    let number = this.known(id);
    if (number === undefined) {
      number = ++this.lastNumber;
      this.numbers.set(id, number);
      this.pending.ids.values.push(number, storable(id));
      this.pending.ids.flushIfFull();
    }
    return number;
  }

  putNodes(nodes: readonly GraphNode[]): void {
    this.text.putNodes(nodes);
    const pending = this.pending.nodes;
    for (const node of nodes) {
      const number = this.numberOf(node.id);
      pending.values.push(
        number,
        NODE_KINDS.indexOf(node.kind),
        storable(node.name),
        isImplied(node) ? null : storable(node.qualname),
        node.path === '' ? null : this.numberOf(node.path),
        node.line,
        node.endLine,
        node.role ?? null,
        node.time ?? null,
        node.props ? JSON.stringify(node.props) : null,
        node.signature === undefined ? null : storable(node.signature),
        node.doc === undefined ? null : storable(node.doc),
      );
      pending.flushIfFull();
      if (node.rank !== undefined) this.pending.ranks.values.push(number, node.rank);
    }
  }

  /** Edges that leave them stay if they are not of `edgeKinds`. */
  removeNodes(ids: readonly string[], edgeKinds: readonly EdgeKind[] = EDGE_KINDS): void {
    if (ids.length === 0) return;
    this.flush();
    this.text.remove(ids);
    const numbers = this.knownList(ids);
    this.connection.run(`DELETE FROM nodes WHERE n IN ${NUMBERS}`, numbers);
    this.connection.run(`DELETE FROM ranks WHERE n IN ${NUMBERS}`, numbers);
    this.removeEdges(edgeKinds, ids);
  }

  putEdges(edges: readonly GraphEdge[]): void {
    const pending = this.pending.edges;
    for (const edge of edges) {
      pending.values.push(
        this.numberOf(edge.from),
        EDGE_KINDS.indexOf(edge.kind),
        this.numberOf(edge.to),
        edge.confidence ? CONFIDENCES.indexOf(edge.confidence) : null,
        edge.lines ? edge.lines.join() : null,
        edge.props ? JSON.stringify(edge.props) : null,
      );
      pending.flushIfFull();
    }
  }

  removeEdges(kinds: readonly EdgeKind[], from?: readonly string[]): void {
    this.flush();
    const sql = `DELETE FROM edges WHERE kind IN ${kindList(EDGE_KINDS, kinds)}`;
    if (from) this.connection.run(`${sql} AND source IN ${NUMBERS}`, this.knownList(from));
    else this.connection.run(sql);
  }

  setRanks(ranks: ReadonlyMap<string, number>): void {
    this.flush();
    this.connection.run('DELETE FROM ranks');
    for (const [id, rank] of ranks) {
      const number = this.known(id);
      if (number !== undefined) this.pending.ranks.values.push(number, rank);
    }
  }

  putTerms(path: string, terms: TermDocument): void {
    this.text.putTerms(path, terms);
  }

  setMeta(key: string, value: string): void {
    this.connection.run('INSERT OR REPLACE INTO meta VALUES (?, ?)', key, value);
  }

  flush(): void {
    for (const pending of Object.values(this.pending)) pending.flush();
  }

  /** Must run before the transaction commits. Postings wait until now, so that each list is rewritten once. */
  finish(): void {
    this.flush();
    this.text.flush();
  }
}
