// The one ranker: from any text to the files and symbols that it is about.
import type { GraphNode } from '../../graph/model.ts';
import { bestDocuments, byScore } from '../../graph/text/bm25.ts';
import type { Term } from '../../graph/text/terms.ts';
import type { Context } from '../question.ts';
import { isWithin } from '../subject.ts';
import { matchFiles } from './file-text.ts';
import { namedSymbols } from './named.ts';
import { pointersIn } from './pointers.ts';
import { parseQuery } from './query.ts';
import { matchSections } from './sections.ts';
import { Signals } from './signals.ts';

export interface Located {
  node: GraphNode;
  score: number;
  reason: string;
}

export interface Ranking {
  /** Best first. A file stands for its lines outside any symbol. */
  located: Located[];
  /** From 0 to 1: how much of the text the best place accounts for. */
  strength: number;
  /** What each of the text's terms counts for. */
  weights: ReadonlyMap<Term, number>;
}

export async function rank({ graph }: Context, text: string, folder?: string): Promise<Ranking> {
  const query = parseQuery(text);
  const { postings, scores, weights } = await matchFiles(graph, query.terms);
  const first = scores.body.map((score, key) => score + 0.5 * (scores.name[key] ?? 0) + (scores.path[key] ?? 0));
  const wide = bestDocuments(postings, first, 30, (path) => isWithin(path, folder));
  const signals = new Signals<'text' | 'named'>();
  for (const { node, weight } of await namedSymbols(graph, query.mentions)) signals.add(node.id, 'named', weight);
  for (const { symbol, weight } of await pointersIn(graph, query.lines)) signals.add(symbol?.id ?? '', 'named', weight);
  const documents = await graph.termDocuments(wide.map(({ id }) => id));
  const sections = wide.flatMap(({ id, score }) => {
    const document = documents.get(id);
    return (document ? matchSections(id, document, weights) : [])
      .filter((each) => each.body > 0)
      .map((each) => ({ ...each, score: score + each.body + each.name + 3 * signals.get(each.id, 'named') }));
  });
  const best = new Map(
    sections
      .sort(byScore)
      .slice(0, 80)
      .map((each) => [each.id, each]),
  );
  const located = (await graph.nodes([...best.keys()])).map((node) => {
    const matched = query.terms.filter(({ term }) => best.get(node.id)?.terms.includes(term)).map(({ word }) => word);
    const reason = signals.get(node.id, 'named') > 0 ? 'named' : `has ${[...new Set(matched)].slice(0, 3).join(', ')}`;
    return { node, score: (best.get(node.id)?.score ?? 0) * (node.role ? 0.5 : 1), reason };
  });
  const sum = (terms: Term[]): number => terms.reduce((total, term) => total + (weights.get(term) ?? 0), 0);
  const strength = sum(sections[0]?.terms ?? []) / (sum([...weights.keys()]) || 1);
  return { located: located.sort((a, b) => b.score - a.score), strength, weights };
}
