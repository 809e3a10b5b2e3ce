import { resolve } from 'node:path';
import type { Command } from 'commander';
import { encode } from '../../ingest/coverage/transfer.ts';
import { writeAtomically } from '../../platform/atomic.ts';
import { UserError } from '../../platform/errors.ts';
import { findRoot } from '../../platform/paths.ts';
import { withProject } from '../../project/ask.ts';
import { importFile, type RunResult, readRecording, recordRun } from '../../project/coverage.ts';
import { plural, some } from '../../questions/format.ts';
import { print } from '../terminal.ts';

export const summary = 'Record what each test runs, so that `tests` picks by measurement';
export const examples = [
  'coverage run -- pytest',
  'coverage run -- go test ./...',
  'coverage run -- npm test',
  'coverage import .coverage',
  'coverage export coverage.json.gz',
];

export function define(command: Command): void {
  command
    .command('run')
    .description('Run pytest, go test, Vitest or Jest, and record it')
    .argument('<command...>', 'The test command, after --')
    .option('--allow-failures', 'Update the passing tests even if others fail')
    .action(run);
  command
    .command('import')
    .description('Add an export, or a .coverage file that has test contexts')
    .argument('[file]', 'The file to read', '.coverage')
    .action(importFrom);
  command
    .command('export')
    .description('Write the recording as JSON')
    .argument('[file]', 'Gzipped if it ends in .gz; by default stdout')
    .action(exportTo);
}

async function run(command: string[], { allowFailures = false }: { allowFailures?: boolean }): Promise<void> {
  const result = await withProject(process.cwd(), (project) =>
    recordRun(project, command, process.cwd(), allowFailures),
  );
  process.stderr.write(`codelore: ${outcomeOf(result, allowFailures)}\n`);
  process.exitCode = result.status || (result.saved ? 0 : 1);
}

function outcomeOf(
  { status, interrupted, problem, failed, saved, total = 0 }: RunResult,
  allowFailures: boolean,
): string {
  const kept = 'any earlier recording is kept';
  if (interrupted) return `the run was interrupted, so nothing was recorded; ${kept}`;
  if (problem) return `${problem}; ${kept}`;
  const failure = failed ? `${plural(failed, 'test')} failed` : `the command failed with status ${status}`;
  if (!saved && status !== 0)
    return `${failure}, so nothing was recorded; ${kept}${total && !allowFailures ? ' (--allow-failures updates the passing tests)' : ''}`;
  if (!saved)
    return `nothing was recorded: no whole test of pytest, go test, Vitest or Jest ran in this repository; ${kept}`;
  const recorded = `recorded ${plural(saved, 'test')}${total > saved ? ` (${total} in all)` : ''}`;
  return status === 0 ? recorded : `${failure}; ${recorded} that passed, and for the others ${kept}`;
}

async function importFrom(file: string): Promise<void> {
  const { saved, total, outdated } = await withProject(process.cwd(), (project) => importFile(project, file));
  if (outdated.length > 0)
    process.stderr.write(`codelore: left out ${some(outdated, 5)}, changed since it was measured\n`);
  print(`Imported ${plural(saved, 'test')}${total > saved ? ` (${total} in all)` : ''}.`);
}

async function exportTo(file = '-'): Promise<void> {
  const recording = await readRecording(findRoot(process.cwd()));
  if (recording.tests.length === 0) throw new UserError('nothing is recorded yet: see `codelore coverage run --help`');
  const bytes = encode(recording, file.endsWith('.gz'));
  if (file === '-') process.stdout.write(bytes);
  else {
    writeAtomically(resolve(file), bytes);
    print(`Exported ${plural(recording.tests.length, 'test')} to ${file}.`);
  }
}
