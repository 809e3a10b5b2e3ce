import * as z from 'zod/mini';
import { dependents, pathParts, type Reached } from '../../graph/dependents.ts';
import type { EdgeKind, GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import type { StandIn } from '../../graph/stand-ins.ts';
import { depth, limit, subject, within } from '../fields.ts';
import { leftOut, plural, some } from '../format.ts';
import { type Context, defineQuestion } from '../question.ts';
import { compareText, isWithin } from '../subject.ts';
import { companionsOf } from './co-changes.ts';
import {
  byDistance,
  dependentRow,
  guessedRows,
  type Links,
  pickLinks,
  share,
  unresolvedBeside,
  unresolvedRows,
} from './links.ts';
import { answerApart, cutShort, named, renderApart, startOf } from './targets.ts';
import { templateMentions, templateRows } from './templates.ts';

const KINDS: EdgeKind[] = ['CALLS', 'USES', 'EXTENDS', 'HANDLES', 'REQUESTS'];
const DEPTH = 3;
const MOST_WALKED = 1500;
const MOST_TEST_FILES = 6;
const MOST_COMPANIONS = 4;

interface TestFile {
  path: string;
  /** Of its nearest test. */
  line: number;
  hops: number;
  tests: number;
}

export const impact = defineQuestion({
  name: 'impact',
  summary: 'What may break if a symbol, file or folder changes: code by distance, routes, tests, co-changing files',
  example: 'Signer.derive_key',
  subject: 'symbol',
  input: z.object({ ...subject, depth: depth(DEPTH), limit: limit(30), in: within }),

  ask: (input, context) =>
    answerApart(context.graph, input, async ({ subject, nodes }, sharers) => {
      const { graph } = context;
      context.evidence.add(nodes.slice(0, 1));
      const most = Math.max(MOST_WALKED / sharers, input.limit);
      const { seeds, all, truncated } = await reachOf(graph, nodes, input.depth, most);
      const kept = all.filter(({ node }) => isWithin(node.path, input.in));
      // Helpers in test files are only the way to a test.
      const code = kept.filter(({ node }) => node.kind !== 'Route' && node.kind !== 'Test' && !isHelper(node, nodes));
      const helpers = kept.filter(({ node }) => node.kind === 'Function' && isHelper(node, nodes));
      const certain = code.filter(({ guessed }) => !guessed);
      const rows = share(input.limit, sharers);
      const pick = (list: Reached[], most: number): Links => pickLinks(context, subject, list, most);
      const ofKind = (kind: string): Reached[] => kept.filter(({ node }) => node.kind === kind);
      return {
        dependents: pick(certain, rows),
        files: new Set(certain.map(({ node }) => node.path)).size,
        guesses: pick(
          code.filter(({ guessed }) => guessed),
          Math.ceil(rows / 5),
        ),
        routes: pick(ofKind('Route'), Math.ceil(rows / 3)),
        tests: testFiles(context, [...ofKind('Test'), ...(await runByConvention(graph, helpers))]),
        coChanging: (await companionsOf(context, nodes, input.in, MOST_COMPANIONS)).shown,
        unresolved: await unresolvedBeside(context, truncated ? [] : seeds, kept, input.in),
        templates: await templateMentions(context, nodes[0] as GraphNode, input.in),
        truncated,
        goesOn: !truncated && (await isUsed(graph, [...code, ...helpers], input.depth)),
      };
    }),

  render: (data, input) =>
    renderApart(data, (result) => {
      const { subject, dependents, files, guesses, routes, tests, coChanging, unresolved, truncated } = result;
      const reach = [
        dependents.total > 0 && `${plural(dependents.total, 'symbol')} in ${plural(files, 'file')}`,
        guesses.total > 0 && plural(guesses.total, 'guessed symbol'),
        routes.total > 0 && plural(routes.total, 'route'),
        tests.total > 0 && plural(tests.total, 'test'),
      ].filter(Boolean);
      const scope = `${input.in ? ` in ${input.in}` : ''} within ${plural(input.depth, 'hop')}`;
      const companions = coChanging.map(({ path, commits }) => `${path} (${plural(commits, 'commit')})`);
      return [
        reach.length > 0
          ? `Changing ${named(subject)} may affect ${truncated ? 'at least ' : ''}${reach.join(', ')}${scope}:`
          : truncated
            ? cutShort(subject)
            : result.goesOn
              ? `Only helpers of tests depend on ${named(subject)}${scope}.`
              : `Nothing known${input.in ? ` in ${input.in}` : ''} depends on ${named(subject)}.`,
        ...byDistance(dependents, (link) => [dependentRow(link)]),
        ...guessedRows(guesses, dependentRow),
        ...(routes.total > 0 ? ['Routes:', ...routes.shown.map(dependentRow)] : []),
        ...leftOut(routes.total - routes.shown.length),
        ...(tests.total > 0 ? ['Tests (ask tests for the ones to run):'] : []),
        ...tests.shown.map((file) => `${file.path}:${file.line} (${plural(file.tests, 'test')})`),
        ...leftOut(tests.files - tests.shown.length, 'ask tests'),
        ...(companions.length > 0 ? [`Often changed with it: ${some(companions, MOST_COMPANIONS)}`] : []),
        ...(result.goesOn ? [`… the reach goes on past ${plural(input.depth, 'hop')}; raise depth`] : []),
        ...unresolvedRows(unresolved),
        ...templateRows(result.templates),
      ];
    }),
});

/** All that a change to `nodes` may affect. The seeds are those and their contents. */
export async function reachOf(
  graph: GraphReader,
  nodes: GraphNode[],
  depth = DEPTH,
  most = MOST_WALKED,
): Promise<{ seeds: GraphNode[]; all: Reached[]; truncated: boolean }> {
  const { seeds, ownFiles, isPart } = await startOf(graph, nodes);
  const walk = { depth, kinds: KINDS, guesses: true, overriders: true, enclosing: true, most, ownFiles };
  const { reached, standIns, truncated: isCut } = await dependents(graph, seeds, walk);
  const truncated = isCut || isPart;
  const tied = [
    ...overriding(nodes, standIns),
    ...(isCut && reached.length >= most / 2 ? [] : await importers(graph, nodes, reached)),
  ];
  const tiedIds = new Set(tied.map(({ node }) => node.id));
  return { seeds, all: [...tied, ...reached.filter(({ node }) => !tiedIds.has(node.id))], truncated };
}

function isHelper(node: GraphNode, subjects: readonly GraphNode[]): boolean {
  return node.role === 'test' && subjects[0]?.role !== 'test';
}

/** A function in a test file that nothing calls is left to the runner, as the methods of a suite are. */
async function runByConvention(graph: GraphReader, helpers: readonly Reached[]): Promise<Reached[]> {
  const ids = helpers.map(({ node }) => node.id);
  const used = await graph.countEdges(ids, 'in', KINDS);
  return helpers.filter(({ node }) => !used.has(node.id));
}

/** Whether anything depends on what was reached last. */
async function isUsed(graph: GraphReader, reached: readonly Reached[], depth: number): Promise<boolean> {
  const last = reached.filter(({ hops }) => hops === depth).map(({ node }) => node.id);
  return (await graph.countEdges(last, 'in', KINDS)).size > 0;
}

function seed(node: GraphNode): Reached {
  return { node, hops: 0, guessed: false };
}

/** An override must keep to its base's contract, even if it never calls it. */
function overriding(subjects: readonly GraphNode[], standIns: readonly StandIn[]): Reached[] {
  const [subject] = subjects;
  return standIns
    .filter((standIn) => standIn.relation === 'override' && standIn.for === subject?.id)
    .map(({ node, edges }) => ({
      node,
      hops: 1,
      next: seed(subject as GraphNode),
      edge: edges.at(-1),
      guessed: false,
    }));
}

/** Files that import one of these files without a known use of anything in it. */
async function importers(graph: GraphReader, subjects: GraphNode[], reached: readonly Reached[]): Promise<Reached[]> {
  const files = new Map(subjects.filter(({ kind }) => kind === 'File').map((file) => [file.id, file]));
  const listed = new Set(reached.filter(({ hops }) => hops === 1).map(({ node }) => node.path));
  const edges = await graph.edges([...files.keys()], 'in', ['IMPORTS']);
  const imports = new Map(edges.filter(({ from }) => !files.has(from) && !listed.has(from)).map((e) => [e.from, e]));
  return (await graph.nodes([...imports.keys()])).map((node) => {
    const edge = imports.get(node.id);
    return { node, hops: 1, next: seed(files.get(edge?.to ?? '') as GraphNode), edge, guessed: false };
  });
}

function testFiles(context: Context, tests: Reached[]): { shown: TestFile[]; files: number; total: number } {
  const nearest = new Map<string, { test: Reached; count: number }>();
  for (const test of tests.toSorted((a, b) => a.hops - b.hops || a.node.line - b.node.line)) {
    const file = nearest.get(test.node.path) ?? { test, count: 0 };
    nearest.set(test.node.path, { ...file, count: file.count + 1 });
  }
  const first = [...nearest.values()]
    .sort((a, b) => a.test.hops - b.test.hops || b.count - a.count || compareText(a.test.node.id, b.test.node.id))
    .slice(0, MOST_TEST_FILES);
  context.evidence.add(...pathParts(first.map(({ test }) => test)));
  const shown = first.map(({ test: { node, hops }, count }) => ({
    path: node.path,
    line: node.line,
    hops,
    tests: count,
  }));
  return { shown, files: nearest.size, total: tests.length };
}
