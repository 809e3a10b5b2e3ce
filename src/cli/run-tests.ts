// `tests --run`. It is no part of the question, so that nothing asked over MCP or HTTP can start a program.
import { ask } from '../live/ask.ts';
import { UsageError } from '../platform/errors.ts';
import { findRoot } from '../platform/paths.ts';
import { plural, some } from '../questions/format.ts';
import type { TestSelection } from '../questions/tests/picks.ts';
import { hasRunner, runTests } from '../runners/run.ts';
import { flagsOf } from './flags.ts';
import { printAnswer, readStdin, withProgress } from './terminal.ts';

export async function runSelectedTests(given: readonly string[]): Promise<void> {
  const flags = flagsOf(given);
  if (flags.includes('--json')) throw new UsageError("--run shows the runner's own output, so it cannot be --json.");
  const words = ['--all', ...flags.filter((flag) => flag !== '--run'), ...given.slice(flags.length)];
  const stdin = words.includes('-') ? await readStdin() : undefined;
  const request = { question: 'tests', folder: process.cwd(), words, stdin };
  const { data, text } = await withProgress((onProgress) => ask(request, { onProgress }));
  const { verdict, tests, sampled } = data as TestSelection;
  if (verdict !== 'affected') {
    printAnswer(text);
    process.exitCode = verdict === 'none' ? 0 : 1;
    return;
  }
  const isLimited = flags.some((flag) => /^--limit(=|$)/.test(flag));
  process.exitCode = await runWhatCanBe(tests.slice(0, sampled), tests.slice(sampled), isLimited);
}

type Picks = TestSelection['tests'];

const say = (text: string): boolean => process.stderr.write(`codelore: ${text}\n`);

/** A test with no known runner keeps no other from running, but does keep the result from being green. */
async function runWhatCanBe(sample: Picks, rest: Picks, stopsAtSample: boolean): Promise<number> {
  const root = findRoot(process.cwd());
  const due = stopsAtSample ? sample : [...sample, ...rest];
  const foreign = new Set([...new Set(due.map(({ path }) => path))].filter((path) => !hasRunner(root, path)));
  const known = (picks: Picks): Picks => picks.filter(({ path }) => !foreign.has(path));
  const status = known(due).length > 0 ? await runInTurn(root, known(sample), known(rest), stopsAtSample) : 0;
  if (foreign.size === 0) return status;
  say(`no runner is known for ${some([...foreign], 3)}, so run ${foreign.size === 1 ? 'it' : 'them'} yourself`);
  return status || 1;
}

async function runInTurn(root: string, sample: Picks, rest: Picks, stopsAtSample: boolean): Promise<number> {
  say(
    `running ${rest.length > 0 ? `the likeliest ${sample.length} of ` : ''}${plural(sample.length + rest.length, 'affected test')}`,
  );
  const status = await runTests({ root, tests: sample, passed: [] });
  if (status !== 0 || stopsAtSample) {
    if (rest.length > 0) say(`skipped ${plural(rest.length, 'more test')} that could be affected`);
    return status;
  }
  // Green must mean safe, and a change to settings can also break tests that only their runner knows of.
  const byFile = (pick: Picks[number]): boolean => pick.basis === 'widened';
  const remaining = [...rest, ...sample.filter((pick) => pick.name !== '' && byFile(pick))];
  if (remaining.length === 0) return 0;
  say(rest.length > 0 ? `running the other ${plural(rest.length, 'test')}` : 'running the rest of their files');
  return runTests({
    root,
    tests: remaining.map((pick) => (byFile(pick) ? { ...pick, name: '' } : pick)),
    passed: sample,
  });
}
