import { UndirectedGraph } from 'graphology';
import louvain from 'graphology-communities-louvain';

export interface Tie {
  from: string;
  to: string;
  weight: number;
}

/**
 * Groups whose members are tied more to each other than to the rest, largest first. Direction is ignored, and the same
 * ties in the same order give the same groups. A higher `resolution` makes smaller ones.
 */
export function communities(ties: readonly Tie[], resolution = 1): string[][] {
  const graph = new UndirectedGraph<object, { weight: number }>();
  for (const { from, to, weight } of ties) {
    if (from !== to && weight > 0) graph.updateEdge(from, to, (edge) => ({ weight: (edge.weight ?? 0) + weight }));
  }
  const groups: string[][] = [];
  for (const [id, group] of Object.entries(louvain(graph, { resolution, randomWalk: false }))) {
    groups[group] ??= [];
    groups[group].push(id);
  }
  return groups.filter(Boolean).sort((a, b) => b.length - a.length);
}
