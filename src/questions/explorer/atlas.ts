import { pathInId } from '../../graph/ids.ts';
import type { EdgeKind, GraphEdge, GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { type Arrow, arrowOf, type Bubble, bubbleOf } from './picture.ts';

/** Past this, nothing more is opened. */
const MOST_BUBBLES = 20_000;
/** From a file to its module, or in a brain to its repository. */
const HOME_KINDS: EdgeKind[] = ['BELONGS_TO', 'PART_OF'];

/** The code as bubbles within bubbles: modules hold files, and those hold symbols. */
export class Atlas {
  readonly bubbles = new Map<string, Bubble>();
  isCut = false;

  private constructor(
    private readonly graph: GraphReader,
    /** By path. */
    private readonly homes: ReadonlyMap<string, string>,
  ) {}

  static async of(graph: GraphReader, outermost: readonly GraphNode[]): Promise<Atlas> {
    const edges = await graph.edges(idsOf(outermost), 'in', HOME_KINDS);
    const atlas = new Atlas(graph, new Map(edges.map(({ from, to }) => [from, to])));
    const inhabited = new Set(atlas.homes.values());
    for (const node of outermost) atlas.add(node, { state: inhabited.has(node.id) ? 'closed' : undefined });
    return atlas;
  }

  add(node: GraphNode, more: Partial<Bubble> = {}): void {
    this.bubbles.set(node.id, { ...bubbleOf(node), ...more });
  }

  homeOf(id: string): string | undefined {
    return this.homes.get(pathInId(id));
  }

  /** All that must be open for a node to be seen, outermost first. */
  async around(id: string): Promise<string[]> {
    const home = this.homeOf(id);
    if (home === undefined) return [];
    const [owner] = await this.graph.edges([id], 'in', ['DEFINES']);
    return owner ? [...(await this.around(owner.from)), owner.from] : [home];
  }

  /** Opens `shallow` by one level and `deep` all the way, each once it is seen. */
  async open(shallow: ReadonlySet<string>, deep: ReadonlySet<string>): Promise<void> {
    const isDeep = ({ id, parent }: Bubble): boolean =>
      deep.has(id) || (parent !== undefined && isDeep(this.bubbles.get(parent) as Bubble));
    const isWanted = (bubble: Bubble): boolean => shallow.has(bubble.id) || isDeep(bubble);
    let level = [...this.bubbles.values()].filter(isWanted);
    while (level.length > 0) {
      const inner = await this.fill(level);
      // A module of one file would open on nothing new.
      level = inner.filter((bubble) => isWanted(bubble) || (bubble.kind === 'File' && this.isAlone(bubble, inner)));
    }
  }

  /** The bubble of a node, or else the innermost one that holds it. */
  holderOf(id: string): Bubble | undefined {
    const path = pathInId(id);
    for (let end = id.length; end > path.length; end = id.lastIndexOf('.', end - 1)) {
      const symbol = this.bubbles.get(id.slice(0, end));
      if (symbol) return symbol;
    }
    return this.bubbles.get(path) ?? this.bubbles.get(this.homes.get(path) ?? '');
  }

  /** A bubble and those around it, innermost first. */
  outwards(bubble: Bubble | undefined): Bubble[] {
    return bubble ? [bubble, ...this.outwards(this.bubbles.get(bubble.parent ?? ''))] : [];
  }

  /** Edges as arrows between the bubbles that hold their ends, one for each pair, heaviest first. */
  arrows(edges: readonly GraphEdge[]): Arrow[] {
    const pairs = new Map<string, Arrow>();
    for (const edge of edges) {
      const [from, to] = [this.holderOf(edge.from), this.holderOf(edge.to)];
      if (!from || !to || this.outwards(from).includes(to) || this.outwards(to).includes(from)) continue;
      const arrow = { ...arrowOf(edge), from: from.id, to: to.id };
      const earlier = pairs.get(pairOf(arrow));
      if (earlier) earlier.weight += arrow.weight;
      else pairs.set(pairOf(arrow), arrow);
    }
    return [...pairs.values()].sort((a, b) => b.weight - a.weight);
  }

  private isAlone(file: Bubble, level: readonly Bubble[]): boolean {
    return level.every((other) => other === file || other.parent !== file.parent);
  }

  private async fill(level: readonly Bubble[]): Promise<Bubble[]> {
    const owners = new Set(idsOf(level.filter(({ state }) => state === 'closed')));
    const defined = await this.graph.edges([...owners], 'out', ['DEFINES']);
    const members = [...this.homes, ...defined.map(({ from, to }) => [to, from] as const)];
    const parents = new Map(members.filter(([id, parent]) => owners.has(parent) && !this.bubbles.has(id)));
    const room = Math.max(MOST_BUBBLES - this.bubbles.size, 0);
    this.isCut ||= parents.size > room;
    const nodes = await this.graph.nodes([...parents.keys()].slice(0, room));
    const holding = await this.graph.countEdges(idsOf(nodes), 'out', ['DEFINES']);
    return nodes.map((node) => {
      const parent = this.bubbles.get(parents.get(node.id) as string) as Bubble;
      parent.state = 'open';
      this.add(node, { parent: parent.id, state: holding.has(node.id) ? 'closed' : undefined });
      return this.bubbles.get(node.id) as Bubble;
    });
  }
}

export const idsOf = (nodes: readonly { id: string }[]): string[] => nodes.map(({ id }) => id);
export const pairOf = ({ from, to }: Arrow): string => `${from}\0${to}`;
