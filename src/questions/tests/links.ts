// All the ways in which a change spreads. Unlike the walk behind `impact`, this keeps every link rather than a shortest
// path, and follows those that are only possible, because a missed test costs more than a needless one.
import { posix } from 'node:path';
import { unresolvedCalls } from '../../graph/guesses.ts';
import { unresolvedId } from '../../graph/ids.ts';
import { familyOf, isRunnable } from '../../graph/layout.ts';
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { groupBy } from '../../platform/collections.ts';
import { declarerOf } from './names.ts';
import type { Sources } from './sources.ts';

/**
 * How `node` depends on what the link comes from. A `standIn` is a base method or a class, whose users may run it. An
 * `owner` holds it and may run it unseen, and a `part` is held by it.
 */
export type Relation = 'uses' | 'guess' | 'standIn' | 'owner' | 'part' | 'imports';

export interface Link {
  node: GraphNode;
  relation: Relation;
  edge?: GraphEdge;
}

/** One node on a path from a test to the change. The changed symbol has no `next`. */
export interface Step extends Partial<Link> {
  node: GraphNode;
  next?: Step;
  /** From 0 to 1: how likely a fault in the change is to show here. */
  weight: number;
}

export function stepsOf(step: Step): Step[] {
  const steps = [step];
  for (let next = step.next; next; next = next.next) steps.push(next);
  return steps;
}

const INCOMING = ['CALLS', 'USES', 'EXTENDS', 'IMPORTS', 'HANDLES', 'REQUESTS', 'DEFINES'] as const;

/** Methods that the language, or a library, calls by convention. */
export const IMPLICIT =
  /^__\w+__$|^(String|Error|Read|Write|Close|ServeHTTP|(Unm|M)arshal\w+|toString|toJSON|equals|hashCode)$/;

interface Surroundings {
  incoming: GraphEdge[];
  outgoing: GraphEdge[];
  unresolved: GraphEdge[];
}

export class Links {
  private readonly known = new Map<string, Link[]>();
  private readonly nodes = new Map<string, GraphNode>();

  /** `changed` are the ids of the changed symbols. A changed class or file changes all that it holds. */
  constructor(
    private readonly graph: GraphReader,
    private readonly sources: Sources,
    private readonly changed: ReadonlySet<string>,
  ) {}

  /** The links of a node that has been loaded. */
  from(node: GraphNode): readonly Link[] {
    return this.known.get(node.id) ?? [];
  }

  has(node: GraphNode): boolean {
    return this.known.has(node.id);
  }

  /** About how many links each of these has, without loading them. */
  sizes(nodes: readonly GraphNode[]): Promise<Map<string, number>> {
    return this.graph.countEdges(
      nodes.map(({ id }) => id),
      'in',
      INCOMING,
    );
  }

  async load(level: readonly GraphNode[]): Promise<void> {
    const fresh = [...new Map(level.map((node) => [node.id, node])).values()].filter(({ id }) => !this.known.has(id));
    if (fresh.length === 0) return;
    const ids = (nodes: readonly GraphNode[]): string[] => nodes.map(({ id }) => id);
    const holders = fresh.filter((node) => this.passesToParts(node));
    const incoming = await this.graph.edges(ids(fresh), 'in', INCOMING);
    const outgoing = [
      ...(await this.graph.edges(ids(fresh.filter((node) => node.props?.member)), 'out', ['OVERRIDES'])),
      ...(await this.graph.edges(ids(holders), 'out', ['DEFINES'])),
    ];
    const unresolved = await unresolvedCalls(this.graph, fresh);
    await this.fetch([...incoming, ...unresolved].map(({ from }) => from).concat(outgoing.map(({ to }) => to)));

    await this.fetch(fresh.flatMap((node) => declarerOf(node) ?? []));

    const [into, outOf, byName] = [
      groupBy(incoming, ({ to }) => to),
      groupBy(outgoing, ({ from }) => from),
      groupBy(unresolved, ({ to }) => to),
    ];
    for (const node of fresh) {
      const links = await this.linksOf(node, {
        incoming: into.get(node.id) ?? [],
        outgoing: outOf.get(node.id) ?? [],
        unresolved: (node.props?.member && byName.get(unresolvedId(node.name))) || [],
      });
      this.known.set(node.id, links.concat(await this.sharers(node)));
    }
  }

  private passesToParts(node: GraphNode): boolean {
    return (node.kind === 'Class' || node.kind === 'File') && (this.changed.has(node.id) || node.role === 'test');
  }

  private async fetch(ids: readonly string[]): Promise<void> {
    const missing = [...new Set(ids)].filter((id) => !this.nodes.has(id));
    for (const node of await this.graph.nodes(missing)) this.nodes.set(node.id, node);
  }

  private async linksOf(node: GraphNode, { incoming, outgoing, unresolved }: Surroundings): Promise<Link[]> {
    const links: Link[] = [];
    const definition = incoming.find((edge) => edge.kind === 'DEFINES');
    const owner = definition && this.nodes.get(definition.from);
    // The product runs a fake's method only for the tests that make that fake, and those are reached through its class.
    const isFake = node.role === 'test' && owner?.kind === 'Class';
    let servesProduct = false;
    const link = (id: string, relation: Relation, edge?: GraphEdge): void => {
      const other = this.nodes.get(id);
      if (!other || id === node.id) return;
      if (isFake && other.role !== 'test' && (relation === 'standIn' || relation === 'guess')) servesProduct = true;
      else links.push({ node: other, relation, edge });
    };
    for (const edge of incoming) {
      if (edge.kind !== 'DEFINES') link(edge.from, edge.kind === 'IMPORTS' ? 'imports' : 'uses', edge);
    }
    for (const edge of outgoing) link(edge.to, edge.kind === 'OVERRIDES' ? 'standIn' : 'part', edge);
    const isUsed = links.some((each) => node.role === 'test' || each.node.role !== 'test');
    for (const edge of unresolved) {
      if (sameFamily(this.nodes.get(edge.from), node)) {
        link(edge.from, 'guess', { ...edge, kind: 'CALLS', to: node.id, confidence: 'guess' });
      }
    }

    if (node.kind === 'Test') link(declarerOf(node) ?? '', 'standIn');
    if (owner && node.props?.constructs) link(owner.id, 'standIn', definition);
    else if (owner && (await this.isRunByOwner(node, owner, isUsed && !servesProduct)))
      link(owner.id, 'owner', definition);
    return links;
  }

  /** Whether using `owner` may run `node` with no call that the graph could see. */
  private async isRunByOwner(node: GraphNode, owner: GraphNode, isUsed: boolean): Promise<boolean> {
    if (node.kind === 'Test') return false;
    if (isRunnable(owner)) return !(isUsed && owner.props?.suite);
    if (owner.kind !== 'File') return !isUsed || IMPLICIT.test(node.name) || node.kind === 'Variable';
    if (node.kind === 'Variable') return node.role === 'test' && !isUsed;
    if (node.kind !== 'Function') return false;
    if (node.role === 'test') return !isUsed || (await this.sources.header(node)).join().includes('autouse');
    // A decorator may register it, as with a route or a command.
    return node.name === 'init' || (!isUsed && /^\s*@/.test((await this.sources.header(node))[0] ?? ''));
  }

  /** The test files that load a file without importing it. */
  private async sharers(file: GraphNode): Promise<Link[]> {
    const isConftest = file.name === 'conftest.py';
    if (file.kind !== 'File' || !(isConftest || file.path.endsWith('.go'))) return [];
    const folder = posix.dirname(file.path);
    const below = await this.graph.find({ kinds: ['File'], under: folder === '.' ? undefined : folder });
    return below
      .filter((other) => other.role === 'test' && other.id !== file.id && sameFamily(other, file))
      .filter((other) => isConftest || posix.dirname(other.path) === folder)
      .map((node) => ({ node, relation: 'imports' }));
  }
}

/** A name that two languages share says nothing. */
function sameFamily(a: { path: string } | undefined, b: { path: string }): boolean {
  return a !== undefined && familyOf(a.path) === familyOf(b.path);
}
