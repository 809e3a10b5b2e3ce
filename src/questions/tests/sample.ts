// Orders the affected tests so that a fault shows early. Likely tests lead, but each pick lowers those that are like it,
// since tests that take the same way through the code tend to pass or fail together.
import { functionOf, testKey } from '../../graph/coverage.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { type Branch, branchesOf } from './branches.ts';
import { type Candidate, isRequired } from './candidates.ts';
import type { Change } from './change.ts';
import { relevanceOf } from './relevance.ts';
import type { Affected } from './selection.ts';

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
const MOST_RANKED_OF_A_PART = 200;
const MOST_SPREAD = 200;

// These were fitted to planted bugs. Without a recording the sample is larger and leans
// more on words, as there is less else to go by.
const MEASURED = { sampleSize: 22, unrelated: 0.2, trustInWords: 1, fileSteepness: 0.1 };
const STATIC = { sampleSize: 32, unrelated: 0.05, trustInWords: 2, fileSteepness: 0.3 };
const CASES_IN_A_FILE = 4;
const USUAL_BREADTH = 20;
/** Below this share of the best measured weight, a test is not sampled even if there is room. */
const UNLIKELY = 0.05;
const NOTHING_NEW = 0.5;
const SPENT_BY_A_PICK = 0.7;

/** Without a `limit`, the sample is as many tests as run in about the same short time. */
export async function order(graph: GraphReader, change: Change, affected: Affected, limit?: number): Promise<Ordered> {
  const byWeight = affected.candidates.toSorted((a, b) => b.weight - a.weight || (testKey(a) < testKey(b) ? -1 : 1));
  const required = byWeight.filter(isRequired);
  const optional = byWeight.filter((candidate) => !isRequired(candidate));
  const least = (optional[0]?.weight ?? 0) * (optional[0]?.basis === 'measured' ? UNLIKELY : 0);
  const likely = optional
    .filter(({ weight, basis }) => weight >= least && (basis !== 'spawns' || optional[0]?.basis === 'spawns'))
    .slice(0, affected.isPart ? MOST_RANKED_OF_A_PART : MOST_RANKED);

  const entries = await entriesOf(graph, likely, change, affected);
  const picks = spread(entries, limit === undefined ? undefined : limit - required.length);
  const rest = entries.filter((entry) => !picks.includes(entry)).sort((a, b) => scoreOf(b) - scoreOf(a));
  const ranked = new Set(likely);
  const tests = [
    ...required,
    ...[...picks, ...rest].map(({ candidate }) => candidate),
    ...optional.filter((candidate) => !ranked.has(candidate)),
  ];
  return { tests, sampled: Math.min(Math.max(required.length + picks.length, limit ?? 0), tests.length) };
}

function scoreOf({ likelihood, kin, novelty }: Entry): number {
  let score = likelihood * (NOTHING_NEW + novelty);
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
      const lost = branch.worth * SPENT_BY_A_PICK;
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
    const breadth = index === undefined ? undefined : affected.recorded?.tests[index]?.breadth;
    const model = breadth === undefined ? STATIC : MEASURED;
    const cases = name === '' ? CASES_IN_A_FILE : model === STATIC ? await casesOf(candidate, affected) : 1;
    const related = (model.unrelated + (relevance.get(candidate.node) ?? 0)) ** model.trustInWords;
    // A narrow test is more likely to check what it runs, and a test with few cases leaves room for others.
    const focus = breadth === undefined ? cases ** -0.5 : (USUAL_BREADTH / (breadth + 1)) ** 0.15;
    const way = (model === STATIC ? step?.next : step)?.node.id;
    entries.push({
      candidate,
      likelihood: weight * related * focus,
      cost: Math.min(cases / model.sampleSize, 0.5),
      kin: [
        kinOf(testKey(functionOf(candidate)), 1),
        kinOf(`file ${path}`, model.fileSteepness),
        kinOf(`way ${way}`, 0.1),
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
