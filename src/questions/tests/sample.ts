// Orders the affected tests so that a fault shows early. Likely tests lead, but each pick lowers those that are like it,
// since tests that take the same way through the code tend to pass or fail together.
import { functionOf, testKey } from '../../graph/coverage.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { type Branch, branchesOf } from './branches.ts';
import type { Change } from './change.ts';
import { relevanceOf } from './relevance.ts';
import { type Affected, type Candidate, isRequired } from './selection.ts';
import { T } from './tune.ts';

export interface Ordered {
  /** All candidates, the sample first. */
  tests: Candidate[];
  sampled: number;
}

/** Tests that are alike in one way, and how many of them have been picked. */
interface Kin {
  picked: number;
  /** How fast each pick lowers the rest. */
  steepness: number;
  /** What is left of their scores. */
  left: number;
}

interface Entry {
  candidate: Candidate;
  likelihood: number;
  /** Its share of a whole sample. */
  cost: number;
  kin: Kin[];
  branches: Branch[];
  /** The worth of its branches, which falls as picks take them. */
  novelty: number;
}

/** Only so many of the weightiest candidates compete, which bounds the time on a large suite. */
const MOST_RANKED = 3000;
const MOST_SPREAD = 200;

/** Without a `limit`, the sample is as many tests as run in about the same short time. */
export async function order(graph: GraphReader, change: Change, affected: Affected, limit?: number): Promise<Ordered> {
  const byWeight = affected.candidates.toSorted((a, b) => b.weight - a.weight || (testKey(a) < testKey(b) ? -1 : 1));
  const required = byWeight.filter(isRequired);
  const optional = byWeight.filter((candidate) => !isRequired(candidate));
  const least = (optional[0]?.weight ?? 0) * (optional[0]?.basis === 'measured' ? T.cut : 0);
  const likely = optional.filter(({ weight }) => weight >= least).slice(0, MOST_RANKED);

  const entries = await entriesOf(graph, likely, change, affected);
  const picks = spread(entries, limit === undefined ? undefined : limit - required.length);
  const rest = entries.filter((entry) => !picks.includes(entry)).sort((a, b) => scoreOf(b) - scoreOf(a));
  const tests = [
    ...required,
    ...[...picks, ...rest].map(({ candidate }) => candidate),
    ...optional.slice(likely.length),
  ];
  return { tests, sampled: Math.min(Math.max(required.length + picks.length, limit ?? 0), tests.length) };
}

function scoreOf({ likelihood, kin, novelty }: Entry): number {
  let score = likelihood * (T.base + novelty) ** T.np;
  for (const { left } of kin) score *= left;
  return score;
}

function spread(entries: readonly Entry[], count: number | undefined): Entry[] {
  const picks: Entry[] = [];
  const open = new Set(entries);
  let room = count === undefined ? 1 : Number.POSITIVE_INFINITY;
  while (open.size > 0 && room > 1e-9 && picks.length < Math.min(count ?? MOST_SPREAD, MOST_SPREAD)) {
    let [best, bestScore] = [entries[0] as Entry, -1];
    for (const entry of open) {
      const score = scoreOf(entry);
      if (score > bestScore) [best, bestScore] = [entry, score];
    }
    open.delete(best);
    picks.push(best);
    room -= best.cost;
    for (const kin of best.kin) kin.left = (1 + ++kin.picked) ** -kin.steepness;
    for (const branch of best.branches) {
      const lost = branch.worth * T.decay;
      branch.worth -= lost;
      for (const taker of branch.takers) (entries[taker] as Entry).novelty -= lost;
    }
  }
  return picks;
}

async function entriesOf(
  graph: GraphReader,
  candidates: readonly Candidate[],
  change: Change,
  affected: Affected,
): Promise<Entry[]> {
  const relevance = await relevanceOf(
    graph,
    [...new Set(candidates.map(({ node }) => node))],
    change.symbols,
    affected,
  );
  const kinByKey = new Map<string, Kin>();
  const kinOf = (key: string, steepness: number): Kin => {
    const kin = kinByKey.get(key) ?? { picked: 0, steepness, left: 1 };
    kinByKey.set(key, kin);
    return kin;
  };
  const entries: Entry[] = [];
  for (const candidate of candidates) {
    const { index, step, weight, path, name } = candidate;
    const related = relevance.get(candidate.node) ?? 0;
    const breadth = index === undefined ? undefined : affected.recorded?.tests[index]?.breadth;
    const cases = name === '' ? T.fileCost : breadth === undefined ? await casesOf(candidate, affected) : 1;
    entries.push({
      candidate,
      likelihood:
        breadth === undefined
          ? (weight ** (affected.recorded ? 1 : T.sw) * (T.sfloor + related) ** T.spower) / cases ** T.cost
          : weight * (T.floor + related) ** T.power * (20 / (breadth + 1)) ** T.breadth,
      cost: Math.min(cases / (breadth === undefined ? T.sbudget : T.budget), 0.5),
      kin: [
        kinOf(testKey(functionOf(candidate)), T.fn),
        kinOf(`file ${path}`, breadth === undefined ? T.sfile : T.fileD),
        kinOf(`way ${(breadth === undefined ? step?.next : step)?.node.id}`, T.via),
      ],
      branches: [],
      novelty: 0,
    });
  }
  for (const branch of await branchesOf(graph, candidates, change, affected)) {
    for (const taker of branch.takers) {
      const entry = entries[taker] as Entry;
      entry.branches.push(branch);
      entry.novelty += branch.worth;
    }
  }
  return entries;
}

/** A guess at how many cases a test has: a parametrised one lists about one a line. */
async function casesOf({ node }: Candidate, { sources }: Affected): Promise<number> {
  const header = await sources.header(node);
  return header.some((line) => line.includes('parametrize')) ? Math.max(header.length - 5, 3) : 1;
}
