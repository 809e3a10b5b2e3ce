import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import {
  type CoverageReader,
  digestOf,
  type RecordedTest,
  type Recording,
  type SymbolCoverage,
} from '../../graph/coverage.ts';
import { lastingFolder } from '../../platform/paths.ts';
import type { Connection } from '../database.ts';
import { openLasting } from './open.ts';

// Tests are always read all together, so they are one row.
const MIGRATIONS = [
  `CREATE TABLE tests (data BLOB NOT NULL);
   CREATE TABLE symbol (id TEXT NOT NULL, digest TEXT NOT NULL, data BLOB NOT NULL);
   CREATE INDEX symbol_id ON symbol (id, digest);`,
];

/** A repository's recording, which all of its work trees share. The file is made by the first `update`. */
export class CoverageStore implements CoverageReader {
  private constructor(private readonly connection: Connection | undefined) {}

  /** Runs `work` on one state of the recording, whatever is saved meanwhile. */
  static async reading<Result>(root: string, work: (store: CoverageStore) => Promise<Result>): Promise<Result> {
    const connection = existsSync(fileOf(root)) ? openLasting(fileOf(root), MIGRATIONS) : undefined;
    try {
      connection?.exec('BEGIN');
      return await work(new CoverageStore(connection));
    } finally {
      connection?.close();
    }
  }

  /** Replaces the recording with what `change` makes of it, all at once or not at all. */
  static update(root: string, change: (earlier: Recording) => Recording): Recording {
    const connection = openLasting(fileOf(root), MIGRATIONS);
    try {
      return connection.transaction(() => write(connection, change(new CoverageStore(connection).recording())));
    } finally {
      connection.close();
    }
  }

  async tests(): Promise<RecordedTest[]> {
    return this.readTests();
  }

  async symbols(ids: readonly string[]): Promise<SymbolCoverage[]> {
    return this.readSymbols('WHERE id IN (SELECT value FROM json_each(?))', JSON.stringify(ids));
  }

  async digests(): Promise<Map<string, string[]>> {
    const digests = new Map<string, string[]>();
    for (const [id, digest] of this.connection?.rows<[string, string]>('SELECT id, digest FROM symbol') ?? []) {
      digests.set(id, [...(digests.get(id) ?? []), digest]);
    }
    return digests;
  }

  recording(): Recording {
    return { tests: this.readTests(), symbols: this.readSymbols('') };
  }

  private readTests(): RecordedTest[] {
    const data = this.connection?.value<Uint8Array>('SELECT data FROM tests');
    return data ? unpack(data) : [];
  }

  private readSymbols(condition: string, ...values: string[]): SymbolCoverage[] {
    const sql = `SELECT data FROM symbol ${condition} ORDER BY id, digest`;
    const rows = this.connection?.rows<[Uint8Array]>(sql, ...values) ?? [];
    return rows.map(([data]) => withTestLists(unpack(data), fromGaps));
  }
}

function fileOf(root: string): string {
  return join(lastingFolder(root), 'coverage.db');
}

function write(connection: Connection, recording: Recording): Recording {
  connection.exec('DELETE FROM tests; DELETE FROM symbol');
  connection.run('INSERT INTO tests VALUES (?)', pack(recording.tests));
  const rows = recording.symbols.flatMap((each) => [
    each.symbol,
    digestOf(each.text),
    pack(withTestLists(each, toGaps)),
  ]);
  connection.insert('INSERT INTO symbol', 3, rows);
  return recording;
}

function pack(value: unknown): Uint8Array {
  return deflateRawSync(JSON.stringify(value), { level: 3 });
}

function unpack<Value>(data: Uint8Array): Value {
  return JSON.parse(inflateRawSync(data).toString());
}

function withTestLists(coverage: SymbolCoverage, convert: (tests: number[]) => number[]): SymbolCoverage {
  const traces = coverage.traces.map(({ lines, tests }) => ({ lines, tests: convert(tests) }));
  return { ...coverage, traces, served: convert(coverage.served) };
}

/** Neighbouring tests run the same code, so most gaps are 1, and pack to less than a bit each. */
function toGaps(tests: number[]): number[] {
  return tests.map((test, at) => test - (tests[at - 1] ?? 0));
}

function fromGaps(gaps: number[]): number[] {
  let test = 0;
  return gaps.map((gap) => {
    test += gap;
    return test;
  });
}
