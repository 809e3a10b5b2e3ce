// Finds the symbols that a text names outright.
import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import type { Mention } from './query.ts';

export interface Named {
  node: GraphNode;
  /** The mention's weight, shared among everything that it may mean. */
  weight: number;
  isCode: boolean;
}

/** A name that this many symbols share points at none of them. */
const MOST_NAMESAKES = 20;

export async function namedSymbols(graph: GraphReader, mentions: readonly Mention[]): Promise<Named[]> {
  const names = [...new Set(mentions.flatMap(({ parts }) => parts.slice(-2)))];
  const found = await Promise.all(names.map((name) => graph.find({ names: [name], limit: MOST_NAMESAKES })));
  const symbolsNamed = (name = ''): GraphNode[] => {
    const nodes = found[names.indexOf(name)] ?? [];
    return nodes.length < MOST_NAMESAKES ? nodes.filter((node) => node.qualname !== '') : [];
  };
  const ownersOf = ({ parts }: Mention): GraphNode[] =>
    symbolsNamed(parts.at(-2)).filter(({ kind }) => kind === 'Class');
  const memberIds = (mention: Mention): string[] => ownersOf(mention).map(({ id }) => `${id}.${mention.parts.at(-1)}`);
  const members = await graph.nodes(mentions.flatMap(memberIds));

  const named = new Map<string, Named>();
  for (const mention of mentions) {
    const declared = members.filter(({ id }) => memberIds(mention).includes(id));
    const meant = declared.length > 0 ? declared : likeliest(mention, symbolsNamed(mention.parts.at(-1)));
    for (const nodes of [ownCodeFirst(meant), ownCodeFirst(ownersOf(mention))]) {
      const weight = mention.weight / nodes.length;
      for (const node of nodes)
        if (weight > (named.get(node.id)?.weight ?? 0)) named.set(node.id, { node, weight, isCode: mention.isCode });
    }
  }
  return [...named.values()];
}

/** `a.b` is `b` of a module `a`, or else any member `b`. A bare name is more often not a member. */
function likeliest({ parts, isCode }: Mention, all: GraphNode[]): GraphNode[] {
  // Most plain words are the name of some field, or the title of some test.
  const namesakes = isCode ? all : all.filter(({ kind, role }) => kind !== 'Variable' && !role);
  const qualifier = parts.at(-2);
  const inModule = namesakes.filter(({ path }) => qualifier !== undefined && path.split(/[/.]/).includes(qualifier));
  const ofForm = namesakes.filter(({ name, qualname }) => (name === qualname) === (qualifier === undefined));
  return [inModule, ofForm].find((nodes) => nodes.length > 0) ?? namesakes;
}

function ownCodeFirst(nodes: GraphNode[]): GraphNode[] {
  const own = nodes.filter((node) => !node.role);
  return own.length > 0 ? own : nodes;
}
