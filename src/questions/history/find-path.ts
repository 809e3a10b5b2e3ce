import * as z from 'zod/mini';
import { type HistorySummary, isCommitId, UNNAMED_COMMIT } from '../../graph/history.ts';
import type { EdgeKind, GraphEdge, GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { sumOf } from '../../platform/collections.ts';
import { UsageError } from '../../platform/errors.ts';
import { depth, described, text } from '../fields.ts';
import { oneLine, plural, row } from '../format.ts';
import { defineQuestion } from '../question.ts';
import { findSubject, resolveSubject } from '../subject.ts';
import { commitRef } from './events.ts';
import { linkOf, nameOf, nodesById, someone, summaryOf } from './past.ts';
import { findPeople } from './person.ts';
import { findEvent } from './topic.ts';

/** How a step reads along its edge, and against it. */
const CODE_STEPS: Partial<Record<EdgeKind, [string, string]>> = {
  CALLS: ['calls', 'is called by'],
  USES: ['uses', 'is used by'],
  EXTENDS: ['extends', 'is extended by'],
  OVERRIDES: ['overrides', 'is overridden by'],
  REQUESTS: ['requests', 'is requested by'],
  HANDLES: ['is handled by', 'handles'],
};
const STEPS: Partial<Record<EdgeKind, [string, string]>> = {
  ...CODE_STEPS,
  DEFINES: ['defines', 'is defined in'],
  IMPORTS: ['imports', 'is imported by'],
  AUTHORED: ['wrote', 'was written by'],
  TOUCHED: ['changed', 'was changed by'],
  REVERTS: ['reverted', 'was reverted by'],
  PART_OF: ['is part of', 'includes'],
  REVIEWED: ['reviewed', 'was reviewed by'],
  MERGED: ['merged', 'was merged by'],
  CLOSES: ['closes', 'was closed by'],
  MENTIONS: ['mentions', 'is mentioned in'],
  ASSIGNED_TO: ['is assigned to', 'is assigned'],
  RELEASED_IN: ['was released in', 'released'],
};
const MOST_VISITED = 200_000;
const EDGES_AT_ONCE = 3000;
/** A frontier's edges are estimated from this many of its ids. */
const MOST_COUNTED = 200;

interface Search {
  /** The edge by which each id was reached. The starts have none. */
  reachedBy: Map<string, GraphEdge | undefined>;
  frontier: string[];
  /** About how many edges leave the frontier, once that has been counted. */
  cost?: number;
  directions: readonly ('out' | 'in')[];
}

export interface Step {
  id: string;
  label: string;
  url?: string;
  /** How the step before leads here. */
  relation?: string;
}

export const findPath = defineQuestion({
  name: 'find_path',
  summary: 'The shortest connection between two symbols, files, people, commits or pull requests',
  example: '"David Lord" Context.invoke',
  subject: 'between',
  input: z.object({
    between: z.optional(described(z.array(z.string()), 'The two ends')),
    from: z.optional(text('One end')),
    to: z.optional(text('The other end')),
    depth: depth(8),
  }),
  needs: ['history'],

  async ask(input, { graph, evidence }) {
    const names = [input.from, ...(input.between ?? []), input.to].filter((name) => name !== undefined);
    if (names.length !== 2) throw new UsageError('find_path needs two ends. Put a name that has spaces in quotes.');
    const summary = await summaryOf(graph);
    const [from = [], to = []] = await Promise.all(names.map((name) => endsNamed(graph, name, summary)));
    // Everything is close to everything else through a repository, a release or a bot.
    const hubs = new Set([UNNAMED_COMMIT, ...summary.bots]);
    const isHub = (id: string): boolean =>
      (hubs.has(id) || /^(repo|release):/.test(id)) && !from.includes(id) && !to.includes(id);
    const search = (starts: string[], ...directions: ('out' | 'in')[]): Search => ({
      reachedBy: new Map(starts.map((id) => [id, undefined])),
      frontier: starts,
      directions,
    });
    // A chain of calls says more than a shorter path through a shared file or commit.
    const path =
      (await connect(graph, search(from, 'out'), search(to, 'in'), CODE_STEPS, input.depth, isHub)) ??
      (await connect(graph, search(from, 'in'), search(to, 'out'), CODE_STEPS, input.depth, isHub)) ??
      (await connect(graph, search(from, 'out', 'in'), search(to, 'out', 'in'), STEPS, input.depth, isHub));
    const nodes = await nodesById(graph, path?.ids ?? []);
    evidence.add([...nodes.values()], path?.edges);
    const steps = (path?.ids ?? []).map((id, at): Step => {
      const [node, edge] = [nodes.get(id), path?.edges[at - 1]];
      const relation = edge && STEPS[edge.kind]?.[edge.to === id ? 0 : 1];
      return { id, label: node ? labelOf(node, summary) : id, url: node && linkOf(node, summary), relation };
    });
    return { from: names[0], to: names[1], steps };
  },

  render({ from, to, steps }, input) {
    if (steps.length === 0) return `Nothing connects ${from} and ${to} within ${plural(input.depth, 'step')}.`;
    const rows = steps.map(({ label, relation, url }) =>
      [relation && `  ${relation}`, label, url].filter(Boolean).join(' '),
    );
    return [`${plural(steps.length - 1, 'step')} from ${from} to ${to}:`, ...rows].join('\n');
  },
});

function labelOf(node: GraphNode, summary: HistorySummary): string {
  if (node.kind === 'Person') return nameOf(someone(node, summary));
  if (node.path) return row(node);
  return `${isCommitId(node.id) ? commitRef(node.id) : node.name} ${oneLine(node.signature ?? node.doc ?? '', 100)}`.trim();
}

async function endsNamed(graph: GraphReader, name: string, summary: HistorySummary): Promise<string[]> {
  if (summary.files.includes(name) || summary.deleted.includes(name)) return [name];
  const event = await findEvent(graph, name, summary);
  if (event) return [event.id];
  const ids = (nodes: GraphNode[]): string[] => nodes.map(({ id }) => id);
  const named = await findSubject(graph, { symbol: name });
  const found = named.length > 0 ? named : (await findPeople(graph, name)).slice(0, 1);
  if (found.length > 0) return ids(found);
  const paths = [...summary.files, ...summary.deleted].filter((path) => `/${path}/`.includes(`/${name}/`));
  return paths.length > 0 ? paths : ids(await resolveSubject(graph, { symbol: name }));
}

async function costOf(
  graph: GraphReader,
  { frontier, directions }: Search,
  kinds: readonly EdgeKind[],
): Promise<number> {
  const stride = Math.max(Math.ceil(frontier.length / MOST_COUNTED), 1);
  const sample = frontier.filter((_, at) => at % stride === 0);
  const counts = await Promise.all(directions.map((direction) => graph.countEdges(sample, direction, kinds)));
  return sumOf(
    counts.flatMap((byId) => [...byId.values()]),
    (count) => count * stride,
  );
}

/** Searches from both ends at once, always widening the side that has fewer edges to read. */
async function connect(
  graph: GraphReader,
  forward: Search,
  backward: Search,
  steps: typeof STEPS,
  mostSteps: number,
  isHub: (id: string) => boolean,
): Promise<{ ids: string[]; edges: GraphEdge[] } | undefined> {
  const kinds = Object.keys(steps) as EdgeKind[];
  let meeting = forward.frontier.find((id) => backward.reachedBy.has(id));
  for (let taken = 0; meeting === undefined; taken++) {
    for (const side of [forward, backward]) side.cost ??= await costOf(graph, side, kinds);
    const [near, far] = Number(forward.cost) <= Number(backward.cost) ? [forward, backward] : [backward, forward];
    if (taken === mostSteps || near.frontier.length === 0 || near.reachedBy.size > MOST_VISITED) return undefined;
    meeting = await widen(graph, near, far, kinds, isHub);
  }
  const [head, tail] = [walkBack(forward, meeting), walkBack(backward, meeting)];
  return { ids: [...head.ids.reverse(), meeting, ...tail.ids], edges: [...head.edges.reverse(), ...tail.edges] };
}

/** Takes one step, and gives an id that both sides have reached as soon as there is one. */
async function widen(
  graph: GraphReader,
  near: Search,
  far: Search,
  kinds: readonly EdgeKind[],
  isHub: (id: string) => boolean,
): Promise<string | undefined> {
  const { frontier } = near;
  const batch = Math.ceil(frontier.length / Math.ceil(Number(near.cost) / EDGES_AT_ONCE || 1));
  Object.assign(near, { frontier: [], cost: undefined });
  for (const direction of near.directions)
    for (let at = 0; at < frontier.length; at += batch)
      for (const edge of await graph.edges(frontier.slice(at, at + batch), direction, kinds)) {
        const id = direction === 'out' ? edge.to : edge.from;
        if (near.reachedBy.has(id) || isHub(id)) continue;
        near.reachedBy.set(id, edge);
        if (far.reachedBy.has(id)) return id;
        near.frontier.push(id);
      }
  return undefined;
}

function walkBack({ reachedBy }: Search, start: string): { ids: string[]; edges: GraphEdge[] } {
  const [ids, edges]: [string[], GraphEdge[]] = [[], []];
  for (let id = start, edge = reachedBy.get(id); edge; edge = reachedBy.get(id)) {
    id = edge.from === id ? edge.to : edge.from;
    ids.push(id);
    edges.push(edge);
  }
  return { ids, edges };
}
