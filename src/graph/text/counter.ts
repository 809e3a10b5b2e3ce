// Counts the terms of texts. A build reads every character through this, so a known word costs one look-up by number.
import { codeUnits } from '../../platform/code-units.ts';
import { IntList, IntMap } from '../../platform/ints.ts';
import { type Field, inField, isWordPart, isWordStart, type Term, termsOfNewWord } from './terms.ts';

export interface CountedText {
  text: string;
  units: Uint16Array;
}

const MOST_REMEMBERED = 200_000;
const START = 1;
const PART = 2;

const classOf = (code: number): number =>
  (isWordStart(String.fromCharCode(code)) ? START : 0) | (isWordPart(String.fromCharCode(code)) ? PART : 0);
const ASCII_CLASSES = Uint8Array.from({ length: 128 }, (_, code) => classOf(code));

/** A tally is a term, the section that last had it, and where its count stands there. */
const SECTION = 1;
const COUNT_AT = 2;
const TALLY_SIZE = 3;

/** What has been learnt of words so far. Its maps give places in `records`. */
class Vocabulary {
  /** Tallies, and words. A word is a second hash to check it by, its number of terms, and the places of their tallies. */
  readonly records = new IntList(2 ** 15);
  readonly wordsByHash = new IntMap(4000);
  private readonly talliesByTerm = new IntMap(4000);

  constructor() {
    this.records.push(0);
  }

  tallyOf(term: Term): number {
    let tally = this.talliesByTerm.get(term);
    if (tally === 0) {
      tally = this.records.extend(TALLY_SIZE);
      this.records.items[tally] = term;
      this.talliesByTerm.set(term, tally);
    }
    return tally;
  }

  learn(word: string, hash: number, check: number): number {
    const tallies = termsOfNewWord(word).map((term) => this.tallyOf(term));
    const place = this.records.length;
    this.records.push(check);
    this.records.push(tallies.length);
    for (const tally of tallies) this.records.push(tally);
    this.wordsByHash.set(hash, place);
    return place;
  }
}

let shared: Vocabulary | undefined;
let sections = 0;

export const countedText = (text: string): CountedText => ({ text, units: codeUnits(text) });

/** Writes `TermDocument.entries`, one section after another. Only one may be in use at a time. */
export class TermCounter {
  private readonly entries = new IntList(1024);
  private readonly vocabulary: Vocabulary;
  private section = 0;
  private sizeAt = 0;

  constructor() {
    if (!shared || shared.wordsByHash.size >= MOST_REMEMBERED) shared = new Vocabulary();
    this.vocabulary = shared;
  }

  startSection(): void {
    this.section = ++sections;
    this.sizeAt = this.entries.extend(1);
  }

  /** Counts the same words that `words` finds. */
  count({ text, units }: CountedText, field: Field, from = 0, to = units.length): void {
    const { vocabulary } = this;
    let start = -1;
    let hash = 0;
    let check = 0;
    for (let at = from; at <= to; at++) {
      const code = at < to ? (units[at] as number) : 0;
      const kind = code < 128 ? (ASCII_CLASSES[code] as number) : classOf(code);
      if (kind & (start < 0 ? START : PART)) {
        if (start < 0) start = at;
        hash = Math.imul(hash ^ code, 0x01000193);
        check = Math.imul((check >>> 15) ^ (check + code), 0x2c1b3c6d);
      } else if (start >= 0) {
        if (at - start > 1) {
          const known = vocabulary.wordsByHash.get(hash >> 1);
          const isKnown = known !== 0 && vocabulary.records.items[known] === check >> 1;
          this.add(isKnown ? known : vocabulary.learn(text.slice(start, at), hash >> 1, check >> 1), field);
        }
        start = -1;
        hash = 0;
        check = 0;
      }
    }
  }

  finish(): Uint32Array {
    return new Uint32Array(this.entries.toArray().buffer);
  }

  private add(word: number, field: Field): void {
    const { entries, vocabulary } = this;
    const { records } = vocabulary;
    for (let at = word + 2, end = at + (records.items[word + 1] as number); at < end; at++) {
      let tally = records.items[at] as number;
      if (field !== 'body') tally = vocabulary.tallyOf(inField(records.items[tally] as Term, field));
      const { items } = records;
      if (items[tally + SECTION] !== this.section) {
        items[tally + SECTION] = this.section;
        entries.push(items[tally] as Term);
        items[tally + COUNT_AT] = entries.extend(1);
        (entries.items[this.sizeAt] as number)++;
      }
      (entries.items[items[tally + COUNT_AT] as number] as number)++;
    }
  }
}
