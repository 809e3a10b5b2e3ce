// A selection as an answer shows it.
import { type TestName, testsOf } from '../../graph/coverage.ts';
import { isRunnable } from '../../graph/layout.ts';
import type { GraphEdge } from '../../graph/model.ts';
import { type Brief, brief, title } from '../format.ts';
import type { Context } from '../question.ts';
import { isWithin } from '../subject.ts';
import type { Basis, Candidate } from './candidates.ts';
import type { Change } from './change.ts';
import { type Step, stepsOf } from './links.ts';
import { runnerId } from './names.ts';
import { isDocument } from './other-files.ts';
import { Recorded, type Staleness } from './recorded.ts';
import { order } from './sample.ts';
import { type Affected, affectedTests } from './selection.ts';
import { Sources } from './sources.ts';
import { ENOUGH } from './static-reach.ts';

export interface TestPick extends TestName {
  /** As the runner knows it. */
  id: string;
  line: number;
  basis: Basis;
  /** What lies between the test and the change, the change last. */
  via: string[];
  /** True when the path has a call that only shares its name with the target. */
  guessed?: boolean;
}

export interface TestSelection {
  /** `none` is a finding, and `unknown` the lack of one. */
  verdict: 'affected' | 'none' | 'unknown';
  /** The sample, best first, and then with `all` the rest. */
  tests: TestPick[];
  /** How many of `tests` are the sample. */
  sampled: number;
  /** How many tests could be affected. */
  affected: number;
  /** Set when that is a minimum: in a large project, only `all` follows every path. */
  truncated?: boolean;
  changed: Brief[];
  /** Changed files that are not code, but may matter. */
  otherFiles: string[];
  /** Changed code that no test reaches. */
  unreached: Brief[];
  recording?: Staleness;
}

export interface SelectOptions {
  limit?: number;
  all?: boolean;
  /** Keeps to the tests in this folder. */
  in?: string;
}

/** `change` comes from `changeOf` or `wholeChange`. What the sample rests on is added to the evidence. */
export function selectTests(context: Context, change: Change, options: SelectOptions = {}): Promise<TestSelection> {
  const sources = new Sources(context);
  // A walk that stops early may find no test in one folder, or too few for a long list.
  const wantsAll = options.all === true || options.in !== undefined || (options.limit ?? 0) > ENOUGH.tests;
  return Recorded.use(context, sources, async (recorded) =>
    present(context, change, await affectedTests(context, change, sources, recorded, wantsAll), options),
  );
}

async function present(
  context: Context,
  change: Change,
  found: Affected,
  options: SelectOptions,
): Promise<TestSelection> {
  const affected = { ...found, candidates: found.candidates.filter(({ path }) => isWithin(path, options.in)) };
  const { tests, sampled } = await order(context.graph, change, affected, options.limit);

  const picks: TestPick[] = [];
  for (const [at, candidate] of tests.slice(0, options.all ? undefined : sampled).entries()) {
    const steps = at < sampled ? await fullPath(candidate, affected) : knownPath(candidate);
    if (at < sampled) addEvidence(context, candidate, steps);
    picks.push(pickOf(candidate, steps));
  }
  const changed = change.symbols.map(({ node }) => node);
  context.evidence.add(changed);
  const otherFiles = change.otherFiles.map(({ path }) => path).filter((path) => !isDocument(path));
  const isInDoubt = found.isBlind || (otherFiles.length > 0 && found.candidates.length === 0);
  return {
    verdict: tests.length > 0 ? 'affected' : isInDoubt ? 'unknown' : 'none',
    tests: picks,
    sampled,
    affected: tests.length,
    truncated: found.isPart || undefined,
    changed: changed.map(brief),
    otherFiles,
    unreached: affected.unreached.map(brief),
    recording: affected.staleness,
  };
}

function knownPath({ step, node }: Candidate): Step[] {
  return step ? stepsOf(step).filter((each) => each.node.id !== node.id) : [];
}

/** A recording says what a test ran, but not by way of what. The graph's path says so, if the test ran all of it. */
async function fullPath(candidate: Candidate, { reach, recorded }: Affected): Promise<Step[]> {
  const known = knownPath(candidate);
  const start = reach.get(candidate.node.id)?.next;
  const { index } = candidate;
  if (!start || !recorded || index === undefined) return known;
  const steps = stepsOf(start);
  const before = steps.slice(
    0,
    Math.max(
      steps.findIndex(({ node }) => node.id === known[0]?.node.id),
      0,
    ),
  );
  const ids = before
    .filter(({ node, relation }) => isRunnable(node) && relation !== 'standIn')
    .map(({ node }) => node.id);
  await recorded.load(ids);
  return ids.every((id) => testsOf(recorded.of(id)).includes(index)) ? [...before, ...known] : known;
}

function pickOf(candidate: Candidate, steps: readonly Step[]): TestPick {
  const { path, name, node, basis, file, step } = candidate;
  const isGuessed = step !== undefined && stepsOf(step).some(({ relation }) => relation === 'guess');
  const via = file ? [file] : steps.map((each) => title(each.node));
  return {
    id: runnerId(candidate),
    path,
    name,
    line: node.path === path ? node.line : 1,
    basis,
    via,
    guessed: isGuessed || undefined,
  };
}

function addEvidence({ evidence }: Context, candidate: Candidate, steps: readonly Step[]): void {
  const { node, measured, step } = candidate;
  const edges: GraphEdge[] = [step?.edge, ...steps.map(({ edge }) => edge)].filter((edge) => edge !== undefined);
  if (measured) edges.push({ kind: 'COVERS', from: node.id, to: measured.step.node.id, props: { source: 'runtime' } });
  evidence.add([node, ...steps.map((each) => each.node)], edges);
}
