// Gathers everything that a text says about where to look.
import { rarity } from '../../graph/text/bm25.ts';
import { type Term, words, wordTerms } from '../../graph/text/terms.ts';
import { sumOf } from '../../platform/collections.ts';
import type { Context } from '../question.ts';
import { type FileText, matchFiles } from './file-text.ts';
import { type Named, namedSymbols } from './named.ts';
import { type Pointer, pointersIn } from './pointers.ts';
import { citedChanges, type Precedent, similarChanges } from './precedents.ts';
import { parseQuery, type Query } from './query.ts';
import { type Section, sectionReader } from './sections.ts';

export interface Clues {
  query: Query;
  text: FileText;
  named: Named[];
  pointers: Pointer[];
  /** By path. */
  similar: Map<string, Precedent>;
  cited: Map<string, Precedent>;
  sessions: ReadonlyMap<string, number>;
  /** 1 when the text is nothing but names and paths that exist, and falling quickly with each other word. */
  directness: number;
  /** From near 0 for a term in every file, to 1 for a term in one file or none. */
  rarityOf(term: Term): number;
  sectionsOf(paths: readonly string[]): Promise<Section[][]>;
}

export async function cluesIn({ graph, sessions }: Context, written: string): Promise<Clues> {
  const query = parseQuery(written);
  const [text, named, pointers, similar, cited, edited] = await Promise.all([
    matchFiles(graph, query.terms, ['body', 'path']),
    namedSymbols(graph, query.mentions),
    pointersIn(graph, query.lines),
    similarChanges(graph, query.terms),
    citedChanges(graph, query.lines),
    sessions?.editedFor(query.lines.join('\n')),
  ]);
  const { lists, documents } = text.postings;
  const holders = new Map(query.terms.map(({ term }, index) => [term, lists[index]?.keys.length ?? 0]));
  return {
    query,
    text,
    named,
    pointers,
    similar,
    cited,
    sessions: edited ?? new Map(),
    directness: directnessOf(query, named, pointers),
    sectionsOf: sectionReader(graph, text.weights),
    rarityOf: (term) => rarity(holders.get(term) || 1, documents) / rarity(1, documents),
  };
}

function directnessOf({ terms }: Query, named: readonly Named[], pointers: readonly Pointer[]): number {
  const isLone = new Set(terms.map(({ word }) => word)).size === 1;
  const nodes = [
    ...named.filter(({ isCode }) => isCode || isLone).map(({ node }) => node),
    ...pointers.map(({ file }) => file),
  ];
  const explained = new Set(nodes.flatMap(({ id }) => words(id).flatMap(wordTerms)));
  const others = sumOf(terms, ({ term }) => Number(!explained.has(term)));
  return nodes.length > 0 ? 1 / (1 + others) : 0;
}
