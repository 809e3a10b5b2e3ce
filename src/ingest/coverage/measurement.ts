// What a runner measured, by file and line, before it is tied to symbols.
import type { TestName } from '../../graph/coverage.ts';

export interface MeasuredTest extends TestName {
  cases: number;
  mayLeak?: boolean;
  outcome: 'passed' | 'failed' | 'skipped';
}

/** A stretch of execution: one test, or set-up on behalf of some tests, or of none in particular. */
export type Stretch = { test: MeasuredTest } | { serves: TestName[] };

export interface Hit {
  stretch: Stretch;
  /** From 1, in any order. */
  lines: Iterable<number>;
}

/** Paths are the graph's. */
export interface Measurement {
  /** In the order that they ran. */
  tests: MeasuredTest[];
  /** For each file, ways to read its hits. They are read one file at a time, since all at once may not fit in memory. */
  files: Map<string, (() => Iterable<Hit>)[]>;
}

export function emptyMeasurement(): Measurement {
  return { tests: [], files: new Map() };
}

export function addHits(measurement: Measurement, path: string, read: () => Iterable<Hit>): void {
  const readers = measurement.files.get(path);
  if (readers) readers.push(read);
  else measurement.files.set(path, [read]);
}
