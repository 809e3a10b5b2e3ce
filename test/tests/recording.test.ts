import fc from 'fast-check';
import { expect, test } from 'vitest';
import { merge } from '../../src/ingest/coverage/merge.ts';
import { decode, encode } from '../../src/ingest/coverage/transfer.ts';
import { recordedOffsets } from '../../src/questions/tests/recorded.ts';
import { CoverageStore } from '../../src/store/lasting/coverage.ts';
import { tinyProject } from '../support/project.ts';

const few = fc.integer({ min: 0, max: 4 });
/** For each test, the line that it ran in each function. */
const runs = fc.dictionary(
  few.map((n) => `test_${n}`),
  fc.dictionary(
    few.map((n) => `f${n}`),
    few,
  ),
);

function recordingOf(run) {
  const names = Object.keys(run);
  const test = { path: 't.py', node: 't.py', digest: '', cases: 1, skipped: false, breadth: 0, time: 0 };
  const symbols = [...new Set(Object.values(run).flatMap(Object.keys))].sort().map((symbol) => ({
    symbol,
    path: 'a.py',
    text: [1],
    traces: [0, 1, 2, 3, 4]
      .map((line) => ({ lines: [line], tests: names.flatMap((name, at) => (run[name][symbol] === line ? at : [])) }))
      .filter(({ tests }) => tests.length > 0),
    served: [],
    atLoad: false,
  }));
  return { tests: names.map((name) => ({ ...test, name })), symbols };
}

const factsOf = ({ tests, symbols }) =>
  symbols
    .flatMap(({ symbol, traces }) =>
      traces.flatMap((trace) => trace.tests.map((at) => `${tests[at].name} ${symbol} ${trace.lines}`)),
    )
    .sort();

test('partial runs add up to one run of the latest of each test', () => {
  const addsUp = (parts) =>
    void expect(factsOf(parts.map(recordingOf).reduce(merge))).toEqual(
      factsOf(recordingOf(Object.assign({}, ...parts))),
    );
  fc.assert(fc.property(fc.array(runs, { minLength: 1, maxLength: 4 }), addsUp), { seed: 1 });
});

test('the store and an export give back what they were given', async () => {
  const { root } = tinyProject();
  for (const recording of fc.sample(runs, { seed: 2, numRuns: 10 }).map(recordingOf)) {
    CoverageStore.update(root, () => recording);
    expect(await CoverageStore.reading(root, async (store) => store.recording())).toEqual(recording);
    expect(decode(encode(recording, true), 'file')).toEqual(recording);
  }
});

test('an export from a later release, or with a test that is not in it, is refused', () => {
  const text = Buffer.from(encode(recordingOf({ test_0: { f0: 0 } }), false)).toString();
  expect(() => decode(Buffer.from(text.replace('"version":1', '"version":2')), 'file')).toThrow('newer Codelore');
  expect(() => decode(Buffer.from(text.replace('"tests":[0]', '"tests":[1]')), 'file')).toThrow('damaged');
});

test('a line is found again after others are put in above it', () => {
  const isFound = (length, place, count) => {
    const then = Array.from({ length }, (_, at) => at + 1);
    const now = then.toSpliced(place % length, 0, ...Array(count).fill(0));
    expect(
      recordedOffsets(
        then.map((hash) => now.indexOf(hash)),
        now,
        then,
      ),
    ).toEqual([...then.keys()]);
  };
  fc.assert(fc.property(fc.integer({ min: 1, max: 20 }), fc.nat(), few, isFound), { seed: 3 });
});
