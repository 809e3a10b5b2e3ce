// Ties measured lines to the symbols that hold them, so that a recording outlives edits elsewhere in the file.
import {
  digestOf,
  functionOf,
  type RecordedTest,
  type Recording,
  SPAWNS,
  type SymbolCoverage,
  type TestName,
  testKey,
  testsOf,
  textOf,
} from '../../graph/coverage.ts';
import { symbolId } from '../../graph/ids.ts';
import { bodyStart, isRunnable } from '../../graph/layout.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import type { Hit, MeasuredTest, Measurement } from './measurement.ts';

export interface Code {
  graph: GraphReader;
  /** The text that the tests ran. Undefined leaves the file out. */
  source(path: string): Promise<string | undefined>;
}

interface SourceFile {
  nodes: GraphNode[];
  lines: string[];
}

type IndexOf = (test: TestName) => number | undefined;

export async function anchor(measurement: Measurement, code: Code): Promise<Recording> {
  const tests = await anchorTests(measurement.tests, code);
  const indexes = new Map(tests.map((test, index) => [testKey(test), index]));
  const known = new Map<TestName, number | undefined>();
  const indexOf: IndexOf = (test) => {
    if (!known.has(test)) known.set(test, indexes.get(testKey(test)));
    return known.get(test);
  };

  const symbols: SymbolCoverage[] = [];
  for (const [path, readers] of measurement.files) {
    const file = await readFile(path, code);
    if (!file) continue;
    const tally = new FileTally(file);
    for (const read of readers) for (const hit of read()) tally.add(hit, indexOf);
    const coverage = tally.coverage();
    for (const index of testsOf(spawners(file, coverage))) (tests[index] as RecordedTest).spawns = true;
    symbols.push(...coverage);
  }
  for (const coverage of symbols.filter(({ symbol, path }) => symbol !== path)) {
    for (const index of testsOf([coverage])) (tests[index] as RecordedTest).breadth++;
  }
  return { tests, symbols };
}

/** The tests and test helpers that start a process, which is most often the project's own program. */
function spawners({ nodes, lines }: SourceFile, coverage: readonly SymbolCoverage[]): SymbolCoverage[] {
  const textOfNode = (node: GraphNode): string => lines.slice(node.line - 1, node.endLine).join('\n');
  const helpers = nodes.filter((node) => node.role === 'test' && isRunnable(node) && SPAWNS.test(textOfNode(node)));
  return coverage.filter(({ symbol }) => helpers.some(({ id }) => id === symbol));
}

async function readFile(path: string, { graph, source }: Code): Promise<SourceFile | undefined> {
  const text = await source(path);
  return text === undefined ? undefined : { nodes: await graph.find({ paths: [path] }), lines: text.split('\n') };
}

/** A test that ran twice, as under two Vitest projects, is recorded once. */
async function anchorTests(measured: readonly MeasuredTest[], code: Code): Promise<RecordedTest[]> {
  const time = Math.floor(Date.now() / 1000);
  const files = new Map<string, Map<string, string>>();
  const tests = new Map<string, RecordedTest>();
  for (const { path, name, cases, outcome, mayLeak } of measured) {
    const digests = files.get(path) ?? digestsOf(await readFile(path, code));
    files.set(path, digests);
    const key = testKey({ path, name });
    // An inherited or generated test has no node of its own.
    const parts = functionOf({ path, name }).name.split('::');
    const holders = [...parts.map((_, at) => symbolId(path, parts.slice(0, parts.length - at).join('.'))), path];
    const node = holders.find((id) => digests.has(id));
    if (node === undefined) continue;
    const skipped = outcome === 'skipped' && (tests.get(key)?.skipped ?? true);
    tests.set(key, { path, name, node, digest: digests.get(node) ?? '', cases, skipped, mayLeak, breadth: 0, time });
  }
  return [...tests.values()];
}

function digestsOf(file: SourceFile | undefined): Map<string, string> {
  return new Map(file?.nodes.map((node) => [node.id, digestOf(textOf(node, file.lines))]));
}

interface SymbolTally {
  node: GraphNode;
  linesByTest: Map<number, number[]>;
  served: Set<number>;
  atLoad: boolean;
}

/** Brackets and comments can show as run when the function around them was only defined. */
const NO_CODE = /^[\s)\]},;]*$|^\s*(\/\/|\/?\*[\s*/])/;

class FileTally {
  private readonly lines: readonly string[];
  private readonly whole: SymbolTally[];
  private readonly functions: SymbolTally[];
  /** By line: the innermost function whose body is there. */
  private readonly owners: (SymbolTally | undefined)[];

  constructor({ nodes, lines }: SourceFile) {
    const start = (node: GraphNode): SymbolTally => ({
      node,
      linesByTest: new Map(),
      served: new Set(),
      atLoad: false,
    });
    this.lines = lines;
    this.whole = nodes.filter((node) => node.kind === 'File').map(start);
    this.functions = nodes
      .filter(isRunnable)
      .sort((a, b) => b.endLine - b.line - (a.endLine - a.line))
      .map(start);
    this.owners = new Array(lines.length + 1).fill(undefined);
    for (const tally of this.functions) this.owners.fill(tally, bodyStart(tally.node, lines), tally.node.endLine + 1);
    for (const [index, line] of lines.entries()) if (NO_CODE.test(line)) this.owners[index + 1] = undefined;
  }

  add({ stretch, lines }: Hit, indexOf: IndexOf): void {
    const reached = new Map<SymbolTally, number[]>();
    for (const line of lines) {
      const owner = this.owners[line];
      if (!owner) continue;
      const offsets = reached.get(owner);
      if (offsets) offsets.push(line - owner.node.line);
      else reached.set(owner, [line - owner.node.line]);
    }
    for (const tally of this.whole) reached.set(tally, []);

    if ('serves' in stretch) {
      const served = stretch.serves.flatMap((test) => indexOf(test) ?? []);
      for (const tally of reached.keys()) {
        tally.atLoad = true;
        for (const index of served) tally.served.add(index);
      }
      return;
    }
    const index = indexOf(stretch.test);
    if (index === undefined) return;
    for (const [{ linesByTest }, offsets] of reached) {
      const earlier = linesByTest.get(index);
      linesByTest.set(index, earlier ? [...new Set([...earlier, ...offsets])] : offsets);
    }
  }

  coverage(): SymbolCoverage[] {
    return [...this.whole, ...this.functions]
      .filter(({ linesByTest, atLoad }) => atLoad || linesByTest.size > 0)
      .map(({ node, linesByTest, served, atLoad }) => ({
        symbol: node.id,
        path: node.path,
        text: textOf(node, this.lines),
        traces: tracesOf(linesByTest),
        served: [...served].sort(ascending),
        atLoad,
      }));
  }
}

const ascending = (a: number, b: number): number => a - b;

function tracesOf(linesByTest: ReadonlyMap<number, number[]>): SymbolCoverage['traces'] {
  const traces = new Map<string, { lines: number[]; tests: number[] }>();
  for (const [test, lines] of [...linesByTest].sort(([a], [b]) => a - b)) {
    const key = lines.sort(ascending).join();
    const trace = traces.get(key);
    if (trace) trace.tests.push(test);
    else traces.set(key, { lines, tests: [test] });
  }
  return [...traces.values()];
}
