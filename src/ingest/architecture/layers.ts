import { DirectedGraph } from 'graphology';
import { stronglyConnectedComponents } from 'graphology-components';
import type { Tie } from '../../graph/communities.ts';
import { addTo, groupBy, sumOf } from '../../platform/collections.ts';

export interface Layering {
  layers: Map<string, number>;
  /** The light dependencies without which there would be no cycle. */
  upward: Set<Tie>;
  /** Groups that all reach each other, each from its lowest member up. */
  cycles: string[][];
}

/** Inside a cycle nearly everything touches everything, so only this share of a module's outward ties lifts it. */
const LIFTING_SHARE = 0.1;
const MOST_PASSES = 8;

export function layer(names: readonly string[], ties: readonly Tie[]): Layering {
  const graph = new DirectedGraph();
  for (const name of names) graph.addNode(name);
  for (const { from, to } of ties) graph.addEdge(from, to);
  const outward = groupBy(ties, ({ from }) => from);
  const inward = groupBy(ties, ({ to }) => to);
  const layering: Layering = { layers: new Map(), upward: new Set(), cycles: [] };
  // A component comes after all those that it reaches.
  for (const component of stronglyConnectedComponents(graph)) {
    const order = lowestFirst(component.sort(), outward, inward);
    const members = new Set(order);
    if (order.length > 1) layering.cycles.push(order);
    for (const name of order) {
      const own = outward.get(name) ?? [];
      const least = LIFTING_SHARE * sumOf(own, ({ weight }) => weight);
      let height = 0;
      for (const tie of own) {
        const below = layering.layers.get(tie.to);
        if (below === undefined) layering.upward.add(tie);
        else if (!members.has(tie.to) || tie.weight >= least) height = Math.max(height, below + 1);
      }
      layering.layers.set(name, height);
    }
  }
  layering.cycles.sort((a, b) => b.length - a.length);
  return layering;
}

type Ties = ReadonlyMap<string, readonly Tie[]>;

/** An order in which little weight points upward: each member in turn moves to where it costs least. */
function lowestFirst(members: string[], outward: Ties, inward: Ties): string[] {
  const pulls = new Map(members.map((name) => [name, pullsOn(name, outward, inward)]));
  const net = (name: string): number => sumOf(pulls.get(name)?.values() ?? [], (pull) => pull);
  let order = members.toSorted((a, b) => net(a) - net(b));
  for (let pass = 0, before = ''; pass < MOST_PASSES && before !== order.join('\n'); pass++) {
    before = order.join('\n');
    for (const name of members) {
      const others = order.filter((other) => other !== name);
      let gain = 0;
      const gains = [0, ...others.map((other) => (gain += pulls.get(name)?.get(other) ?? 0))];
      const best = Math.max(...gains);
      if (best > (gains[order.indexOf(name)] ?? 0)) order = others.toSpliced(gains.indexOf(best), 0, name);
    }
  }
  return order;
}

/** How much more `name` depends on each other module than that one does on it. */
function pullsOn(name: string, outward: Ties, inward: Ties): Map<string, number> {
  const pulls = new Map<string, number>();
  for (const { to, weight } of outward.get(name) ?? []) addTo(pulls, to, weight);
  for (const { from, weight } of inward.get(name) ?? []) addTo(pulls, from, -weight);
  return pulls;
}
