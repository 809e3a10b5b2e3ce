import type { TermDocument, TextKind } from './document.ts';
import type { Term } from './terms.ts';

/** The documents that hold one term, in any order. A key stands for a document within one `Postings` only. */
export interface PostingList {
  keys: Uint32Array;
  /** How often the term occurs in each, over all of its sections. */
  counts: Uint32Array;
}

export interface Postings {
  /** How many documents of this kind there are, matching or not. */
  documents: number;
  /** The sum of their lengths. */
  totalLength: number;
  /** By key: the sum of the document's counts, as `totalCounts` gives it. Keys are small whole numbers. */
  lengths: Uint32Array;
  /** One for each term asked, in that order. */
  lists: PostingList[];
  /** The id of the node behind a key. */
  idOf(key: number): string;
  /** The reverse. It may be undefined for a document that has none of the terms. */
  keyOf(id: string): number | undefined;
}

/** A store only counts. Shared code turns counts into scores, so that all stores rank alike. */
export interface TextReader {
  postings(kind: TextKind, terms: readonly Term[]): Promise<Postings>;
  /** What `putTerms` was given for these files, leaving out those that it was not. */
  termDocuments(paths: readonly string[]): Promise<Map<string, TermDocument>>;
}
