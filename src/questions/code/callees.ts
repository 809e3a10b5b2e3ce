import * as z from 'zod/mini';
import type { Reached } from '../../graph/dependents.ts';
import { guessesFrom } from '../../graph/guesses.ts';
import { unresolvedName } from '../../graph/ids.ts';
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { overridesOf } from '../../graph/stand-ins.ts';
import { depth, limit, subject, within } from '../fields.ts';
import { type Brief, brief, plural, row, some, title } from '../format.ts';
import { type Context, defineQuestion } from '../question.ts';
import { byImportance, isWithin } from '../subject.ts';
import { byDistance, guessedRows, type Link, pickLinks, share } from './links.ts';
import { answerApart, cutShort, named, renderApart, startOf } from './targets.ts';

const MOST_WALKED = 2000;
const MOST_OVERRIDES_NAMED = 3;

interface Callee extends Link {
  /** The first few of what may run in its place. */
  overrides?: Brief[];
  overrideCount?: number;
}

export const callees = defineQuestion({
  name: 'callees',
  summary: 'What a symbol calls or uses, and where each is defined',
  example: 'Serializer.dumps --depth 2',
  subject: 'symbol',
  input: z.object({ ...subject, depth: depth(1), limit: limit(30), in: within }),

  ask: (input, context) =>
    answerApart(context.graph, input, async ({ subject, nodes }, sharers) => {
      const { graph } = context;
      const { seeds: contents, ownFiles, isPart } = await startOf(graph, nodes);
      const seeds = new Map(contents.map((node) => [node.id, { node, hops: 0, guessed: false }]));
      context.evidence.add(nodes.slice(0, 1));
      const seen = new Map<string, Reached>(seeds);
      const { reached, truncated } = await walk(graph, seen, input.depth);
      const unresolved = await graph.edges([...seeds.keys()], 'out', ['UNRESOLVED']);
      const guesses = await guessesFrom(graph, unresolved);
      const guessed = await follow(graph, guesses, seen);
      const guessedNames = new Set((await graph.nodes(guesses.map(({ to }) => to))).map(({ name }) => name));
      const isKept = ({ node }: Reached): boolean => isWithin(node.path, input.in) && !ownFiles.has(node.path);
      const rows = share(input.limit, sharers);
      const { shown, total } = pickLinks(context, subject, reached.filter(isKept), rows);
      return {
        callees: { shown: await withOverrides(context, shown, seen), total },
        guesses: pickLinks(context, subject, guessed.filter(isKept), Math.ceil(rows / 3)),
        unresolvedNames: [...new Set(unresolved.map(({ to }) => unresolvedName(to)))].filter(
          (name) => !guessedNames.has(name),
        ),
        truncated: truncated || isPart,
      };
    }),

  render: (data, input) =>
    renderApart(data, ({ subject, callees, guesses, unresolvedNames, truncated }) => {
      const scope = (input.in ? ` in ${input.in}` : '') + (input.depth > 1 ? ` within ${input.depth} hops` : '');
      return [
        callees.total === 0
          ? truncated
            ? cutShort(subject)
            : `${named(subject)} calls nothing known in ${input.in ?? 'this repository'}.`
          : `${named(subject)} calls or uses ${truncated ? 'at least ' : ''}${plural(callees.total, 'symbol')}${scope}:`,
        ...byDistance(callees, (callee) => [calleeRow(callee)]),
        ...guessedRows(guesses, calleeRow),
        ...(unresolvedNames.length > 0 ? [`Also called, on unknown receivers: ${some(unresolvedNames, 12)}`] : []),
      ];
    }),
});

function calleeRow({ overrides = [], overrideCount = 0, ...link }: Callee): string {
  const lines = link.lines.length > 0 ? ` at line ${some(link.lines.map(String), 4)}` : '';
  const more = overrideCount > overrides.length ? ` and ${overrideCount - overrides.length} more` : '';
  return row(
    link,
    `${link.edge === 'USES' ? 'used' : 'called'}${link.next ? ` by ${link.next}` : lines}`,
    overrideCount > 0 && `overridden by ${overrides.map(title).join(', ')}${more}`,
  );
}

/** Walks outwards from what is in `seen`. A call to a class goes on into its constructor. */
async function walk(
  graph: GraphReader,
  seen: Map<string, Reached>,
  depth: number,
): Promise<{ reached: Reached[]; truncated: boolean }> {
  let reached: Reached[] = [];
  let level = [...seen.values()];
  for (let hops = 0; hops < depth && level.length > 0; hops++) {
    if (reached.length > MOST_WALKED) return { reached, truncated: true };
    const running = level.filter(({ node, edge }) => edge?.kind !== 'USES' || node.kind === 'Function');
    const ids = running.map(({ node }) => node.id);
    const built = hops > 0 ? await constructorsOf(graph, running, seen) : [];
    level = await follow(graph, await graph.edges([...ids, ...built], 'out', ['CALLS', 'USES']), seen);
    reached = reached.concat(level);
  }
  return { reached, truncated: false };
}

async function constructorsOf(graph: GraphReader, level: Reached[], seen: Map<string, Reached>): Promise<string[]> {
  const classes = level.filter(({ node }) => node.kind === 'Class').map(({ node }) => node.id);
  const edges = await graph.edges(classes, 'out', ['DEFINES']);
  const members = await graph.nodes(edges.map(({ to }) => to));
  const constructors = members.filter(({ id, props }) => props?.constructs === true && !seen.has(id));
  for (const node of constructors) {
    const edge = edges.find(({ to }) => to === node.id) as GraphEdge;
    const next = seen.get(edge.from) as Reached;
    seen.set(node.id, { node, hops: next.hops, next, edge, guessed: false });
  }
  return constructors.map(({ id }) => id);
}

/** The ends of these edges that are new, which are added to `seen`. */
async function follow(graph: GraphReader, edges: GraphEdge[], seen: Map<string, Reached>): Promise<Reached[]> {
  const first = new Map<string, GraphEdge>();
  for (const edge of edges) {
    if (!seen.has(edge.to) && first.get(edge.to)?.kind !== 'CALLS') first.set(edge.to, edge);
  }
  return (await graph.nodes([...first.keys()])).map((node) => {
    const edge = first.get(node.id) as GraphEdge;
    const next = seen.get(edge.from) as Reached;
    const reached = { node, hops: next.hops + 1, next, edge, guessed: edge.confidence === 'guess' };
    seen.set(node.id, reached);
    return reached;
  });
}

async function withOverrides(context: Context, links: Link[], seen: Map<string, Reached>): Promise<Callee[]> {
  const methods = links.map(({ id }) => seen.get(id)?.node as GraphNode).filter(({ props }) => props?.member === true);
  const all = (await overridesOf(context.graph, methods)).sort((a, b) => byImportance(a.node, b.node));
  return links.map((link) => {
    const own = all.filter((override) => override.for === link.id);
    const shown = own.slice(0, MOST_OVERRIDES_NAMED);
    for (const { nodes, edges } of shown) context.evidence.add(nodes, edges);
    return { ...link, overrides: shown.map(({ node }) => brief(node)), overrideCount: own.length };
  });
}
