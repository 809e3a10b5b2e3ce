// Reads what the probes left in their folder.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';
import { readGoHits } from './go.ts';
import { addHits, emptyMeasurement, type MeasuredTest, type Measurement, type Stretch } from './measurement.ts';
import { PythonData } from './python-data.ts';
import { type Script, ScriptLines } from './v8-lines.ts';

export interface Interpreter {
  python: string;
  pythonPath: string;
}

/** One line of a report. Paths are absolute. */
interface Entry {
  problem?: string;
  interpreter?: Interpreter;
  test?: MeasuredTest;
  serves?: [path: string, name: string][];
  /** Of coverage.py, in the file that is named like the report. */
  context?: string;
  scripts?: Script[];
}

export class Reports {
  readonly measurement: Measurement = emptyMeasurement();
  /** Why a probe could not do its work. */
  problem?: string;
  interpreter?: Interpreter;
  private readonly open: PythonData[] = [];
  private readonly scriptLines = new ScriptLines();
  private readonly paths = new Map<string, string>();

  constructor(
    private readonly root: string,
    out: string,
  ) {
    for (const name of readdirSync(out).filter((each) => each.endsWith('.jsonl'))) {
      // A process that was killed may have left half a line.
      const lines = readFileSync(join(out, name), 'utf8').split('\n').slice(0, -1);
      this.read(
        lines.map((line) => JSON.parse(line)),
        join(out, name.replace(/jsonl$/, 'coverage')),
      );
    }
    readGoHits(out, this.measurement, (file) => this.pathOf(file));
  }

  close(): void {
    for (const data of this.open) data.close();
  }

  private pathOf(file: string): string {
    const path = this.paths.get(file) ?? relative(this.root, file).replaceAll(sep, posix.sep);
    this.paths.set(file, path);
    return path;
  }

  private read(entries: readonly Entry[], dataFile: string): void {
    const contexts = new Map<string, Stretch>();
    for (const { problem, interpreter, test, serves, context, scripts } of entries) {
      this.problem ??= problem;
      this.interpreter ??= interpreter;
      const stretch: Stretch = test
        ? { test: { ...test, path: this.pathOf(test.path) } }
        : { serves: (serves ?? []).map(([file, name]) => ({ path: this.pathOf(file), name })) };
      if ('test' in stretch) this.measurement.tests.push(stretch.test);
      if (context !== undefined) contexts.set(context, stretch);
      for (const script of scripts ?? []) {
        addHits(this.measurement, this.pathOf(script.path), () => [
          { stretch, lines: this.scriptLines.executed(script) },
        ]);
      }
    }
    if (!existsSync(dataFile)) return;
    const data = new PythonData(dataFile);
    this.open.push(data);
    const stretches = new Map([...data.contexts].map(([id, name]) => [id, contexts.get(name) ?? { serves: [] }]));
    for (const [file, id] of data.files) addHits(this.measurement, this.pathOf(file), () => data.hits(id, stretches));
  }
}
