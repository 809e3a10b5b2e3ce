import {
  digestOf,
  functionOf,
  type RecordedTest,
  type Recording,
  type SymbolCoverage,
  testKey,
} from '../../graph/coverage.ts';

/**
 * A recording with the tests of both. `newer` speaks for its own tests, and for all cases of a function of which it has
 * every case.
 */
export function merge(older: Recording, newer: Recording): Recording {
  const counts = new Map<string, number>();
  const functionKey = (test: RecordedTest): string => testKey(functionOf(test));
  for (const test of newer.tests) counts.set(functionKey(test), (counts.get(functionKey(test)) ?? 0) + 1);
  const whole = new Set(newer.tests.filter((test) => counts.get(functionKey(test)) === test.cases).map(functionKey));
  const keys = new Set(newer.tests.map(testKey));
  const kept = keepTests(older, (test) => !keys.has(testKey(test)) && !whole.has(functionKey(test)));
  if (kept.tests.length === 0) return newer;

  const symbols = new Map<string, SymbolCoverage>();
  const moved = renumbered(newer.symbols, (index) => index + kept.tests.length);
  // What only ran at load belongs to no test, so nothing else would ever retire an old version of it.
  const renewed = new Set(moved.map(({ symbol }) => symbol));
  const current = kept.symbols.filter(
    ({ symbol, traces, served }) => traces.length + served.length > 0 || !renewed.has(symbol),
  );
  for (const coverage of [...current, ...moved]) {
    const key = `${coverage.symbol}\0${digestOf(coverage.text)}`;
    const earlier = symbols.get(key);
    symbols.set(key, earlier ? joined(earlier, coverage) : coverage);
  }
  return { tests: [...kept.tests, ...newer.tests], symbols: [...symbols.values()] };
}

export function keepTests(recording: Recording, isKept: (test: RecordedTest) => boolean): Recording {
  const tests: RecordedTest[] = [];
  const places = recording.tests.map((test) => (isKept(test) ? tests.push(test) - 1 : undefined));
  if (tests.length === recording.tests.length) return recording;
  const symbols = renumbered(recording.symbols, (index) => places[index]);
  return {
    tests,
    symbols: symbols.filter(({ traces, served, atLoad }) => atLoad || traces.length + served.length > 0),
  };
}

function renumbered(
  symbols: readonly SymbolCoverage[],
  place: (index: number) => number | undefined,
): SymbolCoverage[] {
  const moved = (tests: number[]): number[] => tests.map(place).filter((index) => index !== undefined);
  return symbols.map((coverage) => ({
    ...coverage,
    traces: coverage.traces
      .map(({ lines, tests }) => ({ lines, tests: moved(tests) }))
      .filter(({ tests }) => tests.length > 0),
    served: moved(coverage.served),
  }));
}

/** All of `second`'s tests come after `first`'s. */
function joined(first: SymbolCoverage, second: SymbolCoverage): SymbolCoverage {
  const traces = new Map(first.traces.map((trace) => [trace.lines.join(), trace]));
  for (const { lines, tests } of second.traces) {
    traces.set(lines.join(), { lines, tests: [...(traces.get(lines.join())?.tests ?? []), ...tests] });
  }
  const served = [...first.served, ...second.served];
  return { ...first, traces: [...traces.values()], served, atLoad: first.atLoad || second.atLoad };
}
