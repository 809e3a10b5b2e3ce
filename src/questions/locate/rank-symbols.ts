import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { byScore } from '../../graph/text/bm25.ts';
import { type Term, words, wordTerms } from '../../graph/text/terms.ts';
import { sumOf } from '../../platform/collections.ts';
import type { Clues } from './clues.ts';
import type { RankedFile } from './rank-files.ts';
import { localScores, nameScore, type Section } from './sections.ts';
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

type Candidate = Omit<RankedSymbol, 'node'>;

const PATH_WORD = 0.1;
/** Of the best file. The second gives half as many, the third a third, and so on. */
const MOST_SYMBOLS = 40;
const CALLING_FILES = 3;
const CALLERS_EACH = 5;
/** In lines. */
const LONGEST_WHOLE = 120;

/** For each of `files`, its best symbols in order. The first files give most. */
export async function rankSymbols(
  graph: GraphReader,
  clues: Clues,
  files: readonly RankedFile[],
): Promise<RankedSymbol[][]> {
  const sections = await clues.sectionsOf(files.map(({ id }) => id));
  const shortlists = files.map((file, index) =>
    shortlist(file, sections[index] ?? [], clues).slice(0, Math.ceil(MOST_SYMBOLS / (index + 1))),
  );
  await markCalled(graph, shortlists);
  const nodes = new Map((await graph.nodes(shortlists.flat().map(({ id }) => id))).map((node) => [node.id, node]));
  return shortlists.map((candidates) =>
    folded(candidates.flatMap((candidate) => withNode(candidate, nodes.get(candidate.id)))).sort(byScore),
  );
}

/** The symbol with a text's words often leaves the work to a helper that has fewer of them. */
async function markCalled(graph: GraphReader, shortlists: readonly Candidate[][]): Promise<void> {
  const odds = new Map<string, number>();
  for (const list of shortlists.slice(0, CALLING_FILES)) {
    const best = list[0]?.score ?? 0;
    for (const { id, score } of list.slice(0, CALLERS_EACH)) odds.set(id, Math.exp((score - best) / 2));
  }
  const signalsOf = new Map(shortlists.flat().map(({ id, signals }) => [id, signals]));
  for (const { from, to } of await graph.edges([...odds.keys()], 'out', ['CALLS'])) {
    const signals = signalsOf.get(to);
    if (signals && from !== to) signals.called = Math.max(signals.called ?? 0, odds.get(from) ?? 0);
  }
}

function withNode(candidate: Candidate, node: GraphNode | undefined): RankedSymbol[] {
  if (!node) return [];
  const { signals, file } = candidate;
  if (node.kind === 'Function' || node.kind === 'Test') signals.function = 1;
  if (node.kind !== 'Class' && node.kind !== 'File') {
    signals.quoted = Math.log1p(
      sumOf(file.quotes, ({ line, weight }) => (node.line <= line && line <= node.endLine ? weight : 0)),
    );
  }
  return [{ ...candidate, node, score: weigh(signals, SYMBOL_WEIGHTS) }];
}

/** A function that is short enough to read whole takes the place of what is declared inside it, unless that is asked for. */
function folded(symbols: readonly RankedSymbol[]): RankedSymbol[] {
  const wholes = symbols
    .filter(({ node, signals }) => signals.function && node.endLine - node.line < LONGEST_WHOLE)
    .sort((a, b) => a.id.length - b.id.length);
  return symbols.filter((inner) => {
    const outer = wholes.find(({ id }) => inner.id.startsWith(`${id}.`));
    if (!outer || inner.signals.pointed || inner.signals.asked === 1) return true;
    outer.score = Math.max(outer.score, inner.score);
    outer.terms = [...outer.terms, ...inner.terms];
    return false;
  });
}

/** Orders a file's sections by the signals that do not need their nodes. */
function shortlist(file: RankedFile, sections: readonly Section[], clues: Clues): Candidate[] {
  const { weights } = clues.text;
  // The words of the path chose the file, and say little about where in it to look.
  const inPath = new Set(words(file.id).flatMap(wordTerms));
  const within = new Map([...weights].map(([term, weight]) => [term, inPath.has(term) ? weight * PATH_WORD : weight]));
  const local = localScores(
    sections.map(({ body }) => body),
    within,
  );
  const localNames = localScores(
    sections.map(({ name }) => name),
    weights,
  );
  const names = new Map(sections.map(({ id }, index) => [id, localNames[index]]));
  const named = new Map(clues.named.map(({ node, weight }) => [node.id, weight]));
  const pointers = clues.pointers.filter((pointer) => pointer.file.id === file.id);
  const candidates = sections.map((section, index) => {
    const { id, branches } = section;
    const { terms } = section.body;
    const pointed = sumOf(pointers, ({ symbol, weight }) => (symbol?.id === id ? weight : 0));
    const signals: Signals<SymbolSignal> = {
      local: Math.log1p(local[index] ?? 0),
      name: Math.log1p(nameScore(section, weights)),
      ownerName: Math.log1p(index === 0 ? 0 : (names.get(id.slice(0, id.lastIndexOf('.'))) ?? 0)),
      pointed: Math.min(pointed, 1),
      branches: Math.log1p(branches),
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
