// What tests were seen to run. It stands beside the graph rather than in it as edges, because a small project already
// has a hundred thousand pairs of test and function.
import { createHash } from 'node:crypto';
import type { GraphNode } from './model.ts';

/** A test as its runner knows it. */
export interface TestName {
  path: string;
  /** Within the file, as in `TestSigner::test_sign[sha1]`. Empty for the whole file. */
  name: string;
}

export interface RecordedTest extends TestName {
  /** The node that holds its code: a `Test`, or else its class or file. */
  node: string;
  /** Of that node's text. */
  digest: string;
  /** How many cases its test function has, recorded or not. */
  cases: number;
  skipped: boolean;
  /** It starts another process, in which nothing was measured. */
  spawns?: boolean;
  /** It opens files under a runner that blames one left open on the test that is running when it is collected. */
  mayLeak?: boolean;
  /** How many functions it ran. */
  breadth: number;
  /** Seconds since 1970. */
  time: number;
}

/** One way through a function, and the tests that went that way. */
export interface Trace {
  /** Ascending, counted from zero at the symbol's first line. */
  lines: number[];
  /** Ascending indexes into the recording's tests. */
  tests: number[];
}

/** For a function or a whole file. After partial runs a symbol may have one for each version of its text. */
export interface SymbolCoverage {
  symbol: string;
  path: string;
  /** A hash for each line as it was, which is how lines are found again after an edit. A file has one hash in all. */
  text: number[];
  traces: Trace[];
  /** The tests on whose behalf it ran outside of them: in a shared fixture, or while their file was loaded. */
  served: number[];
  /** Whether it ran outside of every test, as at import. */
  atLoad: boolean;
}

export interface Recording {
  tests: RecordedTest[];
  symbols: SymbolCoverage[];
}

/** What a question may ask of a recording. Where there is none, there are no tests. */
export interface CoverageReader {
  tests(): Promise<RecordedTest[]>;
  /** Ordered by symbol. A symbol that nothing ran is left out. */
  symbols(ids: readonly string[]): Promise<SymbolCoverage[]>;
  /** Every symbol that ran, with the `digestOf` each `text` that it was recorded with. */
  digests(): Promise<Map<string, string[]>>;
}

/** The meta value in which a team's graph has the patterns of the tests that always run. */
export const ALWAYS_RUN = 'settings.alwaysRunTests';

/** Joins the titles of a test that is written as a callback. */
export const TITLE_SEPARATOR = ' > ';

export function testKey({ path, name }: TestName): string {
  return name ? `${path}::${name}` : path;
}

/** The test function of which a parametrised test is one case. */
export function functionOf({ path, name }: TestName): TestName {
  return { path, name: path.endsWith('.py') ? name.replace(/\[.*/s, '') : name };
}

/** Every test that ran the symbol itself. */
export function testsOf(versions: readonly SymbolCoverage[]): number[] {
  // `flatMap` copies one element at a time, which shows on lists this long.
  return ([] as number[]).concat(...versions.flatMap(({ traces }) => traces.map(({ tests }) => tests)));
}

// Recordings keep the results of these, so they are a stored format.

/** FNV-1a. */
function lineHash(line: string): number {
  let state = 0x811c9dc5;
  const end = line.trimEnd().length;
  for (let at = 0; at < end; at++) state = Math.imul(state ^ line.charCodeAt(at), 0x01000193);
  return state >>> 8;
}

export function digestOf(text: readonly number[]): string {
  return createHash('sha1').update(text.join()).digest('base64url').slice(0, 11);
}

/** The `text` of a node, given its file's lines. */
export function textOf(node: GraphNode, lines: readonly string[]): number[] {
  if (node.kind === 'File') return [createHash('sha1').update(lines.join('\n')).digest().readUIntBE(0, 6)];
  return lines.slice(node.line - 1, node.endLine).map(lineHash);
}

/** Code that starts a process, which in a test is most often the project's own program. */
export const SPAWNS =
  /sys\.executable|subprocess\.(run|Popen|call|check_\w+)\(|\bexec\.Command|\b(execa|fork|(?<!::)spawn|execFile)(Sync)?\(|\bexecSync\(|\bCommand::(new|cargo_bin)\(|\bProcessBuilder\(/;
