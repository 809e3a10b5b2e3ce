// A `.coverage` file that was written without our probe, perhaps on another machine.
import { functionOf } from '../../graph/coverage.ts';
import type { GraphNode } from '../../graph/model.ts';
import { UserError } from '../../platform/errors.ts';
import type { Code } from './anchor.ts';
import { addHits, emptyMeasurement, type MeasuredTest, type Measurement, type Stretch } from './measurement.ts';
import type { PythonData } from './python-data.ts';

export interface PythonImport {
  measurement: Measurement;
  /** Files whose measured lines do not fit their text here. */
  outdated: string[];
}

export async function measurementOf(data: PythonData, file: string, code: Code): Promise<PythonImport> {
  if (![...data.contexts.values()].some(Boolean)) {
    throw new UserError(`${file} does not say which test ran what: record it with pytest's --cov-context=test`);
  }
  const locate = locator(
    (await code.graph.find({ kinds: ['File'] })).map(({ path }) => path),
    [...data.files.keys()],
  );
  const tests = testsIn(data, await code.graph.find({ kinds: ['Test'] }), locate);
  const measurement = { ...emptyMeasurement(), tests: [...new Set(tests.values())] };
  const stretches = new Map<number, Stretch>([...data.contexts.keys()].map((id) => [id, { serves: [] }]));
  for (const [id, test] of tests) stretches.set(id, { test });
  // Set-up may be a fixture that later tests share, so it also counts as having run for no test in particular.
  const setUps = new Map(
    [...data.contexts].filter(([, name]) => name.endsWith('|setup')).map(([id]) => [id, { serves: [] }]),
  );

  const outdated: string[] = [];
  for (const [measured, id] of data.files) {
    const path = locate(measured);
    if (path === undefined) continue;
    const lines = (await code.source(path))?.split('\n') ?? [];
    if (!fits(data.hits(id, stretches), lines)) outdated.push(path);
    else for (const each of [stretches, setUps]) addHits(measurement, path, () => data.hits(id, each));
  }
  if (measurement.tests.length === 0 || measurement.files.size === 0) {
    const cause = outdated.length > 0 ? 'another version of this code' : 'another project';
    throw new UserError(`${file} was recorded on ${cause}: its tests and lines do not fit the files here`);
  }
  return { measurement, outdated };
}

/** The file has no checksums, but a blank line or a comment cannot have run. */
function fits(hits: Iterable<{ lines: Iterable<number> }>, lines: readonly string[]): boolean {
  const isCode = lines.map((line) => !/^\s*(#|$)/.test(line));
  for (const hit of hits) for (const line of hit.lines) if (line > 1 && !isCode[line - 1]) return false;
  return true;
}

/** Finds the file here for a path elsewhere: below the folder where most of them were, or in an installed package. */
function locator(paths: readonly string[], measured: readonly string[]): (path: string) => string | undefined {
  const here = new Set(paths);
  const byEnding = new Map<string, string | undefined>();
  for (const path of paths.filter((each) => each.endsWith('.py'))) {
    for (const ending of endingsOf(path)) byEnding.set(ending, byEnding.has(ending) ? undefined : path);
  }
  const votes = new Map<string, number>();
  for (const path of measured.map(withSlashes)) {
    const ending = endingsOf(path).find((each) => here.has(each));
    if (ending) votes.set(path.slice(0, -ending.length), (votes.get(path.slice(0, -ending.length)) ?? 0) + 1);
  }
  const [root] = [...votes].sort((a, b) => b[1] - a[1])[0] ?? [''];
  return (given) => {
    const path = withSlashes(given);
    const inRoot = path.startsWith(root) ? path.slice(root.length) : path;
    return here.has(inRoot) ? inRoot : byEnding.get(path.replace(/.*\/site-packages\//, ''));
  };
}

function withSlashes(path: string): string {
  return path.replaceAll('\\', '/');
}

/** Longest first. */
function endingsOf(path: string): string[] {
  return path.split('/').map((_, at, parts) => parts.slice(at).join('/'));
}

/** By context id. pytest-cov writes `file::test|phase`, and coverage.py's own `test_function` a dotted name. */
function testsIn(
  data: PythonData,
  nodes: readonly GraphNode[],
  locate: (path: string) => string | undefined,
): Map<number, MeasuredTest> {
  const byDottedName = new Map<string, GraphNode>();
  for (const node of nodes) {
    const module = node.path.replace(/\.py$/, '');
    for (const ending of endingsOf(module)) byDottedName.set(`${ending.replaceAll('/', '.')}.${node.qualname}`, node);
  }
  const tests = new Map<string, MeasuredTest>();
  const byContext = new Map<number, MeasuredTest>();
  for (const [id, context] of data.contexts) {
    const [, file, pytestName] = /^(.+?)::(.+)\|(?:setup|run|teardown)$/s.exec(context) ?? [];
    const dotted = byDottedName.get(context.split('|').at(-1) ?? '');
    const path = file === undefined ? dotted?.path : locate(file);
    const name = pytestName ?? dotted?.qualname.replaceAll('.', '::');
    if (path === undefined || name === undefined) continue;
    const test = tests.get(`${path}::${name}`) ?? { path, name, cases: 0, outcome: 'passed' };
    tests.set(`${path}::${name}`, test);
    byContext.set(id, test);
  }
  // The file does not say how many cases there are, so those in it are taken for all.
  const counts = new Map<string, number>();
  const key = (test: MeasuredTest): string => `${test.path}::${functionOf(test).name}`;
  for (const test of tests.values()) counts.set(key(test), (counts.get(key(test)) ?? 0) + 1);
  for (const test of tests.values()) test.cases = counts.get(key(test)) ?? 1;
  return byContext;
}
