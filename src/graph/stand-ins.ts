import type { EdgeKind, GraphEdge, GraphNode } from './model.ts';
import type { Direction, GraphReader } from './ports.ts';

/** A node whose callers may really run another: a base method for its override, or a class for its constructor. */
export interface StandIn {
  node: GraphNode;
  /** The id of the node that it stands in for. */
  for: string;
  relation: 'base' | 'override' | 'class';
  /** What links the two, `node` included. */
  nodes: GraphNode[];
  edges: GraphEdge[];
}

export async function standInsOf(
  graph: GraphReader,
  nodes: readonly GraphNode[],
  withOverrides: boolean,
): Promise<StandIn[]> {
  const functions = nodes.filter((node) => node.kind === 'Function' || node.kind === 'Variable');
  const constructors = functions.filter((node) => node.props?.constructs === true);
  const methods = functions.filter((node) => node.props?.member === true && node.props.constructs !== true);
  return [
    ...(await spread(graph, startingAt(methods, 'base'), 'out', 'OVERRIDES')),
    ...(withOverrides ? await overridesOf(graph, methods) : []),
    ...(await classesBuiltBy(graph, constructors)),
  ];
}

/** What overrides or implements these methods, at any distance. */
export function overridesOf(graph: GraphReader, methods: readonly GraphNode[]): Promise<StandIn[]> {
  return spread(graph, startingAt(methods, 'override'), 'in', 'OVERRIDES');
}

function startingAt(nodes: readonly GraphNode[], relation: StandIn['relation']): StandIn[] {
  return nodes.map((node) => ({ node, for: node.id, relation, nodes: [], edges: [] }));
}

/** Each constructor's class, and the subclasses that inherit the constructor. */
async function classesBuiltBy(graph: GraphReader, constructors: readonly GraphNode[]): Promise<StandIn[]> {
  const names = new Map(constructors.map((node) => [node.id, node.name]));
  const owners = await extend(graph, startingAt(constructors, 'class'), 'in', 'DEFINES', new Set());
  const heirs = await spread(graph, owners, 'in', 'EXTENDS', async (subclasses) => {
    const ownId = (subclass: StandIn): string => `${subclass.node.id}.${names.get(subclass.for)}`;
    const own = new Set((await graph.nodes(subclasses.map(ownId))).map((node) => node.id));
    return subclasses.filter((subclass) => !own.has(ownId(subclass)));
  });
  return [...owners, ...heirs];
}

/** Follows one kind of edge as far as it goes, through the nodes that `keep` lets pass. */
async function spread(
  graph: GraphReader,
  start: readonly StandIn[],
  direction: Direction,
  kind: EdgeKind,
  keep = async (found: StandIn[]): Promise<StandIn[]> => found,
): Promise<StandIn[]> {
  const seen = new Set(start.map(({ node }) => node.id));
  const levels: StandIn[][] = [];
  for (let level = start; level.length > 0; level = levels.at(-1) ?? []) {
    levels.push(await keep(await extend(graph, level, direction, kind, seen)));
  }
  return levels.flat();
}

async function extend(
  graph: GraphReader,
  level: readonly StandIn[],
  direction: Direction,
  kind: EdgeKind,
  seen: Set<string>,
): Promise<StandIn[]> {
  if (level.length === 0) return [];
  const [near, far] = direction === 'out' ? (['from', 'to'] as const) : (['to', 'from'] as const);
  const byId = new Map(level.map((standIn) => [standIn.node.id, standIn]));
  const links = new Map<string, GraphEdge>();
  for (const edge of await graph.edges([...byId.keys()], direction, [kind])) {
    if (!seen.has(edge[far])) links.set(edge[far], edge);
    seen.add(edge[far]);
  }
  return (await graph.nodes([...links.keys()])).map((node) => {
    const edge = links.get(node.id) as GraphEdge;
    const previous = byId.get(edge[near]) as StandIn;
    return { ...previous, node, nodes: [...previous.nodes, node], edges: [...previous.edges, edge] };
  });
}
