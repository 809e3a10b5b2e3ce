// Scores the symbols of a file by their own text.
import { symbolId } from '../../graph/ids.ts';
import { presence, type Shape } from '../../graph/text/bm25.ts';
import type { TermDocument } from '../../graph/text/document.ts';
import { FIELDS, type Term } from '../../graph/text/terms.ts';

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
}

const SHAPE: Shape = { saturation: 1.2, lengthPenalty: 0.6 };
/** A constant, so that a symbol's score does not depend on which other files were looked at. */
const USUAL_LENGTH = 100;

/** Every section, the file's own first. `weights` is by body term. This is the ranker's hottest loop. */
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
    let body = 0;
    for (const hit of hits) {
      const share = presence(entries[hit + 1] as number, length / USUAL_LENGTH, SHAPE);
      body += (weights.get(entries[hit] as number) as number) * share;
    }
    sections.push({
      id: sections.length === 0 ? path : symbolId(path, symbols[sections.length - 1] as string),
      body,
      name: nameHits && (nameWeight * nameHits) / nameTerms,
      length,
      terms: hits.map((hit) => entries[hit] as number),
    });
  }
  return sections;
}
