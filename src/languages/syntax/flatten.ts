// Copies a tree out of tree-sitter's memory in one pass, as a call into WebAssembly for each node costs more than the
// parse. The layouts are those of `subtree.h` and `parser.h`. So the version of web-tree-sitter is pinned, and a test
// compares the copy with what its public interface shows.
import { UserError } from '../../platform/errors.ts';
import * as record from './tree.ts';

/** Extractors recurse, and the stack must last on any thread. */
export const MAX_DEPTH = 1000;

export const tooDeep = (): UserError => new UserError(`code is nested more than ${MAX_DEPTH} levels deep`);

/** Offsets in `TSLanguage`, in 32-bit words. */
const LANGUAGE = {
  symbols: 1,
  aliases: 2,
  fields: 8,
  aliasStride: 9,
  fieldSlices: 16,
  fieldEntries: 17,
  metadata: 18,
  aliasSequences: 21,
} as const;

/** Offsets in `SubtreeHeapData`, in 32-bit words. Its children lie just before it, two words each. */
const PADDING_BYTES = 1;
const PADDING_ROWS = 2;
const SIZE_BYTES = 4;
const SIZE_ROWS = 5;
const ERROR_COST = 8;
const CHILD_COUNT = 9;
const SYMBOL = 10;
const BITS = 11;
const DESCENDANTS = 14;
const PRODUCTION = 16;

const VISIBLE_BIT = 1;
const NAMED_BIT = 2;
const EXTRA_BIT = 4;
const INLINE_MISSING_BIT = 16;
const HEAP_MISSING_BIT = 512;
const ERROR_SYMBOL = 0xffff;

/** Reads the trees of one grammar. */
export class Flattener {
  /** What `ERROR` is numbered in the copy: one past the grammar's own symbols. */
  readonly errorSymbol: number;
  private readonly language: Record<keyof typeof LANGUAGE, number>;
  private words = new Int32Array();
  private halves = new Uint16Array();
  private bytes = new Uint8Array();
  private records = new Int32Array();
  private size = 0;
  /** The end of the last leaf, in bytes of UTF-16 and in lines. */
  private byte = 0;
  private line = 0;
  private previous = record.NO_NODE;

  constructor(
    private readonly memory: { buffer: ArrayBuffer },
    languageAddress: number,
  ) {
    const words = new Int32Array(memory.buffer, languageAddress);
    const entries = Object.entries(LANGUAGE).map(([name, offset]) => [name, words[offset]]);
    this.language = Object.fromEntries(entries);
    this.language.aliasStride &= 0xffff;
    this.errorSymbol = this.language.symbols + this.language.aliases;
  }

  flatten(treeAddress: number): Int32Array {
    // Memory that grows gets a new buffer.
    this.words = new Int32Array(this.memory.buffer);
    this.halves = new Uint16Array(this.memory.buffer);
    this.bytes = new Uint8Array(this.memory.buffer);
    const root = this.word(treeAddress >> 2) >> 2;
    const descendants = this.word(root + CHILD_COUNT) > 0 ? this.word(root + DESCENDANTS) : 0;
    this.records = new Int32Array((descendants + 1) * record.RECORD_SIZE);
    this.size = 0;
    this.byte = 0;
    this.line = 1;
    this.previous = record.NO_NODE;
    this.copy(treeAddress >> 2, 0, 0, record.NO_NODE, 0);
    return this.records;
  }

  /** Copies the subtree in `slot`. A hidden rule leaves only its children, which take its field. */
  private copy(slot: number, alias: number, field: number, parent: number, depth: number): void {
    const head = this.word(slot);
    if (head & 1) {
      this.copyInline(head, this.word(slot + 1), alias, field, parent);
      return;
    }
    if (depth > MAX_DEPTH) throw tooDeep();
    const data = head >> 2;
    const bits = this.word(data + BITS);
    const start = this.byte + this.word(data + PADDING_BYTES);
    const line = this.line + this.word(data + PADDING_ROWS);
    const shown = alias !== 0 || (bits & VISIBLE_BIT) !== 0;
    const at = shown ? this.open(this.word(data + SYMBOL) & 0xffff, bits, alias, field, parent, start, line) : parent;
    if (this.word(data + CHILD_COUNT) > 0) this.copyChildren(data, shown ? 0 : field, at, depth + 1);
    this.byte = start + this.word(data + SIZE_BYTES);
    this.line = line + this.word(data + SIZE_ROWS);
    if (shown) this.close(at, this.word(data + ERROR_COST) > 0 || (bits & HEAP_MISSING_BIT) !== 0);
  }

  /** A short token on one line is packed into its slot. */
  private copyInline(head: number, sizes: number, alias: number, field: number, parent: number): void {
    const bits = head >> 1;
    const start = this.byte + ((sizes >> 16) & 0xff);
    this.line += (sizes >> 8) & 0xf;
    this.byte = start + (sizes >>> 24);
    if (alias === 0 && !(bits & VISIBLE_BIT)) return;
    const at = this.open((head >> 8) & 0xff, bits, alias, field, parent, start, this.line);
    this.close(at, (bits & INLINE_MISSING_BIT) !== 0);
  }

  private copyChildren(data: number, outerField: number, parent: number, depth: number): void {
    const production = this.word(data + PRODUCTION) >>> 16;
    const aliases = (this.language.aliasSequences >> 1) + production * this.language.aliasStride;
    let position = 0;
    for (let slot = data - 2 * this.word(data + CHILD_COUNT); slot < data; slot += 2) {
      const head = this.word(slot);
      if ((head & 1 ? head >> 1 : this.word((head >> 2) + BITS)) & EXTRA_BIT) {
        this.copy(slot, 0, 0, parent, depth);
      } else if (production === 0) {
        this.copy(slot, 0, outerField, parent, depth);
      } else {
        const alias = this.halves[aliases + position] as number;
        this.copy(slot, alias, this.fieldAt(production, position) || outerField, parent, depth);
        position++;
      }
    }
  }

  /** An entry holds a field's id, a child's position, and whether the field lies further down. */
  private fieldAt(production: number, position: number): number {
    if (this.language.fields === 0) return 0;
    const slice = (this.language.fieldSlices >> 1) + 2 * production;
    let entry = (this.language.fieldEntries >> 1) + 2 * (this.halves[slice] as number);
    for (let left = this.halves[slice + 1] as number; left > 0; left--, entry += 2) {
      if (this.halves[entry + 1] === position) return this.halves[entry] as number;
    }
    return 0;
  }

  private open(
    symbol: number,
    bits: number,
    alias: number,
    field: number,
    parent: number,
    start: number,
    line: number,
  ): number {
    const { records, size: at } = this;
    const isError = symbol === ERROR_SYMBOL;
    const named = alias ? this.bytes[this.language.metadata + 3 * alias + 1] : bits & NAMED_BIT;
    records[at + record.SYMBOL] = alias || (isError ? this.errorSymbol : symbol);
    records[at + record.FIELD] = field;
    records[at + record.START] = start >> 1;
    records[at + record.LINE] = line;
    records[at + record.PARENT] = parent;
    records[at + record.PREVIOUS] = this.previous;
    records[at + record.FLAGS] = (named ? record.NAMED : 0) | (bits & EXTRA_BIT && !isError ? record.COMMENT : 0);
    this.size += record.RECORD_SIZE;
    this.previous = record.NO_NODE;
    return at;
  }

  private close(at: number, hasError: boolean): void {
    const { records } = this;
    records[at + record.END] = this.byte >> 1;
    records[at + record.END_LINE] = this.line;
    records[at + record.AFTER] = this.size;
    if (hasError) records[at + record.FLAGS] = (records[at + record.FLAGS] as number) | record.HAS_ERROR;
    this.previous = at;
  }

  private word(index: number): number {
    return this.words[index] as number;
  }
}
