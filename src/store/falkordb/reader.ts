import type { CoverageReader } from '../../graph/coverage.ts';
import { EDGE_KINDS, type EdgeKind, type GraphEdge, type GraphNode, type NodeKind } from '../../graph/model.ts';
import type { Direction, GraphReader, NodeFilter } from '../../graph/ports.ts';
import { remembering } from '../../graph/remembering.ts';
import type { TermDocument, TextKind } from '../../graph/text/document.ts';
import type { Postings } from '../../graph/text/port.ts';
import type { Term } from '../../graph/text/terms.ts';
import { readBlobs } from './blobs.ts';
import type { GraphClient } from './client.ts';
import { Kept } from './kept.ts';
import { blobId, keyOf, LABELS, type Pushed } from './layout.ts';
import { RANKS, Ranks } from './ranks.ts';
import {
  EDGE_ROWS,
  type EdgeRow,
  edgeRows,
  NODE_ROW,
  type NodeRow,
  SEPARATOR,
  STORED_KINDS,
  toEdges,
  toNode,
} from './records.ts';
import { bucketId, documentTable, listIn, pageIds, unpackTerms, withoutLists } from './text.ts';

const SURROGATE = /[\ud800-\udfff]/;

/** The order of their UTF-8 bytes, in which what takes two code units comes last. */
function byBytes(a: string, b: string): number {
  if (a === b) return 0;
  if (SURROGATE.test(a) || SURROGATE.test(b)) return Buffer.compare(Buffer.from(a), Buffer.from(b));
  return a < b ? -1 : 1;
}

function inOrder(edges: GraphEdge[]): GraphEdge[] {
  const kinds = (a: GraphEdge, b: GraphEdge): number => EDGE_KINDS.indexOf(a.kind) - EDGE_KINDS.indexOf(b.kind);
  return edges.sort((a, b) => byBytes(a.from, b.from) || kinds(a, b) || byBytes(a.to, b.to));
}

/** One version of one repository. It keeps what it has read, so `TeamGraph` drops it when that version is gone. */
export class FalkorReader implements GraphReader {
  /** The same graph, for questions: it reads each row once. */
  readonly graph = remembering(this);
  private readonly kept = new Kept();

  constructor(
    readonly client: GraphClient,
    readonly pushed: Pushed,
  ) {}

  async nodes(ids: readonly string[]): Promise<GraphNode[]> {
    if (ids.length === 0) return [];
    const cypher = `UNWIND $keys AS key MATCH (n:Entry {key: key}) WHERE n.nameKey IS NOT NULL RETURN collect(${NODE_ROW})`;
    const nodes = await this.ranked(this.client.read<NodeRow[]>(cypher, { keys: this.keys(ids) }));
    const found = new Map(nodes.map((node) => [node.id, node]));
    return ids.flatMap((id) => found.get(id) ?? []);
  }

  async find(filter: NodeFilter): Promise<GraphNode[]> {
    // Every subject that is not a name is tried as a folder, and no index serves that.
    if (filter.under && filter.kinds?.join() === 'File' && !(await this.folders()).has(filter.under)) return [];
    if (filter.order !== 'rank') return this.ranked(this.matching(filter, NODE_ROW));
    const [ids, ranks] = await Promise.all([
      this.matching<string>({ ...filter, limit: undefined }, 'n.id'),
      this.ranks(),
    ]);
    const ranked = ids.map((id) => ({ id, rank: ranks.of(id) ?? 0 })).sort((a, b) => b.rank - a.rank);
    return this.nodes(ranked.slice(0, filter.limit).map(({ id }) => id));
  }

  async edges(ids: readonly string[], direction: Direction, kinds?: readonly EdgeKind[]): Promise<GraphEdge[]> {
    const wanted = STORED_KINDS.filter((kind) => kinds?.includes(kind) ?? true);
    const directed = wanted.filter((kind) => kind !== 'CO_CHANGED');
    const keys = this.keys(ids);
    const one = await this.edgesAt('key', keys, direction, wanted);
    const other =
      directed.length < wanted.length
        ? await this.edgesAt('key', keys, direction === 'in' ? 'out' : 'in', ['CO_CHANGED'])
        : [];
    const asked = new Set(ids);
    const end = direction === 'out' ? 'from' : 'to';
    // A pair with both of its ends asked for has come twice.
    const rows = one.concat(other.filter((row) => !asked.has(row[direction === 'out' ? 0 : 2])));
    return inOrder(rows.flatMap(toEdges).filter((edge) => asked.has(edge[end])));
  }

  async countEdges(
    ids: readonly string[],
    direction: Direction,
    kinds: readonly EdgeKind[],
  ): Promise<Map<string, number>> {
    const types = STORED_KINDS.filter((kind) => kinds.includes(kind) && kind !== 'CO_CHANGED');
    const cypher = `UNWIND $keys AS key MATCH (n:Entry {key: key}) WITH n.id AS id, ${direction}degree(n, $types) AS edges
      WHERE edges > 0 RETURN collect([id, edges])`;
    const isAsked = ids.length > 0 && types.length > 0;
    const counts = new Map(
      isAsked ? await this.client.read<[string, number][]>(cypher, { keys: this.keys(ids), types }) : [],
    );
    for (const { from, to } of kinds.includes('CO_CHANGED') ? await this.edges(ids, direction, ['CO_CHANGED']) : []) {
      const id = direction === 'out' ? from : to;
      counts.set(id, (counts.get(id) ?? 0) + 1);
    }
    return new Map([...counts].sort(([a], [b]) => byBytes(a, b)));
  }

  async allEdges(kinds: readonly EdgeKind[]): Promise<GraphEdge[]> {
    const types = STORED_KINDS.filter((kind) => kinds.includes(kind));
    return inOrder((await this.edgesAt('kindKey', this.keys(LABELS), 'out', types)).flatMap(toEdges));
  }

  async counts(): Promise<Partial<Record<NodeKind, number>>> {
    return { ...this.pushed.counts };
  }

  async meta(key: string): Promise<string | undefined> {
    if (key === 'generation') return this.pushed.version;
    return this.kept.value(`meta ${key}`, () => this.text(blobId('meta', key)));
  }

  async postings(kind: TextKind, terms: readonly Term[]): Promise<Postings> {
    const spread = this.pushed.text[kind];
    const [documents, buckets] = await Promise.all([
      this.kept.value(`documents ${kind}`, async () =>
        withoutLists(documentTable(await this.blobs(pageIds(kind, spread)))),
      ),
      this.kept.values(spread ? terms.map((term) => bucketId(kind, term, spread)) : [], (ids) => this.blobs(ids)),
    ]);
    return { ...documents, lists: terms.map((term, at) => listIn(buckets[at], term)) };
  }

  async termDocuments(paths: readonly string[]): Promise<Map<string, TermDocument>> {
    const found = await this.blobs(paths.map((path) => blobId('terms', path)));
    return new Map(paths.flatMap((path, at) => (found[at] ? [[path, unpackTerms(found[at])] as const] : [])));
  }

  async source(path: string): Promise<string | undefined> {
    return this.pushed.hasSource ? this.text(blobId('source', path)) : undefined;
  }

  readonly coverage: CoverageReader = {
    tests: async () => JSON.parse((await this.text(blobId('coverage', 'tests'))) ?? '[]'),
    digests: async () => new Map(JSON.parse((await this.text(blobId('coverage', 'digests'))) ?? '[]')),
    symbols: async (ids) => {
      const found = await this.blobs([...new Set(ids)].sort(byBytes).map((id) => blobId('covered', id)));
      return found.flatMap((versions) => JSON.parse(versions?.toString() ?? '[]'));
    },
  };

  private async matching<Row>(
    { kinds, names, namePart, paths, under, order, limit }: NodeFilter,
    row: string,
  ): Promise<Row[]> {
    const held = (Object.keys(this.pushed.counts) as NodeKind[]).filter((kind) => kinds?.includes(kind) ?? true);
    const [field, values] = names ? ['nameKey', names] : paths ? ['pathKey', paths] : ['kindKey', held];
    if (values.length === 0 || held.length === 0) return [];
    // `WITH` keeps the planner to the one index that was picked.
    const cypher = `UNWIND $keys AS key MATCH (n:Entry {${field}: key}) WITH n, n.kindKey AS kind, n.path AS path
      WHERE kind IN $kinds AND ($paths IS NULL OR path IN $paths) AND ($under IS NULL OR path STARTS WITH $under)
        AND ($part IS NULL OR toLower(n.name) CONTAINS $part)
      WITH n ORDER BY ${order === 'time' ? 'n.time IS NULL, n.time DESC,' : ''} n.id
      ${limit === undefined ? '' : 'LIMIT $limit'} RETURN collect(${row})`;
    return this.client.read(cypher, {
      keys: this.keys(values),
      kinds: this.keys(held),
      paths: names && paths,
      under: under ? `${under}/` : null,
      part: namePart,
      limit,
    });
  }

  private folders(): Promise<Set<string>> {
    return this.kept.value('folders', async () => {
      const paths = await this.matching<string>({ kinds: ['File'] }, 'n.path');
      return new Set(paths.flatMap((path) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))));
    });
  }

  private ranks(): Promise<Ranks> {
    return this.kept.value('ranks', async () => new Ranks((await this.blobs([RANKS]))[0]));
  }

  private async ranked(reading: Promise<NodeRow[]>): Promise<GraphNode[]> {
    const [rows, ranks] = await Promise.all([reading, this.ranks()]);
    return rows.map(toNode).map((node) => {
      const rank = ranks.of(node.id);
      return rank === undefined ? node : Object.assign(node, { rank });
    });
  }

  private keys(texts: readonly string[]): string[] {
    return [...new Set(texts)].map((text) => keyOf(this.pushed.name, text));
  }

  private async edgesAt(
    field: string,
    keys: string[],
    direction: Direction,
    types: readonly EdgeKind[],
  ): Promise<EdgeRow[]> {
    if (keys.length === 0 || types.length === 0) return [];
    const edge = direction === 'out' ? `-[e:${types.join('|')}]->` : `<-[e:${types.join('|')}]-`;
    const cypher = `UNWIND $keys AS key MATCH (n:Entry {${field}: key}) WITH n MATCH (n)${edge}() RETURN ${EDGE_ROWS}`;
    return edgeRows(await this.client.read(cypher, { keys, separator: SEPARATOR }));
  }

  private blobs(ids: readonly string[]): Promise<(Buffer | undefined)[]> {
    return readBlobs(
      this.client,
      ids.map((id) => [this.pushed.name, id]),
    );
  }

  private async text(id: string): Promise<string | undefined> {
    return (await this.blobs([id]))[0]?.toString();
  }
}
