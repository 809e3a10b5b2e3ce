// The recorded tests that a change can reach. Running the changed lines is the plain case. The rest is what line coverage
// cannot see: values, code that runs once for many tests, and code that no test has run yet.
import { type SymbolCoverage, testsOf, textOf } from '../../graph/coverage.ts';
import { bodyStart, isRunnable } from '../../graph/layout.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { ChangedSymbol } from './change.ts';
import type { Link, Links, Step } from './links.ts';
import { nearestRun, type Recorded, recordedOffsets } from './recorded.ts';
import type { Sources } from './sources.ts';
import { PASSES } from './static-reach.ts';

/** How a recorded test gets to the change: it ran the node of `step`. */
export interface Measured {
  step: Step;
  weight: number;
  /** True when it ran the very line that changed, or that leads on to the change. */
  ranLine: boolean;
  /** True when the node ran on the test's behalf, in shared set-up. */
  inSetUp: boolean;
}

export interface MeasuredReach {
  /** By index into the recording's tests. */
  tests: Map<number, Measured>;
  /** `Test` nodes that the change reaches other than by a call that could have been measured. */
  named: Step[];
}

/** `loading` follows a call that was made at import, to find the value that it produced. */
type Visit = { step: Step; lines: readonly number[]; loading: boolean };

/** The weight of a test that ran a function but not the line in question. */
const ELSEWHERE = 0.02;
const IN_SET_UP = 0.1;
const CACHE = /cache|memo(?!ry)|lazy|\bonce\b/i;
const CACHE_HOPS = 3;
/** A value that is computed once is computed in one test of each worker. */
const MOST_WORKERS = 8;

export class MeasuredWalk {
  private readonly reach: MeasuredReach = { tests: new Map(), named: [] };
  private readonly seen = new Set<string>();

  constructor(
    private readonly recorded: Recorded,
    private readonly links: Links,
    private readonly sources: Sources,
  ) {}

  /** `edited` are the dependents of the change that differ from their recording, and so may reach it by new ways. */
  async from(symbols: readonly ChangedSymbol[], edited: readonly Step[]): Promise<MeasuredReach> {
    await this.walk(symbols.map(({ node, lines }) => ({ step: { node, weight: 1 }, lines, loading: false })));
    await this.recorded.load(edited.map(({ node }) => node.id));
    for (const step of edited) await this.take({ ...step, weight: step.weight * IN_SET_UP }, []);
    return this.reach;
  }

  private async walk(start: readonly Visit[]): Promise<void> {
    for (let level = start; level.length > 0; ) {
      const nodes = level.map(({ step }) => step.node);
      await this.links.load(nodes);
      await this.recorded.load(nodes.map(({ id }) => id));
      const next: Visit[][] = [];
      for (const visit of level) {
        const key = `${visit.loading} ${visit.step.node.id}`;
        if (this.seen.has(key)) continue;
        this.seen.add(key);
        next.push(await this.visit(visit));
      }
      level = next.flat();
    }
  }

  private async visit({ step, lines, loading }: Visit): Promise<Visit[]> {
    const { node } = step;
    const onward = (isLoading: boolean): Visit[] => this.links.from(node).map((link) => follow(step, link, isLoading));
    // The users of a base method or a class run the change only by way of it, so its own tests do not count.
    if (step.relation === 'standIn') return onward(loading);
    if (!isRunnable(node)) {
      if (node.kind === 'File' && !step.next) await this.take({ ...step, weight: PASSES.imports }, []);
      return onward(false);
    }

    const versions = this.recorded.of(node.id);
    const firstOfBody = bodyStart(node, await this.sources.lines(node.path));
    const inHeader = lines.some((line) => line < firstOfBody);
    const atLoad = versions.some((version) => version.atLoad);
    if (loading && !inHeader) {
      this.takeServed(step, versions);
      return atLoad ? onward(true) : [];
    }

    if (node.kind === 'Test') this.reach.named.push(step);
    await this.take(step, inHeader ? [] : lines);
    const tests = new Set(testsOf(versions));
    if (tests.size === 0 && !atLoad) return onward(false);
    // A decorator can keep the body from running at all.
    const isDecorated = inHeader && /^\s*@/.test((await this.sources.header(node))[0] ?? '');
    const others = isDecorated && !step.next ? onward(false).map(lowered) : atLoad ? onward(true) : [];
    return step.next && step.relation !== 'part' ? others : [...others, ...(await this.behindCaches(step, tests))];
  }

  private async take(step: Step, lines: readonly number[]): Promise<void> {
    const versions = this.recorded.of(step.node.id);
    const now = lines.length > 0 ? textOf(step.node, await this.sources.lines(step.node.path)) : [];
    const offsets = lines.map((line) => Math.max(line - step.node.line, 0));
    for (const version of versions) {
      const wanted = new Set(recordedOffsets(offsets, now, version.text).map((offset) => nearestRun(offset, version)));
      for (const trace of version.traces) {
        const ranLine = trace.lines.some((line) => wanted.has(line));
        const weight = step.weight * (ranLine || wanted.size === 0 || wanted.has(undefined) ? 1 : ELSEWHERE);
        for (const test of trace.tests) this.offer(test, { step, weight, ranLine, inSetUp: false });
      }
    }
    this.takeServed(step, versions);
  }

  private takeServed(step: Step, versions: readonly SymbolCoverage[]): void {
    const measured = { step, weight: step.weight * IN_SET_UP, ranLine: false, inSetUp: true };
    for (const test of versions.flatMap(({ served }) => served)) this.offer(test, measured);
  }

  private offer(test: number, measured: Measured): void {
    if (measured.weight > (this.reach.tests.get(test)?.weight ?? 0)) this.reach.tests.set(test, measured);
  }

  /** A cached result reaches tests that never run the code behind it. These visits find them through its callers. */
  private async behindCaches(start: Step, tests: ReadonlySet<number>): Promise<Visit[]> {
    const visits: Visit[] = [];
    const seen = new Set([start.node.id]);
    let level = [start];
    for (let hops = 0; hops <= CACHE_HOPS && level.length > 0; hops++) {
      await this.links.load(level.map(({ node }) => node));
      const callers: Step[] = [];
      for (const step of level) {
        const next = this.links.from(step.node).map((link) => follow(step, link, false));
        if (await this.hasCacheDecorator(step.node)) visits.push(...next.map(lowered));
        for (const { step: caller } of next) {
          if (!seen.has(caller.node.id) && caller.relation !== 'guess' && caller.node.kind !== 'Test')
            callers.push(caller);
          seen.add(caller.node.id);
        }
      }
      level = callers.filter((step) => step.relation === 'standIn' || this.recorded.has(step.node.id));
      for (const step of level) {
        if (await this.keepsResult(step, tests, hops === 0)) visits.push(lowered({ step, lines: [], loading: false }));
      }
    }
    return visits;
  }

  private async hasCacheDecorator(node: GraphNode): Promise<boolean> {
    return isRunnable(node) && (await this.sources.header(node)).some((line) => /^\s*@/.test(line) && CACHE.test(line));
  }

  /** Whether a caller speaks of a cache, or ran the changed code in its first tests only. */
  private async keepsResult({ node }: Step, tests: ReadonlySet<number>, isDirect: boolean): Promise<boolean> {
    const speaksOfCache = isRunnable(node) && CACHE.test(await this.sources.text(node));
    if (!speaksOfCache && !(isDirect && tests.size <= MOST_WORKERS)) return false;
    await this.recorded.load([node.id]);
    const own = testsOf(this.recorded.of(node.id)).sort((a, b) => a - b);
    if (speaksOfCache) return own.some((test) => tests.has(test));
    return tests.size > 0 && own.slice(0, tests.size).every((test) => tests.has(test));
  }
}

function follow(next: Step, link: Link, loading: boolean): Visit {
  return {
    step: { ...link, next, weight: next.weight * PASSES[link.relation] },
    lines: link.edge?.lines ?? [],
    loading,
  };
}

function lowered(visit: Visit): Visit {
  return { ...visit, step: { ...visit.step, weight: visit.step.weight * IN_SET_UP } };
}
