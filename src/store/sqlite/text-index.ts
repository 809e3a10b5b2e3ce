// An inverted index whose posting lists are cut into blocks of documents. A query reads a few rows for each term, and
// an edit rewrites one row for each term whose count changed. Nothing is marked as deleted or merged later, so an
// updated index holds the same counts as a fresh one.
import type { DatabaseSyncInstance, StatementSyncInstance } from '@photostructure/sqlite';
import type { GraphNode } from '../../graph/model.ts';
import { proseTerms, TEXT_KINDS, type TermDocument, type TextKind, totalCounts } from '../../graph/text/document.ts';
import type { PostingList, Postings, TextReader } from '../../graph/text/port.ts';
import { RESERVED_TERM, type Term } from '../../graph/text/terms.ts';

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

function postingKey(kind: number, term: Term, block: number): number {
  return (kind * 2 ** 31 + term) * BLOCKS + block;
}

function toBytes(numbers: Uint32Array): Uint8Array {
  return new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
}

function fromBytes(bytes: Uint8Array): Uint32Array {
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return new Uint32Array(aligned.buffer, aligned.byteOffset, aligned.byteLength / 4);
}

/** Prepares each statement when it is first used. */
function statements(db: DatabaseSyncInstance): (sql: string) => StatementSyncInstance {
  const prepared = new Map<string, StatementSyncInstance>();
  return (sql) => {
    if (!prepared.has(sql)) prepared.set(sql, db.prepare(sql));
    return prepared.get(sql) as StatementSyncInstance;
  };
}

export function textReader(db: DatabaseSyncInstance): TextReader {
  const sql = statements(db);

  function list(kind: number, term: Term): PostingList {
    const first = postingKey(kind, term, 0);
    const rows = sql('SELECT key, entries FROM text_postings WHERE key >= ? AND key < ?').all(first, first + BLOCKS);
    const size = rows.reduce((sum, row) => sum + row.entries.byteLength / 4, 0);
    const keys = new Uint32Array(size);
    const counts = new Uint32Array(size);
    let at = 0;
    for (const row of rows) {
      const base = (row.key - first) * SLOTS;
      const entries = fromBytes(row.entries);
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
        idOf: (key) =>
          sql('SELECT id FROM text_documents WHERE number = ?').get(kind * NUMBERS_PER_KIND + key)?.id ?? '',
      };
    },

    async termDocuments(paths) {
      const select = sql('SELECT symbols, entries FROM text_documents JOIN text_sections USING (number) WHERE id = ?');
      const documents = new Map<string, TermDocument>();
      for (const path of paths) {
        const row = select.get(path);
        if (row) documents.set(path, { symbols: JSON.parse(row.symbols), entries: fromBytes(row.entries) });
      }
      return documents;
    },
  };
}

/** The text index's part of one transaction. */
export class TextWriter {
  readonly #sql: (sql: string) => StatementSyncInstance;
  readonly #nextNumbers = new Map<number, number>();
  /** By kind and block, then by term: postings in the order given. A count of zero removes one. */
  readonly #pending = new Map<number, Map<Term, number[]>>();
  /** Blocks with no rows yet, which need not be read before they are written. */
  readonly #newBlocks = new Set<number>();
  #pendingCount = 0;

  constructor(db: DatabaseSyncInstance) {
    this.#sql = statements(db);
  }

  putTerms(path: string, document: TermDocument): void {
    this.#put('File', path, document);
  }

  /** Indexes those that are searched by their own text. */
  putNodes(nodes: readonly GraphNode[]): void {
    for (const node of nodes) {
      const kind = node.kind as TextKind;
      if (kind !== 'File' && TEXT_KINDS.includes(kind)) this.#put(kind, node.id, proseTerms(node));
    }
  }

  remove(ids: readonly string[]): void {
    for (const id of ids) {
      const number = this.#numberOf(id);
      if (number === undefined) continue;
      this.#post(number, this.#storedCounts(number), new Map());
      this.#sql('DELETE FROM text_documents WHERE number = ?').run(number);
      this.#sql('DELETE FROM text_sections WHERE number = ?').run(number);
    }
  }

  /** Must run before the transaction commits. */
  flush(): void {
    for (const [kindAndBlock, changes] of this.#pending) {
      const isNew = this.#newBlocks.delete(kindAndBlock);
      for (const term of Uint32Array.from(changes.keys()).sort()) {
        const key = postingKey(Math.floor(kindAndBlock / BLOCKS), term, kindAndBlock % BLOCKS);
        const postings = changes.get(term) as number[];
        const entries = isNew ? postings : this.#merged(key, postings);
        if (entries.length === 0) this.#sql('DELETE FROM text_postings WHERE key = ?').run(key);
        else this.#sql('REPLACE INTO text_postings VALUES (?, ?)').run(key, toBytes(new Uint32Array(entries)));
      }
    }
    this.#pending.clear();
    this.#pendingCount = 0;
  }

  #merged(key: number, postings: readonly number[]): number[] {
    const row = this.#sql('SELECT entries FROM text_postings WHERE key = ?').get(key);
    const bySlot = new Map<number, number>();
    for (const entry of row ? [...fromBytes(row.entries), ...postings] : postings) bySlot.set(entry % SLOTS, entry);
    return [...bySlot.values()].filter((entry) => entry >= SLOTS);
  }

  #put(kind: TextKind, id: string, { symbols, entries }: TermDocument): void {
    const known = this.#numberOf(id);
    const number = known ?? this.#add(TEXT_KINDS.indexOf(kind), id);
    this.#post(number, known === undefined ? new Map() : this.#storedCounts(number), countsWithLength(entries));
    this.#sql('REPLACE INTO text_sections VALUES (?, ?, ?)').run(number, JSON.stringify(symbols), toBytes(entries));
  }

  #numberOf(id: string): number | undefined {
    return this.#sql('SELECT number FROM text_documents WHERE id = ?').get(id)?.number;
  }

  #add(kind: number, id: string): number {
    const first = kind * NUMBERS_PER_KIND;
    const select = this.#sql('SELECT max(number) + 1 AS next FROM text_documents WHERE number >= ? AND number < ?');
    const number: number = this.#nextNumbers.get(kind) ?? select.get(first, first + NUMBERS_PER_KIND).next ?? first;
    this.#nextNumbers.set(kind, number + 1);
    if (number % SLOTS === 0 && !this.#pending.has(number / SLOTS)) this.#newBlocks.add(number / SLOTS);
    this.#sql('INSERT INTO text_documents VALUES (?, ?)').run(number, id);
    return number;
  }

  #storedCounts(number: number): Map<Term, number> {
    const { entries } = this.#sql('SELECT entries FROM text_sections WHERE number = ?').get(number);
    return countsWithLength(fromBytes(entries));
  }

  #post(number: number, before: Map<Term, number>, after: Map<Term, number>): void {
    const block = Math.floor(number / SLOTS);
    const changes = this.#pending.get(block) ?? new Map<Term, number[]>();
    this.#pending.set(block, changes);
    if (before.size > 0) this.#newBlocks.delete(block);
    for (const term of before.keys()) if (!after.has(term)) after.set(term, 0);
    after.forEach((count, term) => {
      if (before.get(term) === count) return;
      const posting = (Math.min(count, LARGEST_COUNT) << SLOT_BITS) | (number % SLOTS);
      if (!changes.get(term)?.push(posting)) changes.set(term, [posting]);
      this.#pendingCount++;
    });
    if (this.#pendingCount > MOST_PENDING) this.flush();
  }
}

function countsWithLength(entries: Uint32Array): Map<Term, number> {
  const { counts, length } = totalCounts(entries);
  return counts.set(LENGTH, Math.max(length, 1));
}
