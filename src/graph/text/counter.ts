// Counts the terms of texts. A build reads every character through this, so a known word costs one look-up by number.
import { type Field, inField, isWordPart, isWordStart, type Term, termsOfNewWord } from './terms.ts';

/** A term, and where its count stands in the section that last had it. */
interface Tally {
  term: Term;
  section: number;
  countAt: number;
}

const MOST_REMEMBERED = 200_000;
const FNV_PRIME = 0x01000193;
const START = 1;
const PART = 2;

const classOf = (character: string): number =>
  (isWordStart(character) ? START : 0) | (isWordPart(character) ? PART : 0);
const ASCII_CLASSES = Uint8Array.from({ length: 128 }, (_, code) => classOf(String.fromCharCode(code)));

const wordsByHash = new Map<number, { word: string; tallies: Tally[] }>();
const talliesByTerm = new Map<Term, Tally>();
let currentSection = 0;

function tallyOf(term: Term): Tally {
  let tally = talliesByTerm.get(term);
  if (!tally) {
    tally = { term, section: -1, countAt: 0 };
    talliesByTerm.set(term, tally);
  }
  return tally;
}

function learn(word: string, hash: number): Tally[] {
  const tallies: Tally[] = [];
  for (const term of termsOfNewWord(word)) tallies.push(tallyOf(term));
  // A long slice is a view that would keep its whole file alive, so a copy is kept.
  if (tallies.length > 0)
    wordsByHash.set(hash, { word: word.length > 12 ? Buffer.from(word).toString() : word, tallies });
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
  count(text: string, field: Field, from = 0, to = text.length): void {
    let start = -1;
    let hash = 0;
    for (let at = from; at <= to; at++) {
      const code = at < to ? text.charCodeAt(at) : 0;
      const kind = code < 128 ? (ASCII_CLASSES[code] as number) : classOf(text.charAt(at));
      if (start >= 0 && kind & PART) hash = Math.imul(hash ^ code, FNV_PRIME);
      else if (start >= 0) {
        if (at - start > 1) this.countWord(text.slice(start, at), hash >> 1, field);
        start = -1;
      } else if (kind & START) {
        start = at;
        hash = Math.imul(code, FNV_PRIME);
      }
    }
  }

  finish(): Uint32Array {
    return new Uint32Array(this.entries);
  }

  private countWord(word: string, hash: number, field: Field): void {
    const { entries } = this;
    const known = wordsByHash.get(hash);
    const tallies = known?.word === word ? known.tallies : learn(word, hash);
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
