// An inverted index whose posting lists are cut into blocks of documents. A query reads a few rows for each term, and
// an edit rewrites one row for each term whose count changed. Nothing is marked as deleted or merged later, so an
// updated index holds the same counts as a fresh one.
import type { GraphNode } from '../../graph/model.ts';
import {
  eachTerm,
  proseTerms,
  TEXT_KINDS,
  type TermDocument,
  type TextKind,
  totalCounts,
} from '../../graph/text/document.ts';
import type { PostingList, Postings, TextReader } from '../../graph/text/port.ts';
import { RESERVED_TERM, type Term } from '../../graph/text/terms.ts';
import { fromBytes, toBytes } from '../bytes.ts';
import type { Connection } from '../database.ts';
import { Pending } from './pending.ts';
import { PostingLog } from './posting-log.ts';

export const TEXT_SCHEMA = `
CREATE TABLE text_documents (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE);
CREATE TABLE text_sections (number INTEGER PRIMARY KEY, symbols TEXT NOT NULL, entries BLOB NOT NULL);
CREATE TABLE text_postings (key INTEGER PRIMARY KEY, entries BLOB NOT NULL);
`;

// A document's number is its kind, its block and its slot. A posting is a count above a slot, in 32 bits.
const SLOT_BITS = 11;
const SLOTS = 2 ** SLOT_BITS;
const BLOCKS = 2 ** 16;
const NUMBERS_PER_KIND = SLOTS * BLOCKS;
const LARGEST_COUNT = 2 ** (31 - SLOT_BITS) - 1;
/** Every document has this term, with its length as the count. */
const LENGTH = RESERVED_TERM;
/** Bounds the memory of a large build. */
const MOST_PENDING = 1_000_000;
const SLAB_NUMBERS = 2 ** 14;

function postingKey(kind: number, term: Term, block: number): number {
  return (kind * 2 ** 31 + term) * BLOCKS + block;
}

function storedNumber(connection: Connection, id: string): number | undefined {
  return connection.value<number>('SELECT number FROM text_documents WHERE id = ?', id);
}

/** Every term that a document of this kind has, in ascending order. */
export function allTerms(connection: Connection, kind: TextKind): Term[] {
  const first = postingKey(TEXT_KINDS.indexOf(kind), 0, 0);
  const sql = `SELECT json_group_array(DISTINCT (key - CAST(?1 AS INTEGER)) / ${BLOCKS}) FROM text_postings WHERE key >= ?1 AND key < ?2`;
  const terms: Term[] = JSON.parse(connection.value<string>(sql, first, first + postingKey(1, 0, 0)) ?? '[]');
  return terms.filter((term) => term !== LENGTH);
}

/** The terms of this kind among those that rows with these keys are for. */
export function termsOfRows(kind: TextKind, keys: readonly number[]): Term[] {
  const first = postingKey(TEXT_KINDS.indexOf(kind), 0, 0);
  const own = keys.filter((key) => key >= first && key < first + postingKey(1, 0, 0));
  return own.map((key) => Math.floor((key - first) / BLOCKS));
}

/** With those that hold the documents' lengths. */
export function countPostings(connection: Connection, kind: TextKind): number {
  const first = postingKey(TEXT_KINDS.indexOf(kind), 0, 0);
  const sql = 'SELECT sum(length(entries)) / 4 FROM text_postings WHERE key >= ? AND key < ?';
  return connection.value<number>(sql, first, first + postingKey(1, 0, 0)) ?? 0;
}

/** In the order of their keys. */
export function allDocuments(connection: Connection, kind: TextKind): [key: number, id: string][] {
  const first = TEXT_KINDS.indexOf(kind) * NUMBERS_PER_KIND;
  const sql = `SELECT json_group_array(json_array(number - CAST(?1 AS INTEGER), id)) FROM text_documents
    WHERE number >= ?1 AND number < ?2`;
  return JSON.parse(connection.value<string>(sql, first, first + NUMBERS_PER_KIND) ?? '[]');
}

export function textReader(connection: Connection): TextReader {
  function list(kind: number, term: Term): PostingList {
    const first = postingKey(kind, term, 0);
    const sql = 'SELECT key, entries FROM text_postings WHERE key >= ? AND key < ?';
    const rows = connection.rows<[number, Uint8Array]>(sql, first, first + BLOCKS);
    const size = rows.reduce((sum, [, bytes]) => sum + bytes.byteLength / 4, 0);
    const keys = new Uint32Array(size);
    const counts = new Uint32Array(size);
    let at = 0;
    for (const [key, bytes] of rows) {
      const base = (key - first) * SLOTS;
      const entries = fromBytes(bytes);
      for (let index = 0; index < entries.length; index++, at++) {
        const entry = entries[index] as number;
        keys[at] = base + (entry & (SLOTS - 1));
        counts[at] = entry >>> SLOT_BITS;
      }
    }
    return { keys, counts };
  }

  return {
    async postings(kindName, terms): Promise<Postings> {
      const kind = TEXT_KINDS.indexOf(kindName);
      const { keys, counts } = list(kind, LENGTH);
      const lengths = new Uint32Array(keys.length ? ((keys[keys.length - 1] as number) | (SLOTS - 1)) + 1 : 0);
      let totalLength = 0;
      for (let at = 0; at < keys.length; at++) {
        lengths[keys[at] as number] = counts[at] as number;
        totalLength += counts[at] as number;
      }
      return {
        documents: keys.length,
        totalLength,
        lengths,
        lists: keys.length ? terms.map((term) => list(kind, term)) : terms.map(() => ({ keys, counts })),
        keyOf(id) {
          const number = storedNumber(connection, id);
          return number === undefined ? undefined : number - kind * NUMBERS_PER_KIND;
        },
        idOf: (key) =>
          connection.value<string>('SELECT id FROM text_documents WHERE number = ?', kind * NUMBERS_PER_KIND + key) ??
          '',
      };
    },

    async termDocuments(paths) {
      const sql = 'SELECT symbols, entries FROM text_documents JOIN text_sections USING (number) WHERE id = ?';
      const documents = new Map<string, TermDocument>();
      for (const path of paths) {
        const [row] = connection.rows<[string, Uint8Array]>(sql, path);
        if (row) documents.set(path, { symbols: JSON.parse(row[0]), entries: fromBytes(row[1]) });
      }
      return documents;
    },
  };
}

/** Hands out pieces of a large buffer, since a buffer for each short list costs more than storing the list. */
class Slab {
  private numbers = new Uint32Array();
  private used = 0;

  bytesOf(list: readonly number[]): Uint8Array {
    if (this.used + list.length > this.numbers.length) {
      this.numbers = new Uint32Array(Math.max(list.length, SLAB_NUMBERS));
      this.used = 0;
    }
    this.numbers.set(list, this.used);
    this.used += list.length;
    return new Uint8Array(this.numbers.buffer, 4 * (this.used - list.length), 4 * list.length);
  }
}

/** The text index's part of one transaction. */
export class TextWriter {
  private readonly connection: Connection;
  private readonly rows: Record<'documents' | 'sections' | 'postings', Pending>;
  /** For each kind that was written to: whether it had no documents before, and the number for its next one. */
  private readonly kinds = new Map<number, { wasEmpty: boolean; next: number }>();
  /** The numbers given out in this transaction, whose rows may not be written yet. */
  private readonly added = new Map<string, number>();
  /** By kind and block. A count of zero removes a posting. */
  private readonly changes = new Map<number, PostingLog>();
  /** Blocks that have no rows and have only been added to, so that there is nothing to merge. */
  private readonly newBlocks = new Set<number>();
  private readonly slab = new Slab();
  private changeCount = 0;

  constructor(connection: Connection) {
    this.connection = connection;
    this.rows = {
      documents: new Pending(connection, 'text_documents', 2),
      sections: new Pending(connection, 'text_sections', 3),
      postings: new Pending(connection, 'text_postings', 2),
    };
  }

  putTerms(path: string, document: TermDocument): void {
    this.put(TEXT_KINDS.indexOf('File'), path, document);
  }

  /** Indexes those that are searched by their own text. A merge only repeats its pull request. */
  putNodes(nodes: readonly GraphNode[]): void {
    for (const node of nodes) {
      const kind = TEXT_KINDS.indexOf(node.kind as TextKind);
      if (kind >= 0 && node.kind !== 'File' && !node.props?.merge) this.put(kind, node.id, proseTerms(node));
    }
  }

  remove(ids: readonly string[]): void {
    for (const id of ids) {
      const number = this.added.get(id) ?? storedNumber(this.connection, id);
      if (number === undefined) continue;
      this.post(number, this.storedCounts(number), new Map());
      this.added.delete(id);
      this.connection.run('DELETE FROM text_documents WHERE number = ?', number);
      this.connection.run('DELETE FROM text_sections WHERE number = ?', number);
    }
  }

  flush(): void {
    for (const [kindAndBlock, log] of this.changes) {
      const isNew = this.newBlocks.delete(kindAndBlock);
      for (const term of log.terms()) {
        const key = postingKey(Math.floor(kindAndBlock / BLOCKS), term, kindAndBlock % BLOCKS);
        const postings = log.postingsOf(term);
        const entries = isNew ? postings : this.merged(key, postings);
        if (entries.length === 0) this.connection.run('DELETE FROM text_postings WHERE key = ?', key);
        else this.rows.postings.values.push(key, this.slab.bytesOf(entries));
        this.rows.postings.flushIfFull();
      }
    }
    for (const rows of Object.values(this.rows)) rows.flush();
    this.changes.clear();
    this.changeCount = 0;
  }

  private merged(key: number, postings: readonly number[]): number[] {
    const bySlot = new Map(postings.map((entry) => [entry % SLOTS, entry]));
    const entries = [...bySlot.values()].filter((entry) => entry >= SLOTS);
    const stored = this.connection.value<Uint8Array>('SELECT entries FROM text_postings WHERE key = ?', key);
    for (const entry of stored ? fromBytes(stored) : []) if (!bySlot.has(entry % SLOTS)) entries.push(entry);
    return entries;
  }

  private put(kind: number, id: string, { symbols, entries }: TermDocument): void {
    const state = this.stateOf(kind);
    let number = this.added.get(id) ?? (state.wasEmpty ? undefined : storedNumber(this.connection, id));
    const before = number === undefined ? undefined : this.storedCounts(number);
    if (number === undefined) {
      number = state.next++;
      this.added.set(id, number);
      this.rows.documents.values.push(number, id);
      if (number % SLOTS === 0 && !this.changes.has(number / SLOTS)) this.newBlocks.add(number / SLOTS);
    }
    this.rows.sections.values.push(number, JSON.stringify(symbols), toBytes(entries));
    this.rows.documents.flushIfFull();
    this.rows.sections.flushIfFull();
    if (before) this.post(number, before, countsWithLength(entries));
    else this.postNew(number, entries);
  }

  private stateOf(kind: number): { wasEmpty: boolean; next: number } {
    let state = this.kinds.get(kind);
    if (!state) {
      const first = kind * NUMBERS_PER_KIND;
      const sql = 'SELECT max(number) FROM text_documents WHERE number >= ? AND number < ?';
      const last = this.connection.value<number>(sql, first, first + NUMBERS_PER_KIND);
      state = { wasEmpty: last === undefined, next: last === undefined ? first : last + 1 };
      this.kinds.set(kind, state);
    }
    return state;
  }

  private storedCounts(number: number): Map<Term, number> {
    this.rows.documents.flush();
    this.rows.sections.flush();
    const bytes = this.connection.value<Uint8Array>('SELECT entries FROM text_sections WHERE number = ?', number);
    return countsWithLength(fromBytes(bytes as Uint8Array));
  }

  private changesOf(number: number): PostingLog {
    if (this.changeCount > MOST_PENDING) this.flush();
    const block = Math.floor(number / SLOTS);
    const log = this.changes.get(block) ?? new PostingLog();
    this.changes.set(block, log);
    return log;
  }

  private post(number: number, before: Map<Term, number>, after: Map<Term, number>): void {
    const log = this.changesOf(number);
    this.newBlocks.delete(Math.floor(number / SLOTS));
    for (const term of before.keys()) if (!after.has(term)) after.set(term, 0);
    after.forEach((count, term) => {
      if (before.get(term) !== count) this.append(log, term, postingOf(count, number % SLOTS));
    });
  }

  /** No earlier posting has a new document's slot, so its sections can be summed in the lists themselves. */
  private postNew(number: number, entries: Uint32Array): void {
    const log = this.changesOf(number);
    const slot = number % SLOTS;
    let length = 0;
    eachTerm(entries, (term, count) => {
      length += count;
      const last = log.last(term);
      if (last !== 0 && (last & (SLOTS - 1)) === slot)
        log.replaceLast(term, postingOf((last >> SLOT_BITS) + count, slot));
      else this.append(log, term, postingOf(count, slot));
    });
    this.append(log, LENGTH, postingOf(Math.max(length, 1), slot));
  }

  private append(log: PostingLog, term: Term, posting: number): void {
    log.add(term, posting);
    this.changeCount++;
  }
}

function postingOf(count: number, slot: number): number {
  return (Math.min(count, LARGEST_COUNT) << SLOT_BITS) | slot;
}

function countsWithLength(entries: Uint32Array): Map<Term, number> {
  const { counts, length } = totalCounts(entries);
  return counts.set(LENGTH, Math.max(length, 1));
}
