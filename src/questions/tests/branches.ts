// A fault on a line that many tests run usually shows under one condition only. Such conditions can be seen as the
// branches that tests take in the changed function, in what it calls, and in its callers.
import type { SymbolCoverage } from '../../graph/coverage.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { overridesOf } from '../../graph/stand-ins.ts';
import type { Candidate } from './candidates.ts';
import type { Change } from './change.ts';
import type { Affected } from './selection.ts';

/** Something that only some of the candidates do. */
export interface Branch {
  /** Places in the list of candidates. */
  takers: number[];
  /** Higher when it is rare, and near the change. */
  worth: number;
}

const MOST_FUNCTIONS = 10;
/** A branch that more than this share of the candidates take will be taken by the sample anyway. */
const COMMON = 0.7;
/** The closeness of a caller, or of a function that is called away from the edited lines. */
const FURTHER = 0.3;

export async function branchesOf(
  graph: GraphReader,
  candidates: readonly Candidate[],
  change: Change,
  affected: Affected,
): Promise<Branch[]> {
  const { recorded } = affected;
  const places = new Map(candidates.flatMap(({ index }, at) => (index === undefined ? [] : [[index, at]])));
  if (!recorded || places.size < 2) return [];
  const near = [...(await nearness(graph, candidates, change, affected))]
    .filter(([id]) => recorded.has(id))
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_FUNCTIONS);
  await recorded.load(near.map(([id]) => id));
  return near.flatMap(([id, closeness]) => {
    const groups = recorded.of(id).flatMap((coverage) => groupsIn(coverage, places));
    return groups
      .filter((takers) => takers.length > 0 && takers.length <= places.size * COMMON)
      .map((takers) => ({
        takers,
        worth: (closeness * Math.log(places.size / takers.length)) / Math.sqrt(groups.length),
      }));
  });
}

/** From 0 to 1 for the functions around the change. */
async function nearness(
  graph: GraphReader,
  candidates: readonly Candidate[],
  change: Change,
  { reach }: Affected,
): Promise<Map<string, number>> {
  const near = new Map<string, number>();
  const note = (id: string, closeness: number): void => void near.set(id, Math.max(near.get(id) ?? 0, closeness));
  const ran = new Set(candidates.flatMap(({ measured }) => measured?.step.node.id ?? []));
  for (const id of ran) note(id, 1);
  for (const { node, weight } of reach.values()) if (node.role === undefined) note(node.id, FURTHER * weight);

  const edited = new Map(change.symbols.map(({ node, lines }) => [node.id, lines]));
  const callees = new Map<string, number>();
  for (const { from, to, lines = [] } of await graph.edges([...ran].slice(0, MOST_FUNCTIONS), 'out', [
    'CALLS',
    'USES',
  ])) {
    const isBeside = lines.some((line) => edited.get(from)?.some((other) => Math.abs(other - line) <= 1));
    callees.set(to, isBeside ? 1 : FURTHER);
  }
  for (const [id, closeness] of callees) note(id, closeness);
  const methods = (await graph.nodes([...callees.keys()])).filter((node) => node.props?.member);
  for (const override of await overridesOf(graph, methods)) note(override.node.id, callees.get(override.for) ?? 0);
  return near;
}

/** For each block of lines that always run together, the candidates that ran it. */
function groupsIn({ traces }: SymbolCoverage, places: ReadonlyMap<number, number>): number[][] {
  const takers = traces.map(({ tests }) => tests.map((test) => places.get(test)).filter((at) => at !== undefined));
  const tracesByLine = new Map<number, number[]>();
  for (const [at, { lines }] of traces.entries()) {
    for (const line of takers[at]?.length ? lines : [])
      tracesByLine
        .set(line, tracesByLine.get(line) ?? [])
        .get(line)
        ?.push(at);
  }
  const blocks = new Map([...tracesByLine.values()].map((block) => [block.join(), block]));
  return [...blocks.values()].map((block) => ([] as number[]).concat(...block.map((at) => takers[at] ?? [])));
}
