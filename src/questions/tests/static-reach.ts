import type { GraphNode } from '../../graph/model.ts';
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

/** What may depend on `seeds`, themselves included, each by its likeliest path. Unless `whole`, only what is near. */
export async function staticReach(
  links: Links,
  seeds: readonly GraphNode[],
  whole: boolean,
): Promise<Map<string, Step>> {
  const best = new Map<string, Step>(seeds.map((node) => [node.id, { node, weight: 1 }]));
  let level = [...best.values()];
  while (level.length > 0) {
    await links.load(level.map(({ node }) => node));
    const improved = new Map<string, Step>();
    for (const next of level) {
      for (const link of links.from(next.node)) {
        const weight = next.weight * PASSES[link.relation];
        if (weight <= (best.get(link.node.id)?.weight ?? -1)) continue;
        const step = { ...link, next, weight };
        best.set(link.node.id, step);
        improved.set(link.node.id, step);
      }
    }
    level = [...improved.values()];
    if (!whole) level = best.size > NEAR.nodes ? [] : level.filter(({ weight }) => weight * PASSES.uses >= NEAR.weight);
  }
  return best;
}
