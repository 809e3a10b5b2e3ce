// A recording, as it relates to today's code.
import {
  type CoverageReader,
  digestOf,
  functionOf,
  type RecordedTest,
  type SymbolCoverage,
  type TestName,
  testKey,
  textOf,
} from '../../graph/coverage.ts';
import { isRunnable } from '../../graph/layout.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { groupBy } from '../../platform/collections.ts';
import type { Context } from '../question.ts';
import type { Sources } from './sources.ts';

export interface Staleness {
  tests: number;
  /** Of the oldest test, in seconds since 1970. */
  time: number;
  /** Of the functions that the answer rests on, how many have been edited since they were recorded. */
  editedSince: number;
}

export class Recorded {
  private readonly loaded = new Map<string, SymbolCoverage[]>();
  private readonly cases: Map<string, RecordedTest[]>;
  /** Files that are known to be as they were recorded. */
  private readonly unchanged = new Set<string>();
  private readonly current = new Map<string, string | undefined>();

  private constructor(
    readonly tests: readonly RecordedTest[],
    private readonly digests: ReadonlyMap<string, string[]>,
    private readonly reader: CoverageReader,
    private readonly sources: Sources,
  ) {
    this.cases = groupBy(tests, (test) => testKey(functionOf(test)));
  }

  /** `work` gets undefined where nothing has been recorded. */
  static use<Result>(
    context: Context,
    sources: Sources,
    work: (recorded?: Recorded) => Promise<Result>,
  ): Promise<Result> {
    if (!context.coverage) return work();
    return context.coverage(async (reader) => {
      const tests = await reader.tests();
      return work(tests.length > 0 ? new Recorded(tests, await reader.digests(), reader, sources) : undefined);
    });
  }

  /** Whether anything ran this symbol. */
  has(id: string): boolean {
    return this.digests.has(id);
  }

  async load(ids: readonly string[]): Promise<void> {
    const missing = [...new Set(ids)].filter((id) => this.has(id) && !this.loaded.has(id));
    if (missing.length === 0) return;
    for (const coverage of await this.reader.symbols(missing)) {
      this.loaded.set(coverage.symbol, [...(this.loaded.get(coverage.symbol) ?? []), coverage]);
    }
  }

  /** The versions of a symbol that has been loaded. */
  of(id: string): readonly SymbolCoverage[] {
    return this.loaded.get(id) ?? [];
  }

  /**
   * Whether the recording knows every test, and every function but those in `except` is as it was. Nothing can then reach
   * a change by a way that was not measured.
   */
  async isComplete(graph: GraphReader, except: ReadonlySet<string>): Promise<boolean> {
    const files = await graph.nodes([...this.digests.keys()].filter((id) => !id.includes('::')));
    for (const file of files) {
      const now = await this.digestNow(file);
      if (now === undefined || this.digests.get(file.id)?.every((digest) => digest === now))
        this.unchanged.add(file.id);
    }
    const touched = files.filter(({ id }) => !this.unchanged.has(id)).map(({ path }) => path);
    // A test that was added to a file which is recorded whole is in no record of its own.
    if (touched.some((path) => this.cases.has(path))) return false;
    for (const node of await graph.find({ paths: touched })) {
      if (!except.has(node.id) && (await this.isEdited(node))) return false;
    }
    if ([...this.cases.values()].some((cases) => cases.length < (cases[0]?.cases ?? 0))) return false;

    const holders = new Map(this.tests.map((test) => [test.node, test]));
    const isKnown = ({ id, path }: GraphNode): boolean =>
      holders.has(id) || holders.has(path) || this.has(id) || except.has(id);
    if (!(await graph.find({ kinds: ['Test'] })).every(isKnown)) return false;
    // Jest does not measure test files themselves.
    for (const node of await graph.nodes(
      [...holders.values()].filter(({ path }) => !this.has(path)).map(({ node }) => node),
    )) {
      if (!(await this.isCurrent(holders.get(node.id) as RecordedTest, node))) return false;
    }
    return true;
  }

  /** Whether a function that ran has been edited since, so that it may now run other code. */
  async isEdited(node: GraphNode): Promise<boolean> {
    const digests = this.digests.get(node.id);
    if (!digests || !isRunnable(node) || this.unchanged.has(node.path)) return false;
    const now = await this.digestNow(node);
    return now !== undefined && digests.some((digest) => digest !== now);
  }

  /** Whether a recorded test is still what `node`, which holds it, says. */
  async isCurrent(test: RecordedTest, node: GraphNode): Promise<boolean> {
    if (this.unchanged.has(node.path)) return true;
    return ((await this.digestNow(node)) ?? test.digest) === test.digest;
  }

  /** The recorded cases of a test function, or else the record of its whole file. */
  casesOf(test: TestName): readonly RecordedTest[] {
    return this.cases.get(testKey(test)) ?? this.cases.get(test.path) ?? [];
  }

  staleness(editedSince: number): Staleness {
    const time = this.tests.reduce((oldest, test) => Math.min(oldest, test.time), Number.POSITIVE_INFINITY);
    return { tests: this.tests.length, time, editedSince };
  }

  /** Undefined with no source at hand, as in a team's graph. */
  private async digestNow(node: GraphNode): Promise<string | undefined> {
    if (!this.current.has(node.id)) {
      const lines = await this.sources.lines(node.path);
      this.current.set(node.id, lines.length > 0 ? digestOf(textOf(node, lines)) : undefined);
    }
    return this.current.get(node.id);
  }
}

/**
 * Where today's `offsets` within a symbol were when it was recorded. A line that is new takes the place after the nearest
 * line above it that is not.
 */
export function recordedOffsets(offsets: readonly number[], now: readonly number[], then: readonly number[]): number[] {
  const places: number[] = [];
  let next = 0;
  for (const [at, hash] of now.entries()) {
    // A line is taken to have moved up only with its neighbour, since one line alone, such as `else:`, recurs.
    const isMoved = (old: number, place: number): boolean =>
      place > next && old === hash && then[place + 1] === now[at + 1];
    const place = then[next] === hash ? next : then.findIndex(isMoved);
    places.push(place < 0 ? next : place);
    if (place >= 0) next = place + 1;
  }
  return [...new Set(offsets.map((offset) => places[offset] ?? next))];
}

/** A line that no test ran may be the rest of a statement, or an `else`, so the nearest one above that some test did. */
export function nearestRun(offset: number, { traces }: SymbolCoverage): number | undefined {
  const above = traces.map(({ lines }) => lines.findLast((line) => line <= offset) ?? -1);
  const nearest = above.reduce((a, b) => Math.max(a, b), -1);
  return nearest < 0 ? undefined : nearest;
}

export function describeStaleness({ time, editedSince }: Staleness, now = Date.now() / 1000): string {
  const days = Math.floor((now - time) / 86_400);
  const age = days < 1 ? 'within the last day' : days === 1 ? 'a day ago' : `${days} days ago`;
  const edited = editedSince === 1 ? '1 related function has' : `${editedSince} related functions have`;
  return `Coverage was recorded ${age}${editedSince > 0 ? `; ${edited} been edited since` : ''}.`;
}
