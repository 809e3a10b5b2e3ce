// Getting a recording into a project's store, and out of it.
import { closeSync, mkdirSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Recording, testKey } from '../graph/coverage.ts';
import { anchor, type Code } from '../ingest/coverage/anchor.ts';
import { goEnvironment } from '../ingest/coverage/go.ts';
import { keepTests, merge } from '../ingest/coverage/merge.ts';
import { probeEnvironment, withProbes } from '../ingest/coverage/probes.ts';
import { PythonData } from '../ingest/coverage/python-data.ts';
import { measurementOf } from '../ingest/coverage/python-import.ts';
import { Reports } from '../ingest/coverage/reports.ts';
import { decode, LARGEST_EXPORT } from '../ingest/coverage/transfer.ts';
import { UserError } from '../platform/errors.ts';
import { statOf } from '../platform/files.ts';
import { type Ending, runInForeground } from '../platform/foreground.ts';
import { rememberInterpreter } from '../runners/pytest.ts';
import { CoverageStore } from '../store/lasting/coverage.ts';
import { contextOf } from './context.ts';
import type { Project } from './project.ts';

export interface Saved {
  /** How many tests were added or updated. */
  saved: number;
  /** How many the recording has now. */
  total: number;
}

export interface RunResult extends Ending, Partial<Saved> {
  problem?: string;
  failed?: number;
}

const OTHER_RUNNERS = /pytest|vitest|jest/;

/** Unless `allowFailures`, a failing run only adds tests, since a broken build can change what passing tests run too. */
export function recordRun(
  project: Project,
  command: string[],
  cwd: string,
  allowFailures: boolean,
): Promise<RunResult> {
  return withProbes(async (probes) => {
    const out = join(probes, 'out');
    mkdirSync(out);
    const started = Date.now();
    const go = OTHER_RUNNERS.test(command.join(' ')) ? {} : goEnvironment(cwd, out);
    const ending = await runInForeground({
      command,
      cwd,
      env: { ...probeEnvironment(probes, project.root, out), ...go },
    });
    if (ending.interrupted) return ending;

    const reports = new Reports(project.root, out);
    try {
      const { measurement, problem, interpreter } = reports;
      const failed = new Set(measurement.tests.filter(({ outcome }) => outcome === 'failed').map(testKey));
      measurement.tests = measurement.tests.filter((test) => !failed.has(testKey(test)));
      if (problem || measurement.tests.length === 0) return { ...ending, problem, failed: failed.size };
      // The lines of a file that was saved meanwhile are no longer those that ran.
      const isUntouched = (path: string): boolean => (statOf(join(project.root, path))?.ctimeMs ?? 0) <= started;
      const recording = await withCode(project, ({ graph, source }) =>
        anchor(measurement, { graph, source: async (path) => (isUntouched(path) ? source(path) : undefined) }),
      );
      if (interpreter) rememberInterpreter(project.root, interpreter, probes);
      return {
        ...ending,
        failed: failed.size,
        ...(await save(project, recording, ending.status !== 0 && !allowFailures)),
      };
    } finally {
      reports.close();
    }
  });
}

export async function importFile(project: Project, file: string): Promise<Saved & { outdated: string[] }> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new UserError(`there is no file ${file}`);
  if (isSqlite(file)) {
    const data = new PythonData(file);
    try {
      const { recording, outdated } = await withCode(project, async (code) => {
        const imported = await measurementOf(data, file, code);
        return { ...imported, recording: await anchor(imported.measurement, code) };
      });
      for (const test of recording.tests) test.time = Math.floor(stats.mtimeMs / 1000);
      return { ...(await save(project, recording, false)), outdated };
    } finally {
      data.close();
    }
  }
  if (stats.size > LARGEST_EXPORT) throw new UserError(`${file} is larger than the 500 MB that an export may be`);
  const recording = decode(readFileSync(file), file);
  const here = await withCode(project, async ({ graph }) =>
    graph.nodes([...new Set(recording.tests.map(({ node }) => node))]),
  );
  if (here.length === 0) throw new UserError(`${file} was recorded on another project: none of its tests is here`);
  return { ...(await save(project, recording, false)), outdated: [] };
}

export function readRecording(root: string): Promise<Recording> {
  return CoverageStore.reading(root, async (store) => store.recording());
}

async function withCode<Result>(project: Project, work: (code: Code) => Promise<Result>): Promise<Result> {
  await project.refresh();
  return project.read((graph) => work(contextOf(project.root, graph)));
}

/** Tests that are gone from this work tree are dropped once they are too old to matter to another branch. */
const KEPT_SECONDS = 30 * 86_400;

async function save(project: Project, recording: Recording, onlyNew: boolean): Promise<Saved> {
  const old = await CoverageStore.reading(project.root, (store) => store.tests());
  const nodes = new Set(old.filter(({ time }) => time < Date.now() / 1000 - KEPT_SECONDS).map(({ node }) => node));
  for (const { id } of await project.read((graph) => graph.nodes([...nodes]))) nodes.delete(id);

  let saved = 0;
  const { tests } = CoverageStore.update(project.root, (earlier) => {
    const known = new Set(earlier.tests.map(testKey));
    const newer = keepTests(recording, (test) => !onlyNew || !known.has(testKey(test)));
    saved = newer.tests.length;
    return saved === 0
      ? earlier
      : merge(
          keepTests(earlier, ({ node }) => !nodes.has(node)),
          newer,
        );
  });
  return { saved, total: tests.length };
}

function isSqlite(file: string): boolean {
  const start = Buffer.alloc(15);
  const descriptor = openSync(file, 'r');
  readSync(descriptor, start);
  closeSync(descriptor);
  return start.toString() === 'SQLite format 3';
}
