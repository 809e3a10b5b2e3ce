import type { GraphNode } from '../graph/model.ts';
import type { GraphReader } from '../graph/ports.ts';
import { closest } from '../platform/spelling.ts';

const MOST_SHOWN = 4;
const LONGEST_NAME = 60;
const SHORTEST_PART = 5;
const MOST_COMPARED = 200;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz_'];

/** What an unknown subject may have been meant to name. */
export async function nearestNodes(graph: GraphReader, text: string): Promise<GraphNode[]> {
  if (/^([A-Z]+ +)?\//.test(text)) return nearestRoutes(graph, text);
  const name =
    text
      .replace(/(:\d+)+$|\(\)$/, '')
      .split(/[/:]/)
      .at(-1) ?? text;
  if (name.length > LONGEST_NAME) return [];
  const member = name.split('.').at(-1) ?? name;
  const candidates = await graph.find({ names: [...new Set([name, member].flatMap(respellings))], order: 'rank' });
  const named = (wanted: string, nameOf: (node: GraphNode) => string): GraphNode[] =>
    closest(wanted, candidates.map(nameOf)).flatMap((near) => candidates.filter((node) => nameOf(node) === near));
  const likeliest = [...named(name, (node) => node.qualname || node.name), ...named(member, (node) => node.name)];
  return likeliest.length > 0 ? [...new Set(likeliest)].slice(0, MOST_SHOWN) : namesHolding(graph, member);
}

/** For part of a name, or a name in the wrong case. */
async function namesHolding(graph: GraphReader, part: string): Promise<GraphNode[]> {
  if (part.length < SHORTEST_PART) return [];
  const kinds = ['Function', 'Class', 'Type', 'Variable'] as const;
  const found = await graph.find({ kinds, namePart: part.toLowerCase(), limit: MOST_COMPARED });
  return found.sort((a, b) => a.name.length - b.name.length).slice(0, MOST_SHOWN);
}

/** The routes that share the most with a URL, and of those the shortest. */
async function nearestRoutes(graph: GraphReader, url: string): Promise<GraphNode[]> {
  const partsOf = (text: string): string[] => text.split(/[ /]+/).filter(Boolean);
  const wanted = new Set(partsOf(url));
  const shared = (parts: readonly string[]): number => parts.filter((part) => wanted.has(part)).length;
  return (await graph.find({ kinds: ['Route'] }))
    .map((node) => ({ node, parts: partsOf(node.name) }))
    .filter(({ parts }) => shared(parts.slice(1)) > 0)
    .sort((a, b) => shared(b.parts) - shared(a.parts) || a.parts.length - b.parts.length)
    .slice(0, MOST_SHOWN)
    .map(({ node }) => node);
}

/** Every name one slip away, and the name in other styles. Looking these up is cheaper than reading all names. */
function respellings(name: string): string[] {
  const words = name.split(/_+|(?<=[a-z\d])(?=[A-Z])/).map((word) => word.toLowerCase());
  const capitalised = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  const snake = words.join('_');
  const names = [
    name,
    words.join(''),
    snake,
    snake.toUpperCase(),
    capitalised.join(''),
    words[0] + capitalised.slice(1).join(''),
  ];
  for (let at = 0; at <= name.length; at++) {
    const [before, here, after] = [name.slice(0, at), name.charAt(at), name.slice(at + 1)];
    names.push(before + after, before + after.charAt(0) + here + after.slice(1), before + here.toUpperCase() + after);
    for (const letter of LETTERS) names.push(before + letter + after, before + letter + here + after);
  }
  return names;
}
