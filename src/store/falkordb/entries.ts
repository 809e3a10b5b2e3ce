// A repository as the entries that its part of the graph should hold.
import { hash } from 'node:crypto';
import { digestOf, type Recording } from '../../graph/coverage.ts';
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import type { TermDocument, TextKind } from '../../graph/text/document.ts';
import { groupBy } from '../../platform/collections.ts';
import { packBlob } from './blobs.ts';
import { blobId, type Identity, keyOf, LABELS, type Label, type Pushed } from './layout.ts';
import { packRanks, RANKS } from './ranks.ts';
import { type Link, nodeAttributes, toLink, toLinks } from './records.ts';
import { type Blob, packTerms, type TextIndex } from './text.ts';
import type { Parameters } from './values.ts';

/** All that a push publishes. */
export interface Publication extends Identity, Pick<Pushed, 'commit' | 'counts'> {
  /** Given if the nodes and edges are only enough to make these ids' entries, and the server has all others as they are. */
  only?: ReadonlySet<string>;
  /** Of the whole graph, as `counts` is. */
  edgeCount: number;
  ranks: [id: string, rank: number][];
  nodes: GraphNode[];
  edges: GraphEdge[];
  /** `CALLS` edges that rest on a name alone. */
  guesses: GraphEdge[];
  /** `COVERS` edges, from tests to functions. */
  covers: GraphEdge[];
  meta: Map<string, string>;
  text: Map<TextKind, TextIndex>;
  terms: Map<string, TermDocument>;
  recording: Recording;
  /** What the resolver knows of each file, and the outline of them all, from which repositories are linked. */
  code?: { outline: object; facts: Map<string, Uint8Array> };
  /** By path. */
  source?: Map<string, string>;
}

export interface Entry {
  key: string;
  id: string;
  label: Label;
  /** The edges that leave it. */
  links: Link[];
  /** Its label, and checksums of its own content and of its edges, as `partsOfSum` reads them. */
  sum: string;
  attributes(): Parameters;
}

const CHECKSUM_LENGTH = 8;
export const SUM_LENGTH = 1 + 2 * CHECKSUM_LENGTH;

const checksum = (content: string | Uint8Array): string => hash('sha1', content, 'base64url').slice(0, CHECKSUM_LENGTH);
const labelMark = (label: Label): string => String.fromCharCode(97 + LABELS.indexOf(label));

export function partsOfSum(sum: string): { label: string; own: string; links: string } {
  return { label: sum.slice(0, 1), own: sum.slice(1, -CHECKSUM_LENGTH), links: sum.slice(-CHECKSUM_LENGTH) };
}

/** Tells an edge from all others that leave its source. */
export function linkText({ type, data, back }: Link, end: Entry): string {
  return `${end.key}${end.sum[0]}${type} ${data ?? '-'} ${back ?? '-'}`;
}

/** By id. One that is there only as the end of an edge has no checksum of its edges. */
export function entriesOf(publication: Publication, textBlobs: readonly Blob[]): Map<string, Entry> {
  const { name, nodes, edges, guesses, covers } = publication;
  const entries = new Map<string, Entry>();
  function add(id: string, label: Label, content: string | Uint8Array, attributes: () => Parameters): Entry {
    const entry = { key: keyOf(name, id), id, label, links: [], sum: labelMark(label) + checksum(content), attributes };
    entries.set(id, entry);
    return entry;
  }

  const [tests, functions] = [groupBy(covers, ({ to }) => to), groupBy(covers, ({ from }) => from)];
  for (const node of nodes) {
    const tally = {
      tests: node.kind === 'Function' ? (tests.get(node.id)?.length ?? 0) : undefined,
      breadth: node.kind === 'Test' ? (functions.get(node.id)?.length ?? 0) : undefined,
    };
    add(node.id, node.kind, JSON.stringify([{ ...node, rank: 0 }, tally]), () => ({
      ...nodeAttributes(name, node),
      ...tally,
      repo: name,
    }));
  }
  const end = (id: string): Entry => entries.get(id) ?? add(id, 'Name', '', () => ({ id, repo: name }));
  const derived = [guesses.map((edge) => toLink(edge, 'MAY_CALL')), covers.map((edge) => toLink(edge))];
  for (const link of toLinks(edges).concat(...derived)) {
    end(link.from).links.push(link);
    end(link.to);
  }
  for (const [id, content] of [...textBlobs, ...blobsOf(publication)]) {
    add(id, 'Blob', content, () => ({ data: packBlob(content) }));
  }
  for (const entry of entries.values()) {
    if (!isWhole(entry, publication)) continue;
    // An end whose label changes is made anew, and so must the edges to it be.
    const links = entry.links.map((link) => linkText(link, end(link.to)));
    entry.sum += checksum(links.sort().join('\0'));
  }
  return entries;
}

export const isWhole = ({ id, label }: Entry, { only }: Publication): boolean =>
  !only || only.has(id) || label === 'Blob';

function* blobsOf({ ranks, meta, terms, code, source, recording }: Publication): Generator<Blob> {
  yield [RANKS, packRanks(ranks)];
  for (const [key, value] of meta) yield [blobId('meta', key), value];
  for (const [path, document] of terms) yield [blobId('terms', path), packTerms(document)];
  if (code) yield [blobId('outline'), JSON.stringify(code.outline)];
  for (const [path, bytes] of code?.facts ?? []) yield [blobId('facts', path), bytes];
  for (const [path, text] of source ?? []) yield [blobId('source', path), text];
  if (recording.tests.length === 0) return;
  const symbols = [...groupBy(recording.symbols, ({ symbol }) => symbol)];
  const digests = symbols.map(([id, versions]) => [id, versions.map(({ text }) => digestOf(text))]);
  yield [blobId('coverage', 'tests'), JSON.stringify(recording.tests)];
  yield [blobId('coverage', 'digests'), JSON.stringify(digests)];
  for (const [id, versions] of symbols) yield [blobId('covered', id), JSON.stringify(versions)];
}
