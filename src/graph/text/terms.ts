import { stemmer } from 'stemmer';

/**
 * A word's stem and the field that it stands in, hashed to 31 bits. Numbers cross threads and fill blobs without any
 * encoding, and two of 100,000 stems rarely collide. Stores keep them, so a change here needs a new index.
 */
export type Term = number;

export const FIELDS = { body: 0, name: 1, path: 2 } as const;
export type Field = keyof typeof FIELDS;

/** No word gives this term. */
export const RESERVED_TERM: Term = 3;

const WORD_START = /[A-Za-z_\u00c0-\u1fff\u3040-\ud7ff]/;
const WORD_PART = /[\w\u00c0-\u1fff\u3040-\ud7ff]/;
const WORD = new RegExp(`${WORD_START.source}${WORD_PART.source}+`, 'g');
// Scripts that are written without spaces give one part for each character.
const PART = /[A-Z]{2,}s(?![a-z])|[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|[\u00c0-\u1fff]+|[\u3040-\ud7ff]/g;
const ACCENT = /[\u0300-\u036f]/g;
const BEYOND_ASCII = /[\u0080-\uffff]/;
/** Anything longer is data, such as a hash or base64. */
const LONGEST_WORD = 80;
const MOST_REMEMBERED = 200_000;

const termsByWord = new Map<string, readonly Term[]>();
const termByPart = new Map<string, Term>();

export const isWordStart = (character: string): boolean => WORD_START.test(character);
export const isWordPart = (character: string): boolean => WORD_PART.test(character);

/** The identifiers and words of any text, in order. */
export function words(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** `parseHTTPHeader` gives `parse`, `http` and `header`. */
export function splitWord(word: string): string[] {
  const plain = BEYOND_ASCII.test(word) ? word.normalize('NFD').replace(ACCENT, '').normalize('NFC') : word;
  return (plain.match(PART) ?? []).map((part) => part.toLowerCase());
}

/** The body terms of one word: first the whole of it, then its parts if it has several. */
export function wordTerms(word: string): readonly Term[] {
  let terms = termsByWord.get(word);
  if (terms) return terms;
  if (termsByWord.size >= MOST_REMEMBERED) termsByWord.clear();
  terms = termsOfNewWord(word);
  // A match is a view that would keep its whole file alive, so the key is a copy.
  if (terms.length > 0) termsByWord.set(Buffer.from(word).toString(), terms);
  return terms;
}

/** `wordTerms` for a caller that remembers the result itself. */
export function termsOfNewWord(word: string): Term[] {
  if (word.length > LONGEST_WORD) return [];
  if (termByPart.size >= MOST_REMEMBERED) termByPart.clear();
  const parts = splitWord(word);
  // The whole is joined without separators, so that `link_check`, `LinkCheck` and `linkcheck` meet.
  if (parts.length > 1) parts.unshift(parts.join(''));
  return parts.filter((part) => part.length > 1 || part > '\u3040').map(partTerm);
}

export function inField(term: Term, field: Field): Term {
  return (term & ~3) | FIELDS[field];
}

function partTerm(part: string): Term {
  let term = termByPart.get(part);
  if (term === undefined) {
    term = hash(stemmer(part)) & 0x7ffffffc;
    termByPart.set(part, term);
  }
  return term;
}

/** FNV-1a, with the high bits folded in because the lowest two are given up. */
function hash(text: string): number {
  let state = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) state = Math.imul(state ^ text.charCodeAt(at), 0x01000193);
  return state ^ (state >>> 15);
}
