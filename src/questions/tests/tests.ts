import * as z from 'zod/mini';
import { functionOf, testKey } from '../../graph/coverage.ts';
import { groupBy } from '../../platform/collections.ts';
import { readChanges } from '../../platform/diff.ts';
import { UsageError } from '../../platform/errors.ts';
import { described, file, flag, symbol, text, within } from '../fields.ts';
import { fitting, leftOut, oneLine, plural, row, some, title } from '../format.ts';
import { type Context, defineQuestion } from '../question.ts';
import { resolveSubject } from '../subject.ts';
import { type Change, changeOf, wholeChange } from './change.ts';
import { runnerId } from './names.ts';
import { selectTests, type TestPick, type TestSelection } from './picks.ts';
import { describeStaleness } from './recorded.ts';

const input = z.object({
  symbol: z.optional(described(symbol.clone(), 'Default: the uncommitted change')),
  file,
  base: z.optional(text('Diff from this git ref')),
  all: flag('Every affected test'),
  limit: z.optional(described(z.int().check(z.minimum(1)), 'Sample size')),
  in: within,
});
type Input = z.output<typeof input>;

/** In tokens. A sample is long only when many tests are new. */
const BUDGETS = { sample: 2500, askedFor: 8000 };

export const tests = defineQuestion({
  name: 'tests',
  summary: 'Which tests to run for a change, symbol or file, likeliest to fail first',
  example: '--base main',
  input,
  subject: 'symbol',

  async ask(given, context): Promise<TestSelection> {
    return selectTests(context, await changeAskedAbout(given, context), given);
  },

  render(data, given): string {
    const rows = [
      ...data.tests.slice(0, data.sampled).map(pickRow),
      ...[...groupBy(data.tests.slice(data.sampled), (pick) => testKey(functionOf(pick))).values()].map(functionRow),
    ];
    const shown = fitting(rows, given.all || given.limit ? BUDGETS.askedFor : BUDGETS.sample);
    const more = data.affected - data.tests.length;
    const howMany = more === 0 ? 'more tests' : `${data.truncated ? 'at least ' : ''}${plural(more, 'more test')}`;
    return [
      headline(data, given),
      ...shown,
      ...leftOut(rows.length - shown.length, 'narrow with in, or use --json'),
      ...(more > 0 || data.truncated ? [`… ${howMany} could be affected; all lists them`] : []),
      ...footnotes(data),
    ].join('\n');
  },
});

async function changeAskedAbout({ symbol, file, base }: Input, context: Context): Promise<Change> {
  const subject = symbol ?? file;
  if (subject !== undefined) {
    if (base !== undefined) throw new UsageError('tests takes a symbol or a base, not both.');
    return wholeChange(await resolveSubject(context.graph, { symbol: subject, file }));
  }
  if (!context.root) throw new UsageError('With no clone at hand there is no change to read: name a symbol or file.');
  return changeOf(context, await readChanges(context.root, base));
}

function headline(data: TestSelection, given: Input): string {
  const { verdict, changed, otherFiles, affected, sampled, recording, truncated } = data;
  const what = some([...new Set(changed.map(title)), ...otherFiles], 4);
  if (verdict === 'affected') {
    const total = `${truncated ? 'at least ' : ''}${plural(affected, 'test')}`;
    const count = given.all || (sampled === affected && !truncated) ? total : `${sampled} of ${total}`;
    return `${count} for ${what || 'the change'}:`;
  }
  if (verdict === 'unknown') return `Cannot tell which tests ${what} affects: no path leads there from a known test.`;
  if (!what) return `No test is affected: no code has changed${given.base ? ` since ${given.base}` : ''}.`;
  return `No test is affected by ${what}${recording ? '' : ', as far as the static graph shows'}.`;
}

function reasonFor({ basis, via, guessed }: TestPick): string {
  if (basis === 'edited') return 'new or edited';
  if (basis === 'always') return 'always run';
  if (basis === 'spawns') return 'starts a process, which may run the change';
  if (basis === 'skipped') return 'was skipped when recorded';
  if (basis === 'follows') return 'runs after an affected test that opens files';
  if (basis === 'widened') return `${via[0]} changed`;
  const path = via.length > 4 ? [...via.slice(0, 2), '…', ...via.slice(-2)] : via;
  return `${basis}${guessed ? ', by a guess' : ''}${path.length > 0 ? `: ${path.join(' → ')}` : ''}`;
}

function pickRow(pick: TestPick): string {
  return `${oneLine(pick.id, 160)} (${reasonFor(pick)})`;
}

function functionRow(cases: readonly TestPick[]): string {
  const first = cases[0] as TestPick;
  if (cases.length === 1) return pickRow(first);
  return `${runnerId(functionOf(first))} (${plural(cases.length, 'case')}; ${reasonFor(first)})`;
}

function footnotes({ verdict, tests, unreached, recording }: TestSelection): string[] {
  if (verdict !== 'affected') return recording && unreached.length > 0 ? [describeStaleness(recording)] : [];
  return [
    ...(unreached.length > 0
      ? [
          `No test ${tests.some(({ basis }) => basis === 'spawns') ? 'is seen to run' : 'runs'} ${some(
            unreached.map((node) => row(node)),
            5,
          )}.`,
        ]
      : []),
    recording
      ? describeStaleness(recording)
      : 'No coverage is recorded, so paths are static; see `codelore coverage run`.',
  ];
}
