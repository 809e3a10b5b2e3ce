import { familyOf } from '../graph/layout.ts';
import { withProbes } from '../ingest/coverage/probes.ts';
import { UserError } from '../platform/errors.ts';
import { runInForeground } from '../platform/foreground.ts';
import { cargo } from './cargo.ts';
import { go } from './go.ts';
import { javascript, toolFor } from './javascript.ts';
import { jvm } from './jvm.ts';
import { pytest } from './pytest.ts';
import { groupByFile, type Job, type Runner, type TestCommand } from './runner.ts';

const RUNNERS: Readonly<Record<string, Runner>> = {
  '.py': pytest,
  '.js': javascript,
  '.go': go,
  '.java': jvm,
  '.rs': cargo,
};

export function hasRunner(root: string, path: string): boolean {
  const runner = RUNNERS[familyOf(path)];
  return runner === javascript ? toolFor(root, path) !== undefined : runner !== undefined;
}

export function commandsFor(job: Job): TestCommand[] {
  return groupByFile(job.tests, familyOf).flatMap(([family, tests]) => {
    const runner = RUNNERS[family];
    if (!runner) throw new UserError(`cannot run ${tests[0]?.path}: no runner is known for its language`);
    return runner({ ...job, tests });
  });
}

/** Runs each package's tests with its own runner, and returns the status of the first that fails, or 0. */
export function runTests(job: Omit<Job, 'scratch'>): Promise<number> {
  return withProbes(async (scratch) => {
    for (const command of commandsFor({ ...job, scratch })) {
      const { status } = await runInForeground(command);
      if (status !== 0 && status !== command.nothingToRun) return status;
    }
    return 0;
  });
}
