// Many tests run a line on their way to something else. Those that speak of it are the ones that check it.
import { posix } from 'node:path';
import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { splitWord, words } from '../../graph/text/terms.ts';
import type { ChangedSymbol } from './change.ts';
import type { Affected } from './selection.ts';

const STOP_WORDS = new Set(
  words(`self this the and not for none nil null undefined true false return def func function const let var else elif
    str int string bool init index new src test`),
);
const MOST_TERMS = 60;
const MOST_SHARERS = 8;
/** Words are matched by their beginnings, which does for stemming. */
const STEM = 6;

/** How much a word counts, by where it is found. */
const SAYS = { name: 1.5, owner: 1, edit: 1, sharer: 0.7, file: 0.5, caller: 0.5, around: 0.4 };
/** The weight of a caller two calls away is just above this. */
const NEAR_CALLER = 0.4;
/** Added for a word in a test's name or file name, to the 1 for one in its text. */
const IN_TITLE = 1.5;

/** How much each word says about the change. */
async function termsOf(
  graph: GraphReader,
  symbols: readonly ChangedSymbol[],
  { sources, reach }: Affected,
): Promise<Map<string, number>> {
  const terms = new Map<string, number>();
  const add = (text: string, weight: number): void => {
    for (const word of words(text)) {
      const parts = splitWord(word).filter((part) => part.length > 2 && !STOP_WORDS.has(part));
      const whole = parts.length > 1 ? [word.toLowerCase().replace(/^_+/, '')] : [];
      for (const term of [...whole, ...parts.map((part) => part.slice(0, STEM))]) {
        terms.set(term, Math.max(terms.get(term) ?? 0, weight));
      }
    }
  };
  for (const { node, text, lines } of symbols.slice(0, MOST_TERMS)) {
    add(node.name, SAYS.name);
    add(node.qualname, SAYS.owner);
    add(posix.parse(node.path).name, SAYS.file);
    add(text, SAYS.edit);
    for (const number of text.match(/\b\d{2,}\b/g) ?? []) terms.set(number, SAYS.edit);
    const [line] = lines;
    if (line === undefined) continue;
    const source = await sources.lines(node.path);
    add(source.slice(Math.max(line - 3, node.line), Math.min(line + 2, node.endLine)).join(' '), SAYS.around);
  }
  for (const name of await sharersOfState(graph, symbols)) add(name, SAYS.sharer);
  for (const { node, weight, next } of reach.values()) {
    if (next && weight > NEAR_CALLER && node.role === undefined && node.kind !== 'File')
      add(node.qualname, SAYS.caller * weight);
  }
  return new Map([...terms].sort((a, b) => b[1] - a[1]).slice(0, MOST_TERMS));
}

/** The few other functions that use a variable which the change uses: what it writes, they may read. */
async function sharersOfState(graph: GraphReader, symbols: readonly ChangedSymbol[]): Promise<string[]> {
  const used = await graph.edges(
    symbols.slice(0, MOST_TERMS).map(({ node }) => node.id),
    'out',
    ['USES'],
  );
  const variables = (await graph.nodes(used.map(({ to }) => to))).filter(({ kind }) => kind === 'Variable');
  const uses = await graph.edges(
    variables.map(({ id }) => id),
    'in',
    ['USES'],
  );
  return uses.length > MOST_SHARERS ? [] : (await graph.nodes(uses.map(({ from }) => from))).map(({ name }) => name);
}

/** From 0 to 1 for each test: how much of the change's vocabulary it has, rare words counting most. */
export async function relevanceOf(
  graph: GraphReader,
  tests: readonly GraphNode[],
  symbols: readonly ChangedSymbol[],
  affected: Affected,
): Promise<Map<GraphNode, number>> {
  const titles = tests.map((node) => `${posix.basename(node.path)} ${node.qualname}`.toLowerCase());
  const texts: string[] = [];
  for (const node of tests) texts.push((await affected.sources.text(node)).toLowerCase());
  const scores = tests.map(() => 0);
  for (const [term, weight] of await termsOf(graph, symbols, affected)) {
    const hits = texts.map((text, at) => Number(text.includes(term)) + (titles[at]?.includes(term) ? IN_TITLE : 0));
    const rarity = Math.log((tests.length + 1) / (hits.filter(Boolean).length + 0.5));
    for (const [at, hit] of hits.entries()) scores[at] = (scores[at] ?? 0) + hit * weight * rarity;
  }
  const best = scores.reduce((a, b) => Math.max(a, b), Number.EPSILON);
  return new Map(tests.map((node, at) => [node, (scores[at] ?? 0) / best]));
}
