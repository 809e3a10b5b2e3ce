// The one ranker: from any text to the files and symbols that it is about.
import type { GraphNode } from '../../graph/model.ts';
import { type Term, words, wordTerms } from '../../graph/text/terms.ts';
import { sumOf } from '../../platform/collections.ts';
import type { Context } from '../question.ts';
import { cluesIn } from './clues.ts';
import { rankFiles, testsAmong } from './rank-files.ts';
import { type RankedSymbol, rankSymbols } from './rank-symbols.ts';
import { precedentOf, reasonFor, strengthOf } from './reasons.ts';
import { FILE_EMPHASIS } from './weights.ts';

export interface Located {
  node: GraphNode;
  reason: string;
  /** How far its score lies below the best. Each 1 makes it a few times less likely. */
  lag: number;
}

export interface Ranking {
  /** Best first. A file stands for its lines outside any symbol. */
  located: Located[];
  /** From 0 to 1: how surely the text is about this code at all. */
  strength: number;
  /** What each of the text's terms counts for. */
  weights: ReadonlyMap<Term, number>;
  /** The tests that are named with the text's words, in the test file that matches best. */
  matchingTests(): Promise<GraphNode[]>;
}

const MOST_FILES = 8;
/** Where the best files have few symbols that match, more files fill the list up to this. */
const FEWEST_LOCATED = 20;
const MOST_LOCATED = 30;

export async function rank(context: Context, text: string, folder?: string): Promise<Ranking> {
  const clues = await cluesIn(context, text);
  const files = await rankFiles(context, clues, folder);
  const byFile = await rankSymbols(context.graph, clues, files.slice(0, MOST_FILES));
  const missing = FEWEST_LOCATED - byFile.flat().length;
  const further = files.slice(MOST_FILES, MOST_FILES + missing);
  if (missing > 0) byFile.push(...(await rankSymbols(context.graph, clues, further)));
  const chances = chancesOf(byFile);
  const chanceOf = (symbol?: RankedSymbol): number => (symbol && chances.get(symbol)) ?? 0;
  const symbols = byFile
    .flat()
    .sort((a, b) => chanceOf(b) - chanceOf(a))
    .filter((symbol, index) => index < MOST_LOCATED || byFile.some(([best]) => best === symbol));
  for (const symbol of symbols) {
    const precedent = precedentOf(symbol, clues);
    if (precedent) context.evidence.add([precedent.commit, symbol.file.node], [precedent.edge]);
  }
  return {
    located: symbols.map((symbol) => ({
      node: symbol.node,
      reason: reasonFor(symbol, clues),
      lag: chanceOf(symbols[0]) - chanceOf(symbol),
    })),
    strength: Math.max(0, ...symbols.slice(0, 5).map((symbol) => strengthOf(symbol, clues))),
    weights: clues.text.weights,
    async matchingTests() {
      const [ranked = []] = await rankSymbols(context.graph, clues, testsAmong(files).slice(0, 1));
      return ranked
        .map(({ node }) => node)
        .filter((node) => node.kind === 'Test' && isNamedFor(node, clues.text.weights));
    },
  };
}

/** A test whose name shares only the text's common words would mislead. */
function isNamedFor({ name }: GraphNode, weights: ReadonlyMap<Term, number>): boolean {
  const held = sumOf(new Set(words(name).flatMap(wordTerms)), (term) => weights.get(term) ?? 0);
  return held >= Math.max(...weights.values());
}

/** The logarithm of the file's chance times the symbol's within it, raised so that files first appear in their order. */
function chancesOf(byFile: readonly RankedSymbol[][]): Map<RankedSymbol, number> {
  const chances = new Map<RankedSymbol, number>();
  let floor = -Infinity;
  for (const symbols of byFile.toReversed()) {
    const [best] = symbols;
    if (!best) continue;
    const whole = best.score + Math.log(sumOf(symbols, ({ score }) => Math.exp(score - best.score)));
    for (const symbol of symbols) chances.set(symbol, FILE_EMPHASIS * symbol.file.score + symbol.score - whole);
    floor = Math.max(floor, chances.get(best) ?? 0);
    chances.set(best, floor);
  }
  return chances;
}
