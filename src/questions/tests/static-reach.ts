import type { GraphNode } from '../../graph/model.ts';
import { sumOf } from '../../platform/collections.ts';
import type { Links, Relation, Step } from './links.ts';

/** How much of a step's weight each kind of link passes on. */
export const PASSES: Readonly<Record<Relation, number>> = {
  uses: 0.7,
  guess: 0.4,
  standIn: 0.8,
  owner: 0.5,
  part: 0.5,
  imports: 0.1,
};

/** The walk that stops short looks this far: three calls, or so many nodes. */
const NEAR = { weight: 0.3, nodes: 150 };

/** The walk for a sample stops when it has followed so many links and found so many tests. */
export const ENOUGH = { links: 1500, tests: 64 };
const NODES_A_TURN = 64;

/** What may depend on the seeds, themselves included, each by its likeliest path. */
export type Reach = Map<string, Step>;

const startAt = (seeds: readonly GraphNode[]): Reach => new Map(seeds.map((node) => [node.id, { node, weight: 1 }]));

/** Follows the links of `level`, and gives the steps that are new or likelier than before. */
async function advance(links: Links, best: Reach, level: readonly Step[]): Promise<Step[]> {
  await links.load(level.map(({ node }) => node));
  const improved: Reach = new Map();
  for (const next of level) {
    for (const { node, relation, edge } of links.from(next.node)) {
      const weight = next.weight * PASSES[relation];
      if (weight <= (best.get(node.id)?.weight ?? -1)) continue;
      const step = { node, relation, edge, next, weight };
      best.set(node.id, step);
      improved.set(node.id, step);
    }
  }
  return [...improved.values()];
}

export async function wholeReach(links: Links, seeds: readonly GraphNode[]): Promise<Reach> {
  const best = startAt(seeds);
  for (let level = [...best.values()]; level.length > 0; ) level = await advance(links, best, level);
  return best;
}

export async function nearReach(links: Links, seeds: readonly GraphNode[]): Promise<Reach> {
  const best = startAt(seeds);
  for (let level = [...best.values()]; level.length > 0; ) {
    const found = await advance(links, best, level);
    level = best.size > NEAR.nodes ? [] : found.filter(({ weight }) => weight * PASSES.uses >= NEAR.weight);
  }
  return best;
}

/** Takes the likeliest paths first, and of those the ones through little-used code, until a sample has enough to choose from. */
export async function likeliestReach(links: Links, seeds: readonly GraphNode[]): Promise<Reach> {
  const best = startAt(seeds);
  const open: Reach = new Map();
  const tests = new Set<string>();
  let followed = 0;
  for (let level = [...best.values()]; level.length > 0; level = await nextTurn(links, open)) {
    for (const step of await advance(links, best, level)) {
      open.set(step.node.id, step);
      if (step.node.kind === 'Test') tests.add(step.node.id);
    }
    followed += sumOf(level, ({ node }) => 1 + links.from(node).length);
    if (followed >= ENOUGH.links && tests.size >= ENOUGH.tests) break;
  }
  return best;
}

/** Takes the next steps out of `open`. */
async function nextTurn(links: Links, open: Reach): Promise<Step[]> {
  const likeliest = [...open.values()].sort((a, b) => b.weight - a.weight).slice(0, NODES_A_TURN);
  const sizes = await links.sizes(likeliest.map(({ node }) => node));
  const sizeOf = ({ node }: Step): number => sizes.get(node.id) ?? 0;
  const turn: Step[] = [];
  let room = ENOUGH.links / 2;
  for (const step of likeliest.sort((a, b) => sizeOf(a) - sizeOf(b))) {
    room -= sizeOf(step);
    if (room < 0 && turn.length > 0) break;
    turn.push(step);
    open.delete(step.node.id);
  }
  return turn;
}
