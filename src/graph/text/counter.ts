// Counts the terms of texts. A build reads every character through this, so a known word costs one look-up by number.
import { codeUnits } from '../../platform/code-units.ts';
import { type Field, inField, isWordPart, isWordStart, type Term, termsOfNewWord } from './terms.ts';

/** A term, and where its count stands in the section that last had it. */
interface Tally {
  term: Term;
  section: number;
  countAt: number;
}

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

/** A word is known by two unrelated hashes of 31 bits: the key, and `check`. */
const wordsByHash = new Map<number, { check: number; tallies: Tally[] }>();
const talliesByTerm = new Map<Term, Tally>();
let currentSection = 0;

export const countedText = (text: string): CountedText => ({ text, units: codeUnits(text) });

function tallyOf(term: Term): Tally {
  let tally = talliesByTerm.get(term);
  if (!tally) {
    tally = { term, section: -1, countAt: 0 };
    talliesByTerm.set(term, tally);
  }
  return tally;
}

function learn(word: string, hash: number, check: number): Tally[] {
  const tallies: Tally[] = [];
  for (const term of termsOfNewWord(word)) tallies.push(tallyOf(term));
  wordsByHash.set(hash, { check, tallies });
  return tallies;
}

/** Writes `TermDocument.entries`, one section after another. Only one may be in use at a time. */
export class TermCounter {
  private readonly entries: number[] = [];
  private sizeAt = 0;

  startSection(): void {
    if (wordsByHash.size >= MOST_REMEMBERED) {
      wordsByHash.clear();
      talliesByTerm.clear();
    }
    currentSection++;
    this.sizeAt = this.entries.push(0) - 1;
  }

  /** Counts the same words that `words` finds. */
  count({ text, units }: CountedText, field: Field, from = 0, to = units.length): void {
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
          const known = wordsByHash.get(hash >> 1);
          const isKnown = known !== undefined && known.check === check >> 1;
          this.add(isKnown ? known.tallies : learn(text.slice(start, at), hash >> 1, check >> 1), field);
        }
        start = -1;
        hash = 0;
        check = 0;
      }
    }
  }

  finish(): Uint32Array {
    return new Uint32Array(this.entries);
  }

  private add(tallies: readonly Tally[], field: Field): void {
    const { entries } = this;
    for (let index = 0; index < tallies.length; index++) {
      let tally = tallies[index] as Tally;
      if (field !== 'body') tally = tallyOf(inField(tally.term, field));
      if (tally.section === currentSection) (entries[tally.countAt] as number)++;
      else {
        tally.section = currentSection;
        tally.countAt = entries.push(tally.term, 1) - 1;
        (entries[this.sizeAt] as number)++;
      }
    }
  }
}
