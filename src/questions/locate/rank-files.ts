import { pathInId } from '../../graph/ids.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { bestDocuments, byScore } from '../../graph/text/bm25.ts';
import { wordTerms } from '../../graph/text/terms.ts';
import { addTo, groupBy, largestFirst, sumOf } from '../../platform/collections.ts';
import type { Context } from '../question.ts';
import { isWithin } from '../subject.ts';
import type { Clues } from './clues.ts';
import type { Named } from './named.ts';
import { type Quote, quotesIn } from './quotes.ts';
import { nameScore } from './sections.ts';
import { FILE_WEIGHTS, type FileSignal, type Signals, weigh } from './weights.ts';

export interface RankedFile {
  id: string;
  node: GraphNode;
  score: number;
  signals: Signals<FileSignal>;
  quotes: Quote[];
}

/** Enough that tests, which often match best, do not crowd the source out. */
const MOST_BY_TEXT = 150;
const MOST_BY_CLUE = 20;
/** Files whose source and symbols are looked at. */
const MOST_READ = 12;
const MOST_SEEDS = 12;
const MOST_TESTS = 5;
/** A trace passes through much that is not at fault. */
const FRAME = 0.6;

/** Every file that any clue speaks for, best first. */
export async function rankFiles(context: Context, clues: Clues, folder: string | undefined): Promise<RankedFile[]> {
  const files = await rankUnread(context.graph, clues, folder);
  const read = files.slice(0, MOST_READ).filter(({ node }) => node.props?.language);
  const paths = read.map(({ id }) => id);
  const [quotes, sections, tested] = await Promise.all([
    quotesIn(context, clues.query.lines, paths),
    clues.sectionsOf(paths),
    changedWithTests(context.graph, files),
  ]);
  for (const [index, file] of read.entries()) {
    const { signals } = file;
    file.quotes = quotes.get(file.id) ?? [];
    signals.quoted = Math.log1p(sumOf(file.quotes, ({ weight }) => weight));
    // A test's name is a sentence, which matches too easily.
    if (!signals.test && !signals.aside) {
      const best = sections[index]?.reduce((most, each) => Math.max(most, nameScore(each, clues.text.weights)), 0);
      signals.bestName = Math.log1p(best ?? 0);
      signals.tested = tested.get(file.id);
    }
    file.score = weigh(signals, FILE_WEIGHTS);
  }
  return files.sort(byScore);
}

export function testsAmong(files: readonly RankedFile[]): RankedFile[] {
  return files.filter(({ node }) => node.role === 'test' && node.props?.language);
}

/** Tests use a report's words, which the code behind them often does not. */
async function changedWithTests(graph: GraphReader, files: readonly RankedFile[]): Promise<Map<string, number>> {
  const tests = testsAmong(files).slice(0, MOST_TESTS);
  const odds = new Map(tests.map(({ id, score }) => [id, Math.exp(score - (tests[0]?.score ?? 0))]));
  const partners = new Map<string, number>();
  for (const direction of ['in', 'out'] as const) {
    for (const { from, to, props } of await graph.edges([...odds.keys()], direction, ['CO_CHANGED'])) {
      const [test, partner] = direction === 'out' ? [from, to] : [to, from];
      addTo(partners, partner, Number(props?.weight) * (odds.get(test) ?? 0));
    }
  }
  return partners;
}

async function rankUnread(graph: GraphReader, clues: Clues, folder: string | undefined): Promise<RankedFile[]> {
  const { postings, scores, titleScores } = clues.text;
  const textSignals = (key: number): Signals<FileSignal> => ({
    body: Math.log1p(scores.body[key] ?? 0),
    title: Math.log1p(titleScores[key] ?? 0),
    path: Math.log1p(scores.path[key] ?? 0),
  });
  const byText = scores.body.map((score, key) =>
    score || scores.path[key] ? weigh(textSignals(key), FILE_WEIGHTS) : 0,
  );
  const matches = bestDocuments(postings, byText, MOST_BY_TEXT, (path) => isWithin(path, folder));
  const candidates = new Map(matches.map(({ id, key }) => [id, textSignals(key)]));

  for (const [name, values] of Object.entries(await otherSignals(graph, clues))) {
    const strongest = largestFirst(values).filter(([path, value]) => value > 0 && isWithin(path, folder));
    for (const [index, [path, value]] of strongest.entries()) {
      if (index < MOST_BY_CLUE && !candidates.has(path)) candidates.set(path, textSignals(postings.keyOf(path) ?? -1));
      const signals = candidates.get(path);
      if (signals) signals[name as FileSignal] = value;
    }
  }

  const files = (await graph.nodes([...candidates.keys()])).map((node): RankedFile => {
    const signals = candidates.get(node.id) as Signals<FileSignal>;
    if (node.role && node.role === clues.query.wanted) signals.wanted = 1;
    else if (node.role === 'test') signals.test = 1;
    else if (node.role || !node.props?.language) signals.aside = 1;
    return { id: node.id, node, score: 0, signals, quotes: [] };
  });
  // Changelogs and tests change with everything, so the scale is set by the product's own source.
  const own = files.filter(({ signals }) => !signals.test && !signals.aside);
  const mostChanged = Math.max(...own.map(({ signals }) => signals.similarCommits ?? 0), Number.MIN_VALUE);
  for (const file of files) {
    const { signals } = file;
    if (signals.similarCommits) signals.similarCommits = Math.min(signals.similarCommits / mostChanged, 1);
    file.score = weigh(signals, FILE_WEIGHTS);
  }
  return files.filter(({ node, signals }) => node.props?.language || signals.path || signals.pointed).sort(byScore);
}

async function otherSignals(
  graph: GraphReader,
  clues: Clues,
): Promise<Partial<Record<FileSignal, Map<string, number>>>> {
  const named = new Map<string, number>();
  const pointed = new Map<string, number>();
  const asked = new Map<string, number>();
  for (const { node, weight } of clues.named) {
    addTo(named, node.path, weight * clues.rarityOf(wordTerms(node.name)[0] ?? 0));
    asked.set(node.path, Math.max(asked.get(node.path) ?? 0, Math.min(weight, 1) * clues.directness));
  }
  for (const { file, weight, isFrame } of clues.pointers) {
    pointed.set(file.path, Math.max(pointed.get(file.path) ?? 0, isFrame ? weight * FRAME : weight));
    asked.set(file.path, Math.max(asked.get(file.path) ?? 0, weight * clues.directness));
  }
  const mapped = <Value>(values: ReadonlyMap<string, Value>, to: (value: Value) => number): Map<string, number> =>
    new Map([...values].map(([path, value]) => [path, to(value)]));
  return {
    named: mapped(named, Math.log1p),
    reached: mapped(await reachedFrom(graph, clues.named), Math.log1p),
    pointed,
    asked,
    similarCommits: mapped(clues.similar, ({ weight }) => weight),
    cited: mapped(clues.cited, ({ weight }) => weight),
    sessions: new Map(clues.sessions),
  };
}

/** A report names the entrance, and the fault is often one call further in. */
async function reachedFrom(graph: GraphReader, named: readonly Named[]): Promise<Map<string, number>> {
  const seeds = named.toSorted((a, b) => b.weight - a.weight).slice(0, MOST_SEEDS);
  const edges = await graph.edges(
    seeds.map(({ node }) => node.id),
    'out',
    ['CALLS', 'USES', 'EXTENDS'],
  );
  const bySeed = groupBy(edges, ({ from }) => from);
  const reached = new Map<string, number>();
  for (const { node, weight } of seeds) {
    const paths = bySeed.get(node.id)?.map(({ to }) => pathInId(to)) ?? [];
    for (const path of paths) if (path !== node.path) addTo(reached, path, weight / paths.length);
  }
  return reached;
}
