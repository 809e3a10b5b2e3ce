import { addressFrom, usualGraph } from '../../store/falkordb/address.ts';
import { TeamGraph } from '../../store/falkordb/team-graph.ts';

const graphs = new Map<string, TeamGraph>();

/** One connection for each graph, for as long as the process lives. An idle one does not keep it alive. */
export function teamGraph(name = usualGraph()): TeamGraph {
  const address = addressFrom();
  const key = JSON.stringify([address, name]);
  const graph = graphs.get(key) ?? new TeamGraph(address, name);
  graphs.set(key, graph);
  return graph;
}
