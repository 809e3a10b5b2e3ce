// The text index as blobs. Documents keep their numbers from push to push and terms are spread over buckets, so that a
// change rewrites only the few blobs that it touches, and a query reads one for each term.
import type { TermDocument, TextKind } from '../../graph/text/document.ts';
import type { PostingList, Postings } from '../../graph/text/port.ts';
import type { Term } from '../../graph/text/terms.ts';
import { fromBytes, toBytes } from '../bytes.ts';
import { blobId, type Pushed } from './layout.ts';

/** All the text of one kind of node, under the keys of the store that it comes from. */
export interface TextIndex {
  documents: Map<number, Document>;
  /** How many postings there are. */
  size: number;
  /** Ascending. */
  terms: Term[];
  /** Where it is known: the only terms whose lists may differ from the server's. */
  changed?: Term[];
  listsOf(terms: Term[]): Promise<PostingList[]>;
}

type Document = [id: string, length: number];
export type Spread = NonNullable<Pushed['text'][TextKind]>;
export type Blob = [id: string, content: string | Uint8Array];

const PAGE = 1024;
const POSTINGS_IN_BUCKET = 1024;

export const bucketId = (kind: TextKind, term: Term, { buckets }: Spread): string =>
  blobId('postings', kind, term % buckets);

export const pageIds = (kind: TextKind, spread: Spread | undefined): string[] =>
  Array.from({ length: spread?.pages ?? 0 }, (_, page) => blobId('documents', kind, page));

/** By number. A number that is free has null. */
export type DocumentTable = (Document | null)[];

export function documentTable(pages: readonly (Buffer | undefined)[]): DocumentTable {
  return pages.flatMap((page) => JSON.parse(page?.toString() ?? '[]'));
}

/** `kept` are the ids of the blobs that the server has as they should be, and that were not made. */
export async function textBlobs(
  kind: TextKind,
  { documents, size, terms, changed, listsOf }: TextIndex,
  before: { table: DocumentTable; spread?: Spread },
): Promise<{ blobs: Blob[]; kept: string[]; spread: Spread }> {
  const { table, numbers } = renumbered(documents, before.table);
  const spread = { buckets: bucketCount(size, before.spread?.buckets), pages: Math.ceil(table.length / PAGE) };
  const all = Array.from({ length: spread.buckets }, (_, bucket) => bucket);
  const stale = new Set(
    changed && spread.buckets === before.spread?.buckets ? changed.map((term) => term % spread.buckets) : all,
  );
  const wanted = terms.filter((term) => stale.has(term % spread.buckets));
  const buckets = new Map<string, number[]>();
  for (const [at, list] of (await listsOf(wanted)).entries()) {
    const term = wanted[at] as Term;
    const id = bucketId(kind, term, spread);
    buckets.set(id, appendList(buckets.get(id) ?? [], term, list, numbers));
  }
  const pages = pageIds(kind, spread).map(
    (id, at): Blob => [id, JSON.stringify(table.slice(at * PAGE, (at + 1) * PAGE))],
  );
  const kept = all.flatMap((bucket) => (stale.has(bucket) ? [] : bucketId(kind, bucket, spread)));
  return {
    spread,
    kept,
    blobs: [...pages, ...[...buckets].map(([id, all]): Blob => [id, toBytes(Uint32Array.from(all))])],
  };
}

function renumbered(
  documents: TextIndex['documents'],
  before: DocumentTable,
): { table: DocumentTable; numbers: number[] } {
  const known = new Map(before.map((document, number) => [document?.[0], number]));
  const table: DocumentTable = before.map(() => null);
  const numbers: number[] = [];
  for (const [key, document] of documents) {
    const number = known.get(document[0]);
    if (number === undefined) continue;
    table[number] = document;
    numbers[key] = number;
  }
  let free = 0;
  for (const [key, document] of documents) {
    if (known.has(document[0])) continue;
    while (table[free]) free++;
    table[free] = document;
    numbers[key] = free;
  }
  return { table, numbers };
}

/** A new count moves every term, so the old one stays until it is far off. */
function bucketCount(postings: number, before = 0): number {
  const ideal = Math.ceil((postings + 1) / POSTINGS_IN_BUCKET);
  return before > ideal / 4 && before < ideal * 4 ? before : ideal;
}

/** More than any count that the index keeps. */
const COUNTS = 2 ** 21;

/** A list is its term, its size, and for each document the gap to its number and the count. */
function appendList(bucket: number[], term: Term, { keys, counts }: PostingList, numbers: readonly number[]): number[] {
  const sorted = Array.from(keys, (key, at) => (numbers[key] as number) * COUNTS + (counts[at] as number));
  bucket.push(term, sorted.length);
  let previous = 0;
  for (const posting of sorted.sort((a, b) => a - b)) {
    const number = Math.floor(posting / COUNTS);
    bucket.push(number - previous, posting % COUNTS);
    previous = number;
  }
  return bucket;
}

export function listIn(bucket: Buffer | undefined, term: Term): PostingList {
  const all = fromBytes(bucket ?? Buffer.alloc(0));
  let at = 0;
  while (at < all.length && all[at] !== term) at += 2 + 2 * (all[at + 1] as number);
  const size = all[at + 1] ?? 0;
  const list = { keys: new Uint32Array(size), counts: new Uint32Array(size) };
  for (let index = 0, number = 0; index < size; index++) {
    number += all[at + 2 + 2 * index] as number;
    list.keys[index] = number;
    list.counts[index] = all[at + 3 + 2 * index] as number;
  }
  return list;
}

export function withoutLists(table: DocumentTable): Omit<Postings, 'lists'> {
  const lengths = Uint32Array.from(table, (document) => document?.[1] ?? 0);
  let numbers: Map<string | undefined, number> | undefined;
  return {
    documents: table.filter(Boolean).length,
    totalLength: lengths.reduce((sum, length) => sum + length, 0),
    lengths,
    idOf: (key) => table[key]?.[0] ?? '',
    keyOf(id) {
      numbers ??= new Map(table.map((document, number) => [document?.[0], number]));
      return numbers.get(id);
    },
  };
}

export function packTerms({ symbols, entries }: TermDocument): Uint8Array {
  return Buffer.concat([Buffer.from(`${JSON.stringify(symbols)}\n`), toBytes(entries)]);
}

export function unpackTerms(bytes: Buffer): TermDocument {
  const end = bytes.indexOf('\n');
  return { symbols: JSON.parse(bytes.toString('utf8', 0, end)), entries: fromBytes(bytes.subarray(end + 1)) };
}
