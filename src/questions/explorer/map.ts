import * as z from 'zod/mini';
import type { Reached } from '../../graph/dependents.ts';
import type { EdgeKind, GraphEdge, GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { groupBy } from '../../platform/collections.ts';
import { groupsIn } from '../architecture/groups.ts';
import { reachOf } from '../code/impact.ts';
import { withContents } from '../code/targets.ts';
import { plural } from '../format.ts';
import { everybody, numberIn, summaryOf } from '../history/past.ts';
import { defineQuestion } from '../question.ts';
import { Atlas, idsOf, pairOf } from './atlas.ts';
import { type Arrow, type Bubble, isAside, type Picture } from './picture.ts';

export interface CodeMap extends Picture {
  /** What was asked to be open, and what had to be. */
  open: string[];
  /** True when there was no room for all of that. */
  isCut: boolean;
}

/** Features, or in a brain people. Search finds the others. */
const MOST_SATELLITES = 16;
/** The arrows of each bubble that are always drawn. */
const MAIN_ARROWS = 2;
const MANY_REGIONS = 30;
/** Among more bubbles than this, arrows would hide what they connect. */
const MOST_CONNECTED = 60;
const MOST_OWN_ARROWS = 80;
const MOST_IMPACT_ARROWS = 30;

const SYMBOL_LINKS: EdgeKind[] = ['CALLS', 'USES', 'EXTENDS', 'HANDLES', 'REQUESTS'];
const OTHER_LINKS: EdgeKind[] = ['IMPORTS', 'IMPLEMENTS', 'TOUCHED', 'TOUCHES', 'CITES', 'MENTIONS'];

const ids = z._default(z.array(z.string()), []);

export const map = defineQuestion({
  name: 'map',
  summary: 'Modules and features, opened to their files and symbols where asked',
  example: '',
  needs: ['history', 'architecture'],
  input: z.object({
    open: ids,
    /** Opened all the way. */
    deep: ids,
    /** Is brought into view, with its own arrows. */
    node: z.optional(z.string()),
    /** The node whose change is traced. */
    impact: z.optional(z.string()),
  }),

  async ask(input, { graph }): Promise<CodeMap> {
    const [regions, satellites] = await outermost(graph);
    const atlas = await Atlas.of(graph, [...regions, ...satellites]);
    const [selected] = await graph.nodes(input.node ? [input.node] : []);
    const [changed] = await graph.nodes(input.impact ? [input.impact] : []);
    const reached = changed ? (await reachOf(graph, [changed])).all : [];

    const open = new Set([...input.open, ...(selected ? await atlas.around(selected.id) : [])]);
    if (input.open.length === 0) for (const { node } of reached) open.add(atlas.homeOf(node.id) ?? '');
    for (const { from } of await graph.edges(input.open, 'in', ['IMPLEMENTS'])) open.add(atlas.homeOf(from) ?? '');
    await atlas.open(open, new Set(input.deep));
    if (selected && !atlas.bubbles.has(selected.id)) atlas.add(selected);
    if (changed) markReach(atlas, changed, reached);

    const arrows = [
      ...(await usualArrows(graph, atlas, regions, satellites)),
      ...(selected
        ? atlas
            .arrows(await edgesOf(graph, selected))
            .slice(0, MOST_OWN_ARROWS)
            .map(asMinor)
        : []),
      ...impactArrows(atlas, reached),
    ];
    return {
      bubbles: [...atlas.bubbles.values()],
      arrows: [...groupBy(arrows, pairOf).values()].map(merged),
      open: [...open].filter((id) => atlas.bubbles.get(id)?.state === 'open'),
      isCut: atlas.isCut,
    };
  },

  render: ({ bubbles }) => plural(bubbles.length, 'node'),
});

/** What holds files, and what is drawn around that. */
async function outermost(graph: GraphReader): Promise<[regions: GraphNode[], satellites: GraphNode[]]> {
  const modules = await groupsIn(graph, 'Module');
  if (modules.length > 0) return [modules, (await groupsIn(graph, 'Feature')).slice(0, MOST_SATELLITES)];
  const people = (await everybody(graph, await summaryOf(graph))).filter(({ props }) => !props?.bot);
  people.sort((a, b) => numberIn(b, 'commits') - numberIn(a, 'commits'));
  return [await graph.find({ kinds: ['Repo'] }), people.slice(0, MOST_SATELLITES)];
}

const merged = (same: Arrow[]): Arrow => ({ ...(same[0] as Arrow), traced: same.find(({ traced }) => traced)?.traced });
const asMinor = (arrow: Arrow): Arrow => ({ ...arrow, minor: true });

async function usualArrows(
  graph: GraphReader,
  atlas: Atlas,
  regions: readonly GraphNode[],
  satellites: readonly GraphNode[],
): Promise<Arrow[]> {
  const bubble = (id: string): Bubble => atlas.bubbles.get(id) as Bubble;
  const families = groupBy(atlas.bubbles.values(), ({ parent }) => parent);
  const inner = [...families].flatMap(([parent, members]) =>
    parent !== undefined && members.length <= MOST_CONNECTED ? idsOf(members) : [],
  );
  const [dependencies, features, work, links] = await Promise.all([
    graph.edges(idsOf(regions), 'out', ['DEPENDS_ON']),
    graph.edges(idsOf(satellites), 'in', ['IMPLEMENTS']),
    graph.edges(idsOf(satellites), 'out', ['TOUCHES']),
    graph.edges(inner, 'out', ['IMPORTS', 'CALLS', 'EXTENDS']),
  ]);
  const home = (path: string): string => atlas.homeOf(path) ?? path;
  const mainOf = (arrows: Arrow[], end: 'from' | 'to', most: number): Arrow[] =>
    [...groupBy(arrows, (arrow) => arrow[end]).values()].flatMap((own) => {
      const main = own.filter(({ upward, from }) => !upward && !isAside(bubble(from))).slice(0, most);
      return own.map((arrow) => (main.includes(arrow) ? arrow : asMinor(arrow)));
    });
  const siblings = atlas.arrows(links).filter(({ from, to }) => bubble(from).parent === bubble(to).parent);
  return [
    ...mainOf(atlas.arrows(dependencies), 'from', regions.length > MANY_REGIONS ? 1 : MAIN_ARROWS),
    ...mainOf(atlas.arrows(features.map((edge) => ({ ...edge, from: home(edge.from) }))), 'to', 1),
    ...mainOf(atlas.arrows(work.map((edge) => ({ ...edge, to: home(edge.to) }))), 'from', MAIN_ARROWS),
    ...siblings.map(asMinor),
  ];
}

async function edgesOf(graph: GraphReader, node: GraphNode): Promise<GraphEdge[]> {
  const isSymbol = node.qualname !== '';
  const own = isSymbol ? idsOf(await withContents(graph, [node])) : [node.id];
  const kinds = isSymbol ? SYMBOL_LINKS : node.kind === 'File' ? (['IMPORTS', 'IMPLEMENTS'] as const) : OTHER_LINKS;
  const edges = [...(await graph.edges(own, 'out', kinds)), ...(await graph.edges(own, 'in', kinds))];
  // What its members do is drawn as its own doing, even while it is open.
  const members = new Set(own);
  const end = (id: string): string => (members.has(id) ? node.id : id);
  return edges.map((edge) => ({ ...edge, from: end(edge.from), to: end(edge.to) }));
}

function markReach(atlas: Atlas, changed: GraphNode, reached: readonly Reached[]): void {
  for (const { node, hops } of reached) {
    // A module is not in danger because one of its tests is, unless it is made of tests.
    const lit = atlas
      .outwards(atlas.holderOf(node.id))
      .filter((bubble) => node.role !== 'test' || !bubble.files || isAside(bubble));
    for (const bubble of lit) bubble.hops = Math.min(bubble.hops ?? hops, hops);
  }
  const origin = atlas.holderOf(changed.id);
  if (origin) origin.hops = 0;
}

/** The steps to the product's own code, nearest first. There are too many to tests. */
function impactArrows(atlas: Atlas, reached: readonly Reached[]): Arrow[] {
  const byHops = groupBy(
    reached.filter(({ node }) => node.role === undefined),
    ({ hops }) => hops,
  );
  const stepOf = ({ edge, node, next }: Reached): GraphEdge[] =>
    edge && next ? [{ ...edge, from: node.id, to: next.node.id }] : [];
  return [...byHops.values()]
    .flatMap((steps) => atlas.arrows(steps.flatMap(stepOf)))
    .slice(0, MOST_IMPACT_ARROWS)
    .map((arrow) => ({ ...arrow, minor: true, traced: true }));
}
