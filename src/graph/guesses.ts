// A call on a receiver of unknown type is stored as an `UNRESOLVED` edge to a name. When few methods have that name,
// it is guessed to reach each of them.
import { pathInId, unresolvedId, unresolvedName } from './ids.ts';
import type { GraphEdge, GraphNode } from './model.ts';
import type { GraphReader } from './ports.ts';

/** With more namesakes than this in one language, a shared name says nothing. */
const MOST_CANDIDATES = 3;

function isMethod(node: GraphNode): boolean {
  return node.kind === 'Function' && node.props?.member === true && node.props.constructs !== true;
}

/** The calls that have the name of one of these methods and an unknown receiver. */
export function unresolvedCalls(graph: GraphReader, targets: readonly GraphNode[]): Promise<GraphEdge[]> {
  const names = new Set(targets.filter(isMethod).map((node) => node.name));
  return graph.edges([...names].map(unresolvedId), 'in', ['UNRESOLVED']);
}

export function countSites(calls: readonly GraphEdge[]): number {
  return calls.reduce((sum, call) => sum + (call.lines?.length ?? 1), 0);
}

/** `CALLS` edges, with the confidence `guess`, that end at these nodes. */
export async function guessesInto(graph: GraphReader, targets: readonly GraphNode[]): Promise<GraphEdge[]> {
  const methods = targets.filter(isMethod);
  const candidates = await candidatesNamed(graph, new Set(methods.map((node) => node.name)));
  const ids = new Set(methods.map((node) => node.id));
  const guessable = [...candidates.values()].flat().filter((node) => ids.has(node.id));
  const guesses = await pair(graph, await unresolvedCalls(graph, guessable), candidates);
  return guesses.filter((edge) => ids.has(edge.to));
}

/** The guesses that these `UNRESOLVED` edges give. */
export async function guessesFrom(graph: GraphReader, unresolved: readonly GraphEdge[]): Promise<GraphEdge[]> {
  const names = new Set(unresolved.map((edge) => unresolvedName(edge.to)));
  return pair(graph, unresolved, await candidatesNamed(graph, names));
}

/** Methods by `candidateKey`, where there are few enough. */
type Candidates = Map<string, GraphNode[]>;

function candidateKey(file: GraphNode | undefined, name: string): string {
  return `${file?.props?.language ?? ''} ${name}`;
}

async function filesAt(graph: GraphReader, paths: readonly string[]): Promise<Map<string, GraphNode>> {
  return new Map((await graph.nodes([...new Set(paths)])).map((file) => [file.id, file]));
}

async function candidatesNamed(graph: GraphReader, names: ReadonlySet<string>): Promise<Candidates> {
  const candidates: Candidates = new Map();
  if (names.size === 0) return candidates;
  const methods = (await graph.find({ kinds: ['Function'], names: [...names] })).filter(isMethod);
  const files = await filesAt(
    graph,
    methods.map((method) => method.path),
  );
  for (const method of methods) {
    const key = candidateKey(files.get(method.path), method.name);
    const namesakes = candidates.get(key);
    if (namesakes) namesakes.push(method);
    else candidates.set(key, [method]);
  }
  // Stand-ins in tests do not make a name ambiguous for the product's own code.
  for (const [key, namesakes] of candidates) {
    const few = namesakes.length > MOST_CANDIDATES ? namesakes.filter((node) => node.role !== 'test') : namesakes;
    candidates.set(key, few.length > MOST_CANDIDATES ? [] : few);
  }
  return candidates;
}

async function pair(graph: GraphReader, calls: readonly GraphEdge[], candidates: Candidates): Promise<GraphEdge[]> {
  const pathOf = (call: GraphEdge): string => pathInId(call.from);
  const files = await filesAt(graph, calls.map(pathOf));
  return calls.flatMap((call) => {
    const file = files.get(pathOf(call));
    return (candidates.get(candidateKey(file, unresolvedName(call.to))) ?? [])
      .filter((method) => method.role !== 'test' || file?.role === 'test')
      .map((method) => ({ kind: 'CALLS', from: call.from, to: method.id, lines: call.lines, confidence: 'guess' }));
  });
}
