import * as z from 'zod/mini';
import { dependents } from '../../graph/dependents.ts';
import type { EdgeKind, GraphNode } from '../../graph/model.ts';
import { type FileChange, forkPoint, readChanges } from '../../platform/diff.ts';
import { UsageError } from '../../platform/errors.ts';
import { usualPartners } from '../agent/usual-partners.ts';
import {
  dependentRow,
  type Links,
  pickLinks,
  type Unresolved,
  unresolvedBeside,
  unresolvedRows,
} from '../code/links.ts';
import { limit, text, within } from '../fields.ts';
import { type Brief, brief, oneLine, plural, row, some, title } from '../format.ts';
import { type Remembered, rememberedAbout } from '../memory/unasked.ts';
import { type Context, defineQuestion } from '../question.ts';
import { isWithin } from '../subject.ts';
import { type ChangedSymbol, changeOf } from '../tests/change.ts';
import { selectTests, type TestSelection } from '../tests/picks.ts';
import { type Background, backgroundOf } from './background.ts';
import { markdown, renderReport, type Section } from './report.ts';
import { notesSection, peopleSection, revertRow } from './rows.ts';
import { strandedBy } from './stranded.ts';

export interface Review extends Background, Remembered {
  files: Pick<FileChange, 'path' | 'status'>[];
  /** Uses of symbols that the change removed, or gave other parameters. */
  stranded: string[];
  /** What depends on the changed code, and has not changed itself. */
  dependents: Links;
  routes: Links;
  unresolved: Unresolved;
  tests: TestSelection;
  /** Changed functions, classes and routes that no test reaches. */
  untested: Brief[];
  forgotten: { path: string; reason: string }[];
}

const KINDS: EdgeKind[] = ['CALLS', 'USES', 'EXTENDS', 'HANDLES', 'REQUESTS'];
const WALK = { depth: 3, kinds: KINDS, guesses: true, overriders: true, enclosing: true, most: 1500 };
const MOST_NOTES = 5;

export const review = defineQuestion({
  name: 'review',
  summary: 'One report on a diff: what may break, tests to run, forgotten files, whom to ask, reverts and notes',
  example: '--base main',
  input: z.object({
    base: z.optional(text('Diff from this git ref; default: the uncommitted change')),
    markdown,
    in: within,
    limit: limit(8),
  }),
  needs: ['history'],
  hasOwnNotes: true,

  async ask(input, context): Promise<Review> {
    const { root } = context;
    if (!root) throw new UsageError('With no clone at hand there is no change to review.');
    const all = await readChanges(root, input.base);
    const files = all.filter(({ path }) => isWithin(path, input.in));
    const from = input.base === undefined ? 'HEAD' : forkPoint(root, input.base);
    const change = await changeOf(context, files);
    const { sentences, removed } = await strandedBy(context, root, from, files);
    const tests = await selectTests(context, change, { limit: input.limit });
    const symbols = change.symbols.filter(isChangedItself).map(({ node }) => node);
    const about = {
      subjects: [...symbols.map(({ id }) => id), ...removed],
      places: [...change.symbols.map(({ node }) => node.id), ...files.map(({ path }) => path)],
    };
    return {
      files: files.map(({ path, status }) => ({ path, status })),
      stranded: sentences,
      ...(await reachOf(context, symbols, all, input.limit)),
      tests,
      untested: tests.unreached.filter(({ kind }) => kind === 'Function' || kind === 'Class' || kind === 'Route'),
      forgotten: await forgottenBy(context, files, all),
      ...(await backgroundOf(context, root, from, files, symbols)),
      ...(await rememberedAbout(context, about, MOST_NOTES)),
    };
  },

  render(data, input) {
    const { files, tests, gaps } = data;
    const since = input.base === undefined ? '' : ` since ${input.base}`;
    if (files.length === 0) return `Nothing has changed${since || '; base compares a branch with another'}.`;
    const symbols = tests.changed.filter(({ kind }) => kind !== 'File').map(title);
    const what = symbols.length > 0 ? symbols : files.map(({ path }) => path);
    const lead = `${plural(files.length, 'file')} changed${since}: ${some(what, 5)}.`;
    return renderReport([lead, ...gaps], sectionsOf(data, input.limit), input.markdown);
  },
});

/** A file or class whose members come and go is still the same to those who use it. */
function isChangedItself({ node, lines }: ChangedSymbol): boolean {
  return node.kind !== 'File' && (node.kind !== 'Class' || lines.includes(node.line));
}

async function reachOf(
  context: Context,
  changed: readonly GraphNode[],
  files: readonly FileChange[],
  most: number,
): Promise<Pick<Review, 'dependents' | 'routes' | 'unresolved'>> {
  const seeds = changed.filter(({ role }) => role !== 'test');
  const { reached, truncated } = await dependents(context.graph, seeds, WALK);
  const added = new Set(files.filter(({ status }) => status === 'added').map(({ path }) => path));
  const others = reached.filter(({ node }) => node.role !== 'test' && !added.has(node.path));
  const whole = brief({ id: '', kind: 'Module', name: '', qualname: '', path: '', line: 0, endLine: 0 });
  // Three hops from a much-used function is most of a program. Routes are worth naming that far, other code is not.
  const code = others.filter(({ node, hops, guessed }) => node.kind !== 'Route' && hops <= (guessed ? 1 : 2));
  const routes = others.filter(({ node }) => node.kind === 'Route');
  return {
    dependents: pickLinks(context, whole, code, most),
    routes: pickLinks(context, whole, routes, Math.ceil(most / 2)),
    unresolved: await unresolvedBeside(context, truncated ? [] : seeds, reached, undefined),
  };
}

async function forgottenBy(
  { graph }: Context,
  files: readonly FileChange[],
  all: readonly FileChange[],
): Promise<Review['forgotten']> {
  const paths = all.map(({ path }) => path);
  const reasons = new Map<string, string>();
  for (const { path } of files.filter(({ status }) => status === 'edited')) {
    for (const partner of await usualPartners(graph, path, paths))
      if (!reasons.has(partner.path)) reasons.set(partner.path, partner.text.slice(partner.path.length + 1));
  }
  return [...reasons].map(([path, reason]) => ({ path, reason }));
}

function sectionsOf(data: Review, most: number): Section[] {
  const { stranded, dependents: reach, routes, unresolved, tests, forgotten, reverts } = data;
  const capped = <Item>(name: string, items: readonly Item[], toRow: (item: Item) => Section['rows'][0]): Section => ({
    title: name,
    rows: items.slice(0, most).map(toRow),
    total: items.length,
  });
  const linkRows = ({ shown }: Links): Section['rows'] =>
    shown.map((link) => ({ code: dependentRow(link), text: link.confidence === 'guess' ? '(a guess)' : undefined }));
  const caveats = unresolvedRows(unresolved).map((line) => ({ text: line }));
  return [
    capped('Uses left behind', stranded, (sentence) => ({ text: sentence })),
    { title: 'May break', rows: [...linkRows(reach), ...caveats], total: reach.total + caveats.length },
    { title: 'Routes affected', rows: linkRows(routes), total: routes.total },
    testsSection(tests, most),
    capped('Changed code that no test reaches', data.untested, (node) => ({ code: row(node) })),
    capped('Files probably forgotten', forgotten, ({ path, reason }) => ({ code: path, text: reason })),
    peopleSection(data.people, data.declared, true),
    {
      title: 'Earlier reverts in these files',
      rows: reverts.map((revert) => revertRow(revert, revert.symbol && `in ${revert.symbol}`)),
      total: data.revertCount,
      rest: 'ask reverts',
    },
    notesSection(data),
  ];
}

function testsSection({ verdict, tests, affected, recording }: TestSelection, most: number): Section {
  const none =
    verdict === 'unknown'
      ? 'Cannot tell: no path leads to this change from a known test.'
      : `None is affected${recording ? '' : ', as far as the static graph shows'}.`;
  const rows = tests.slice(0, most).map(({ id }) => ({ code: oneLine(id, 160) }));
  return { title: 'Tests to run', rows: rows.length > 0 ? rows : [{ text: none }], total: affected, rest: 'ask tests' };
}
