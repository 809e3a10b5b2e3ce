// The one walk from a piece of code to what depends on it, shared by `callers`, `impact` and `tests`.
import { guessesInto } from './guesses.ts';
import { pathInId } from './ids.ts';
import type { EdgeKind, GraphEdge, GraphNode } from './model.ts';
import type { GraphReader } from './ports.ts';
import { type StandIn, standInsOf } from './stand-ins.ts';

export interface Walk {
  depth: number;
  /** The edges to follow backwards. By default `CALLS` and `USES`. */
  kinds?: readonly EdgeKind[];
  /** Also follow guessed calls. A certain path is kept in preference to a shorter, guessed one. */
  guesses?: boolean;
  /** Also take calls to what overrides a seed, as when its contract changes and not only its body. */
  overriders?: boolean;
  /** Also take a function to depend on the functions nested in it, since it may hand them on unseen. */
  enclosing?: boolean;
  /** Stop soon after this many dependents, or several times as many edges. */
  most?: number;
  /** Files that count as seeds with all that they hold, even if not all of it is walked from. */
  ownFiles?: ReadonlySet<string>;
}

/** A node, with the first step of its shortest path to a seed. */
export interface Reached {
  node: GraphNode;
  /** Zero for a seed. */
  hops: number;
  /** The next node towards the seed. A seed has none. */
  next?: Reached;
  /** Leaves `node`, and ends at `via` if there is one, or else at `next`. */
  edge?: GraphEdge;
  /** The base method, override or class through which `edge` reaches `next`. */
  via?: StandIn;
  /** True when any step of the path is a guess. */
  guessed: boolean;
}

export interface Dependents {
  /** Without the seeds: certain ones by distance, then guessed ones by distance. */
  reached: Reached[];
  /** What stands in for the seeds themselves. */
  standIns: StandIn[];
  /** True when the walk stopped at `most`, so that there may be more. */
  truncated: boolean;
}

/** Somewhere that an edge can end to reach `reached`. */
interface Entrance {
  reached: Reached;
  via?: StandIn;
}

/** Nodes a query. A walk that is limited by `most` takes fewer, and fewer still where it cannot count their edges first. */
const BATCH = 250;
const COUNTED_BATCH = 64;
const BLIND_BATCH = 16;
const EDGES_FOR_A_DEPENDENT = 4;

export async function dependents(graph: GraphReader, seeds: readonly GraphNode[], walk: Walk): Promise<Dependents> {
  const walker = new Walker(graph, walk, seeds);
  const certain: Entrance[][] = [];
  let level: Reached[] = seeds.map((node) => ({ node, hops: 0, guessed: false }));
  while (certain.length < walk.depth && level.length > 0 && !walker.isFull()) {
    const entrances = await walker.entrancesTo(level);
    certain.push(entrances);
    level = await walker.follow(entrances);
  }
  level = [];
  for (let hops = 0; walk.guesses && hops < walk.depth && !walker.isFull(); hops++) {
    const guessed = await walker.entrancesTo(level);
    level = [...(await walker.follow(guessed)), ...(await walker.guess([...(certain[hops] ?? []), ...guessed]))];
    if (level.length === 0 && hops >= certain.length) break;
  }
  const standIns = (certain[0] ?? []).flatMap(({ via }) => via ?? []);
  return { reached: walker.reached, standIns, truncated: walker.truncated };
}

/** From a dependent to its seed, both included. */
export function pathOf(reached: Reached): Reached[] {
  return reached.next ? [reached, ...pathOf(reached.next)] : [reached];
}

/** The nodes and edges on the paths of these dependents, as evidence. */
export function pathParts(dependents: readonly Reached[]): [GraphNode[], GraphEdge[]] {
  const steps = [...new Set(dependents.flatMap(pathOf))];
  return [
    steps.flatMap(({ node, via }) => [node, ...(via?.nodes ?? [])]),
    steps.flatMap(({ edge, via }) => [...(edge ? [edge] : []), ...(via?.edges ?? [])]),
  ];
}

class Walker {
  readonly reached: Reached[] = [];
  truncated = false;
  private readonly seen: Set<string>;
  private edgesRead = 0;

  constructor(
    private readonly graph: GraphReader,
    private readonly walk: Walk,
    seeds: readonly GraphNode[],
  ) {
    this.seen = new Set(seeds.map((node) => node.id));
  }

  /** Asked before more work is done, so a yes means that the result is cut short. */
  isFull(): boolean {
    const work = Math.max(this.reached.length, this.edgesRead / EDGES_FOR_A_DEPENDENT);
    this.truncated ||= work >= (this.walk.most ?? Number.POSITIVE_INFINITY);
    return this.truncated;
  }

  async entrancesTo(level: readonly Reached[]): Promise<Entrance[]> {
    const byId = new Map(level.map((reached) => [reached.node.id, reached]));
    const nodes = level.map(({ node }) => node);
    const standIns = await standInsOf(this.graph, nodes, this.walk.overriders === true && level[0]?.hops === 0);
    return [
      ...level.map((reached) => ({ reached })),
      ...standIns.map((via) => ({ reached: byId.get(via.for) as Reached, via })),
    ];
  }

  follow(entrances: readonly Entrance[]): Promise<Reached[]> {
    return this.step(entrances, this.fitting, async (targets) => {
      const ids = targets.map((node) => node.id);
      const edges = await this.graph.edges(ids, 'in', this.kinds);
      return this.walk.enclosing ? edges.concat(await this.enclosures(targets)) : edges;
    });
  }

  guess(entrances: readonly Entrance[]): Promise<Reached[]> {
    const size = this.walk.most === undefined ? BATCH : BLIND_BATCH;
    return this.step(
      entrances,
      async () => size,
      (targets) => guessesInto(this.graph, targets),
    );
  }

  private get kinds(): readonly EdgeKind[] {
    return this.walk.kinds ?? ['CALLS', 'USES'];
  }

  /** How many of these entrances to take, so that the walk stops soon among much-used ones. */
  private readonly fitting = async (entrances: readonly Entrance[]): Promise<number> => {
    if (this.walk.most === undefined || entrances.length === 1) return entrances.length;
    const ids = entrances.slice(0, COUNTED_BATCH).map((entrance) => targetOf(entrance).id);
    const counts = await this.graph.countEdges(ids, 'in', this.kinds);
    const { most } = this.walk;
    let room = Math.max(most - this.reached.length, most / 4);
    const size = ids.findIndex((id) => {
      room -= counts.get(id) ?? 0;
      return room < 0;
    });
    if (size !== 0) return size < 0 ? ids.length : size;
    // One node alone is too much. It is worth its time only while little else has been found.
    this.truncated ||= this.reached.length >= most / 2;
    return this.truncated ? 0 : 1;
  };

  private async enclosures(targets: readonly GraphNode[]): Promise<GraphEdge[]> {
    const nested = targets.filter((node) => node.qualname !== node.name && node.props?.member !== true);
    const ids = nested.filter((node) => node.kind === 'Function' || node.kind === 'Class').map((node) => node.id);
    return this.graph.edges(ids, 'in', ['DEFINES']);
  }

  private async step(
    entrances: readonly Entrance[],
    sizeOfBatch: (next: readonly Entrance[]) => Promise<number>,
    edgesInto: (targets: GraphNode[]) => Promise<GraphEdge[]>,
  ): Promise<Reached[]> {
    const start = this.reached.length;
    for (let at = 0, size = 0; at < entrances.length && !this.isFull(); at += size) {
      size = await sizeOfBatch(entrances.slice(at, at + BATCH));
      const batch = new Map<string, Entrance>();
      for (const entrance of entrances.slice(at, at + size)) {
        if (!batch.has(targetOf(entrance).id)) batch.set(targetOf(entrance).id, entrance);
      }
      await this.take(await edgesInto([...batch.values()].map(targetOf)), batch);
    }
    return this.reached.slice(start);
  }

  private async take(edges: readonly GraphEdge[], entrances: ReadonlyMap<string, Entrance>): Promise<void> {
    this.edgesRead += edges.length;
    const fresh = edges.filter(({ from }) => !this.seen.has(from) && !this.walk.ownFiles?.has(pathInId(from)));
    const sources = await this.graph.nodes([...new Set(fresh.map((edge) => edge.from))]);
    const byId = new Map(sources.map((node) => [node.id, node]));
    const isDirect = (edge: GraphEdge): boolean => entrances.get(edge.to)?.via === undefined;
    for (const edge of [...fresh.filter(isDirect), ...fresh.filter((edge) => !isDirect(edge))]) {
      const node = byId.get(edge.from);
      const entrance = entrances.get(edge.to);
      if (!node || !entrance || this.seen.has(node.id) || !reaches(node, edge, entrance.via)) continue;
      const { reached: next, via } = entrance;
      const guessed = next.guessed || edge.confidence === 'guess';
      this.seen.add(node.id);
      this.reached.push({ node, hops: next.hops + 1, next, edge, via, guessed });
    }
  }
}

function targetOf({ reached, via }: Entrance): GraphNode {
  return via?.node ?? reached.node;
}

function reaches(source: GraphNode, edge: GraphEdge, via: StandIn | undefined): boolean {
  if (edge.kind === 'DEFINES') return !via && (source.kind === 'Function' || source.kind === 'Test');
  if (via?.relation === 'class') return edge.kind === 'CALLS';
  // A method that calls its base by `super` runs that base, and never a sibling's override of it.
  return !(via?.relation === 'base' && source.name === via.node.name && edge.confidence === 'exact');
}
