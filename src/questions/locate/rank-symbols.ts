import type { GraphNode } from '../../graph/model.ts';
import { byScore } from '../../graph/text/bm25.ts';
import type { TermDocument } from '../../graph/text/document.ts';
import { type Term, words } from '../../graph/text/terms.ts';
import { sumOf } from '../../platform/collections.ts';
import type { Context } from '../question.ts';
import type { Clues } from './clues.ts';
import type { RankedFile } from './rank-files.ts';
import { localScores, matchSections } from './sections.ts';
import { type Signals, SYMBOL_WEIGHTS, type SymbolSignal, weigh } from './weights.ts';

export interface RankedSymbol {
  id: string;
  /** The file itself stands for its lines outside any symbol. */
  node: GraphNode;
  file: RankedFile;
  /** Comparable within its file only. */
  score: number;
  signals: Signals<SymbolSignal>;
  /** The query's terms that its lines hold. */
  terms: Term[];
}

const QUOTE_WORDS = 4;
/** Reading the source costs more than all other signals, and changes the order only near the top. */
const MOST_READ = { files: 4, symbols: 15, lines: 400 };
/** A sample's imports and session prompts are in many files, and are no quotation. */
const UNQUOTABLE = /\bimport\b|>>>/;

/** For each of `files`, its best symbols in order. The first files give most. */
export async function rankSymbols(
  context: Context,
  clues: Clues,
  files: readonly RankedFile[],
): Promise<RankedSymbol[][]> {
  const documents = await context.graph.termDocuments(files.map(({ id }) => id));
  const shortlists = files.map((file, index) => {
    const document = documents.get(file.id) ?? { symbols: [], entries: Uint32Array.of(0) };
    return shortlist(file, document, clues).slice(0, Math.ceil(40 / (index + 1)));
  });
  const nodes = new Map(
    (await context.graph.nodes(shortlists.flat().map(({ id }) => id))).map((node) => [node.id, node]),
  );
  const quotable = new Set(clues.query.lines.flatMap(runsOf));
  return Promise.all(
    shortlists.map(async (candidates, index) => {
      const isRead = index < MOST_READ.files && quotable.size > 0;
      const lines = (isRead && (await context.source(files[index]?.id ?? ''))?.split('\n')) || [];
      const ranked = candidates.flatMap((candidate, position) => {
        const node = nodes.get(candidate.id);
        if (!node) return [];
        const { signals } = candidate;
        const isFunction = node.kind === 'Function' || node.kind === 'Test';
        if (isFunction) signals.function = 1;
        if (position < MOST_READ.symbols && (isFunction || node.kind === 'Variable')) {
          const own = lines.slice(node.line - 1, Math.min(node.endLine, node.line + MOST_READ.lines));
          signals.quoted = Math.log1p(new Set(own.flatMap(runsOf).filter((run) => quotable.has(run))).size);
        }
        return { ...candidate, node, score: weigh(signals, SYMBOL_WEIGHTS) };
      });
      return ranked.sort(byScore);
    }),
  );
}

/** Orders a file's sections by the signals that need neither their nodes nor their source. */
function shortlist(file: RankedFile, document: TermDocument, clues: Clues): Omit<RankedSymbol, 'node'>[] {
  const sections = matchSections(file.id, document, clues.text.weights);
  const local = localScores(sections, clues.text.weights);
  const names = new Map(sections.map(({ id, name }) => [id, name]));
  const named = new Map(clues.named.map(({ node, weight }) => [node.id, weight]));
  const pointers = clues.pointers.filter((pointer) => pointer.file.id === file.id);
  const candidates = sections.map(({ id, name, length, terms }, index) => {
    const pointed = sumOf(pointers, ({ symbol, weight }) => (symbol?.id === id ? weight : 0));
    const signals: Signals<SymbolSignal> = {
      local: Math.log1p(local[index] ?? 0),
      name: Math.log1p(name),
      ownerName: Math.log1p(index === 0 ? 0 : (names.get(id.slice(0, id.lastIndexOf('.'))) ?? 0)),
      pointed: Math.min(pointed, 1),
      length: Math.log1p(length),
      asked: Math.min((named.get(id) ?? 0) + pointed, 1) * clues.directness,
    };
    return { id, file, terms, signals, score: weigh(signals, SYMBOL_WEIGHTS) };
  });
  const matching = candidates.filter(
    ({ terms, signals }) => terms.length > 0 || signals.asked || signals.pointed || signals.ownerName,
  );
  // Where only its path or its history speaks for a file, the file itself is the answer.
  return (matching.length > 0 ? matching : candidates.slice(0, 1)).sort(byScore);
}

function runsOf(line: string): string[] {
  const all = UNQUOTABLE.test(line) ? [] : words(line);
  return all.slice(QUOTE_WORDS - 1).map((_, at) => all.slice(at, at + QUOTE_WORDS).join(' '));
}
