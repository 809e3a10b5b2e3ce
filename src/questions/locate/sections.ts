// Scores the symbols of a file by their own text.
import { symbolId } from '../../graph/ids.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { presence, type Shape } from '../../graph/text/bm25.ts';
import type { TermDocument } from '../../graph/text/document.ts';
import { FIELDS, type Term, wordTerms } from '../../graph/text/terms.ts';
import { addTo } from '../../platform/collections.ts';

/** The query's terms that a text holds, and for each of them how strongly, from 0 to 1. */
export interface Held {
  terms: Term[];
  presences: number[];
}

export interface Section {
  /** Of the symbol, or of the file for what lies outside all of its symbols. */
  id: string;
  /** In its own lines. */
  body: Held;
  name: Held;
  /** How much of its name the query has, from 0 to 1. */
  nameShare: number;
  /** How often it says `if`, `for` and the like. */
  branches: number;
}

const SHAPE: Shape = { saturation: 1.2, lengthPenalty: 0.6 };
/** In terms. A constant, so that a symbol's score does not depend on which other files were looked at. */
const USUAL_LENGTH = 100;
/** Below 1, so that rarity within a file has a say beside the weight that a term has everywhere. */
const OUTER_POWER = 0.75;
const NO_TERMS: TermDocument = { symbols: [], entries: Uint32Array.of(0) };
const BRANCH_TERMS = new Set(['if', 'elif', 'else', 'for', 'while', 'case'].flatMap(wordTerms));

/** Every section, the file's own first. It reads the entries directly, being the ranker's hottest loop. */
export function matchSections(path: string, document: TermDocument, asked: ReadonlyMap<Term, number>): Section[] {
  const { symbols, entries } = document;
  const sections: Section[] = [];
  for (let at = 0; at < entries.length; ) {
    const end = at + 1 + 2 * (entries[at] as number);
    const terms: Term[] = [];
    const counts: number[] = [];
    const nameTerms: Term[] = [];
    let length = 0;
    let nameLength = 0;
    let branches = 0;
    for (at++; at < end; at += 2) {
      const term = entries[at] as number;
      const count = entries[at + 1] as number;
      length += count;
      if ((term & 3) === FIELDS.name) {
        nameLength++;
        if (asked.has(term - FIELDS.name)) nameTerms.push(term - FIELDS.name);
      } else if (asked.has(term)) {
        terms.push(term);
        counts.push(count);
      } else if (BRANCH_TERMS.has(term)) branches += count;
    }
    sections.push({
      id: sections.length === 0 ? path : symbolId(path, symbols[sections.length - 1] as string),
      body: { terms, presences: counts.map((count) => presence(count, length / USUAL_LENGTH, SHAPE)) },
      name: { terms: nameTerms, presences: nameTerms.map(() => 1) },
      nameShare: nameTerms.length / (nameLength || 1),
      branches,
    });
  }
  return sections;
}

/** Gives the sections of any files, and reads each file's once. */
export function sectionReader(
  graph: GraphReader,
  asked: ReadonlyMap<Term, number>,
): (paths: readonly string[]) => Promise<Section[][]> {
  const read = new Map<string, Section[]>();
  return async (paths) => {
    const unread = paths.filter((path) => !read.has(path));
    const documents = await graph.termDocuments(unread);
    for (const path of unread) read.set(path, matchSections(path, documents.get(path) ?? NO_TERMS, asked));
    return paths.map((path) => read.get(path) ?? []);
  };
}

/** High when a name has the query's rare terms and little else. */
export function nameScore({ name, nameShare }: Section, weights: ReadonlyMap<Term, number>): number {
  return scoreOf(name, weights) * nameShare;
}

export function scoreOf({ terms, presences }: Held, weights: ReadonlyMap<Term, number>): number {
  return terms.reduce((sum, term, index) => sum + (weights.get(term) ?? 0) * (presences[index] as number), 0);
}

/** Scores with rarity taken among these texts too: a word that all of a file's functions have picks none of them. */
export function localScores(texts: readonly Held[], weights: ReadonlyMap<Term, number>): number[] {
  const holders = new Map<Term, number>();
  for (const { terms } of texts) for (const term of terms) addTo(holders, term, 1);
  const local = new Map<Term, number>();
  for (const [term, count] of holders) {
    local.set(term, (weights.get(term) ?? 0) ** OUTER_POWER * Math.log1p(texts.length / count));
  }
  return texts.map((text) => scoreOf(text, local));
}
