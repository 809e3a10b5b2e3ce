// Scores the symbols of a file by their own text.
import { symbolId } from '../../graph/ids.ts';
import { presence, type Shape } from '../../graph/text/bm25.ts';
import type { TermDocument } from '../../graph/text/document.ts';
import { FIELDS, type Term } from '../../graph/text/terms.ts';
import { addTo } from '../../platform/collections.ts';

export interface Section {
  /** Of the symbol, or of the file for what lies outside all of its symbols. */
  id: string;
  /** BM25 over its own lines. */
  body: number;
  /** The weight of the query's terms in its name, times the share of the name that they make up. */
  name: number;
  /** In terms. */
  length: number;
  /** The query's terms that its lines hold. */
  terms: Term[];
  /** For each of `terms`, how strongly, from 0 to 1. */
  presences: number[];
}

const SHAPE: Shape = { saturation: 1.2, lengthPenalty: 0.6 };
/** A constant, so that a symbol's score does not depend on which other files were looked at. */
const USUAL_LENGTH = 100;

/** Every section, the file's own first. `weights` is by body term. It reads the entries directly, being the hottest loop. */
export function matchSections(path: string, document: TermDocument, weights: ReadonlyMap<Term, number>): Section[] {
  const { symbols, entries } = document;
  const sections: Section[] = [];
  for (let at = 0; at < entries.length; ) {
    const end = at + 1 + 2 * (entries[at] as number);
    const hits: number[] = [];
    let length = 0;
    let nameTerms = 0;
    let nameHits = 0;
    let nameWeight = 0;
    for (at++; at < end; at += 2) {
      const term = entries[at] as number;
      length += entries[at + 1] as number;
      if ((term & 3) === FIELDS.name) {
        const weight = weights.get(term - FIELDS.name) ?? 0;
        nameTerms++;
        nameHits += Math.sign(weight);
        nameWeight += weight;
      } else if (weights.has(term)) hits.push(at);
    }
    const terms = hits.map((hit) => entries[hit] as number);
    const presences = hits.map((hit) => presence(entries[hit + 1] as number, length / USUAL_LENGTH, SHAPE));
    sections.push({
      id: sections.length === 0 ? path : symbolId(path, symbols[sections.length - 1] as string),
      body: terms.reduce((sum, term, index) => sum + (weights.get(term) as number) * (presences[index] as number), 0),
      name: nameHits && (nameWeight * nameHits) / nameTerms,
      length,
      terms,
      presences,
    });
  }
  return sections;
}

/** BM25 in which rarity is that among these sections: a word that all of a file's functions have picks none of them. */
export function localScores(sections: readonly Section[], weights: ReadonlyMap<Term, number>): number[] {
  const holders = new Map<Term, number>();
  for (const { terms } of sections) for (const term of terms) addTo(holders, term, 1);
  const value = (term: Term): number =>
    Math.sqrt(weights.get(term) ?? 0) * Math.log1p(sections.length / (holders.get(term) ?? 1));
  return sections.map(({ terms, presences }) =>
    terms.reduce((sum, term, index) => sum + value(term) * (presences[index] as number), 0),
  );
}
