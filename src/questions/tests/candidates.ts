import { functionOf, type RecordedTest, type TestName, testKey } from '../../graph/coverage.ts';
import { familyOf } from '../../graph/layout.ts';
import type { GraphNode } from '../../graph/model.ts';
import { groupBy } from '../../platform/collections.ts';
import { matcher } from '../../platform/patterns.ts';
import type { Context } from '../question.ts';
import type { Change } from './change.ts';
import type { Step } from './links.ts';
import type { Measured } from './measured-reach.ts';
import { declarerOf, namesOf, runnersOfSharedSuites, runsByFile } from './names.ts';
import { CONFIG_CODE, isDocument, widen } from './other-files.ts';
import type { Recorded } from './recorded.ts';
import type { Sources } from './sources.ts';

/** Why a test is affected. The first two are never left out of a sample. */
export type Basis = 'edited' | 'always' | 'measured' | 'static' | 'widened' | 'spawns' | 'skipped' | 'follows';

interface Unit extends TestName {
  /** Holds the test's code. */
  node: GraphNode;
}

export interface Candidate extends Unit {
  basis: Basis;
  /** From 0 to 1, by its path alone. */
  weight: number;
  /** Where its path to the change begins: at the test itself, or if `measured`, at a function that it ran. */
  step?: Step;
  measured?: Measured;
  /** Its place in the recording. */
  index?: number;
  /** The file that a `widened` test is picked for. */
  file?: string;
}

/** A test that the recording cannot speak for comes after those that it can. */
const UNRECORDED = 0.3;
const SKIPPED = 0.01;
const UNSEEN = 1e-6;
/** Below the weight of any path, however long. */
const NO_PATH = 1e-100;
const MOST_SEARCHED = 50;

const REQUIRED: readonly Basis[] = ['edited', 'always'];

/** Gathers the tests that each kind of evidence names, keeping the strongest reason for each. */
export class Candidates {
  private readonly found = new Map<string, Candidate>();
  private readonly nodes = new Map<string, GraphNode>();

  constructor(
    private readonly context: Context,
    private readonly sources: Sources,
    private readonly recorded: Recorded | undefined,
  ) {}

  /** Unless `evenIfRecorded`, a test whose recording is whole and current is left to that. */
  async addStatic(steps: readonly Step[], evenIfRecorded: boolean): Promise<void> {
    const tests = new Map(
      steps.filter(({ node }) => node.kind === 'Test' && !declarerOf(node)).map((step) => [step.node, step]),
    );
    for (const { node } of steps) this.nodes.set(node.id, node);
    const names = await namesOf(this.context.graph, [...tests.keys()]);
    const sharers = await runnersOfSharedSuites(
      this.context.graph,
      steps.map(({ node }) => node),
    );
    for (const step of steps.filter(({ node }) => sharers.has(node.id))) {
      tests.set(step.node, step);
      names.set(step.node, [{ path: step.node.path, name: '' }]);
    }
    const records = [...names.values()].flat().flatMap((name) => this.recorded?.casesOf(name)[0] ?? []);
    await this.fetch(records.map(({ node }) => node));

    for (const [node, step] of tests) {
      const isEdited = step.next === undefined;
      for (const name of names.get(node) ?? []) {
        const isRecorded = await this.isRecorded(name);
        if (isRecorded && !isEdited && !evenIfRecorded) continue;
        const cases = this.recorded?.casesOf(name) ?? [];
        const isSkipped = cases.length > 0 && cases.every(({ skipped }) => skipped);
        const weight = step.weight * (!this.recorded || isEdited ? 1 : isSkipped ? SKIPPED : UNRECORDED);
        const candidate: Candidate = { ...name, node, basis: isEdited ? 'edited' : 'static', weight, step };
        for (const each of isRecorded && !isEdited ? cases : [name]) this.offer({ ...candidate, name: each.name });
      }
    }
  }

  async addMeasured(tests: ReadonlyMap<number, Measured>): Promise<void> {
    const recordedTest = (index: number): RecordedTest => this.recorded?.tests[index] as RecordedTest;
    await this.fetch([...tests.keys()].map((index) => recordedTest(index).node));
    for (const [index, measured] of tests) {
      const test = recordedTest(index);
      const node = this.nodes.get(test.node);
      if (node?.path !== test.path) continue;
      // The cases of an edited function may have other names by now.
      const { path, name } = (await this.recorded?.isCurrent(test, node)) ? test : functionOf(test);
      this.offer({
        path,
        name,
        node,
        basis: 'measured',
        weight: measured.weight,
        step: measured.step,
        measured,
        index,
      });
    }
  }

  /** The recorded tests that can fail with no measured path to the change. */
  async addUnseen(seeds: readonly GraphNode[], measured: ReadonlyMap<number, Measured>): Promise<void> {
    const families = new Set(seeds.filter(({ role }) => role !== 'test').map(({ path }) => familyOf(path)));
    const unseen = (this.recorded?.tests ?? []).flatMap((test, index, tests): [RecordedTest, Basis][] => {
      if (test.spawns && families.has(familyOf(test.path))) return [[test, 'spawns']];
      // It may not be skipped on this machine. Where nothing ran the change, the graph has been followed to its end.
      if (test.skipped && measured.size > 0 && families.has(familyOf(test.path))) return [[test, 'skipped']];
      return tests[index - 1]?.mayLeak && measured.has(index - 1) ? [[test, 'follows']] : [];
    });
    await this.fetch(unseen.map(([{ node }]) => node));
    for (const [{ path, name, node: id }, basis] of unseen) {
      const node = this.nodes.get(id);
      if (node?.path === path) this.offer({ path, name, node, basis, weight: UNSEEN });
    }
  }

  /** The tests that start a process, where no recording says which those are. */
  async addSpawning(tests: readonly GraphNode[]): Promise<void> {
    const own = tests.filter((node) => !declarerOf(node));
    for (const [node, names] of await namesOf(this.context.graph, own))
      for (const name of names) this.offer({ ...name, node, basis: 'spawns', weight: NO_PATH });
  }

  async addOthers({ symbols, otherFiles }: Change, alwaysRun: readonly string[]): Promise<void> {
    const configs = new Set(symbols.map(({ node }) => node.path).filter((path) => CONFIG_CODE.test(path)));
    const files = [...otherFiles.map(({ path }) => path), ...configs];
    const added = symbols.filter(
      ({ node, lines }) => node.kind === 'File' && node.role === 'test' && lines.length === 0,
    );
    const isAlways = matcher(symbols.length + files.length > 0 ? alwaysRun : []);
    if (files.length + added.length + alwaysRun.length === 0) return;

    const tests = await this.context.graph.find({ kinds: ['Test'] });
    const testFiles = await this.context.graph.nodes([...new Set(tests.map(({ path }) => path))]);
    const units = await this.unitsByFile(tests, testFiles);
    const offerFile = (path: string, why: Pick<Candidate, 'basis' | 'weight' | 'file'>): void => {
      for (const unit of units.get(path) ?? []) this.offer({ ...unit, ...why });
    };
    for (const { node } of added) offerFile(node.path, { basis: 'edited', weight: 1 });
    for (const { path } of testFiles) if (isAlways(path)) offerFile(path, { basis: 'always', weight: 1 });
    // Each file costs a search of all tests, and beyond the first few adds nothing but order.
    const widening = [...files.filter((path) => !isDocument(path)), ...files.filter(isDocument)];
    const widened = new Set<string>();
    for (const [at, file] of widening.entries()) {
      for (const { path, weight } of await widen(file, testFiles, at < MOST_SEARCHED ? this.sources : undefined)) {
        if (at < MOST_SEARCHED || !widened.has(path)) offerFile(path, { basis: 'widened', weight, file });
        widened.add(path);
      }
    }
  }

  /** What to run for all of a file. */
  private async unitsByFile(tests: readonly GraphNode[], files: readonly GraphNode[]): Promise<Map<string, Unit[]>> {
    const names = await namesOf(
      this.context.graph,
      tests.filter(({ path }) => !runsByFile(path)),
    );
    const named = [...names].flatMap(([node, each]) => each.map((name) => ({ ...name, node })));
    const whole = files.filter(({ path }) => runsByFile(path)).map((node) => ({ path: node.path, name: '', node }));
    return groupBy([...named, ...whole], ({ path }) => path);
  }

  /** A function that must run takes the place of its cases, and a file that of its tests. */
  list(): Candidate[] {
    return [...this.found.values()].filter((candidate) => {
      const holders = [testKey(functionOf(candidate)), candidate.path].map((key) => this.found.get(key));
      return !holders.some((holder) => holder && holder !== candidate && absorbs(holder, candidate));
    });
  }

  private offer(candidate: Candidate): void {
    const earlier = this.found.get(testKey(candidate));
    if (!earlier || strength(candidate) > strength(earlier)) this.found.set(testKey(candidate), candidate);
  }

  private async isRecorded(name: TestName): Promise<boolean> {
    const cases = this.recorded?.casesOf(name) ?? [];
    const [first] = cases;
    const node = first && this.nodes.get(first.node);
    if (!node || cases.length < first.cases || cases.every(({ skipped }) => skipped)) return false;
    return (await this.recorded?.isCurrent(first, node)) === true;
  }

  private async fetch(ids: readonly string[]): Promise<void> {
    const missing = [...new Set(ids)].filter((id) => !this.nodes.has(id));
    for (const node of await this.context.graph.nodes(missing)) this.nodes.set(node.id, node);
  }
}

export function isRequired({ basis }: Candidate): boolean {
  return REQUIRED.includes(basis);
}

function strength(candidate: Candidate): number {
  return Number(isRequired(candidate)) * 2 + candidate.weight;
}

function absorbs(holder: Candidate, part: Candidate): boolean {
  return (
    strength(holder) >= strength(part) || (runsByFile(holder.path) && holder.basis === 'measured' && !isRequired(part))
  );
}
