import * as z from 'zod/mini';
import { unresolvedId } from '../../graph/ids.ts';
import { familyOf } from '../../graph/layout.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { derived } from '../../graph/remembering.ts';
import { limit, within } from '../fields.ts';
import { type Brief, brief, leftOut, plural, row } from '../format.ts';
import { type Context, defineQuestion } from '../question.ts';
import { byImportance, isWithin } from '../subject.ts';
import { IMPLICIT } from './links.ts';
import { describeStaleness, Recorded, type Staleness } from './recorded.ts';
import { Sources } from './sources.ts';

interface Row extends Brief {
  basis: 'measured' | 'static';
  callers: number;
}

interface Data {
  functions: Row[];
  untested: number;
  total: number;
  recording?: Staleness;
}

export const untested = defineQuestion({
  name: 'untested',
  summary: 'Functions that no test reaches, the most load-bearing first',
  example: '--in src',
  input: z.object({ limit: limit(20), in: within }),
  needs: ['ranks'],

  ask(input, context): Promise<Data> {
    const sources = new Sources(context);
    return Recorded.use(context, sources, async (recorded) => {
      const find = (): Promise<Untested> => findUntested(input.in, context.graph, sources, recorded);
      const found = await (recorded ? find() : derived(context.graph, `untested ${input.in ?? ''}`, find));
      const functions = await rowsOf(context, found.functions.slice(0, input.limit), measuredIn(recorded));
      return {
        functions,
        untested: found.functions.length,
        total: found.total,
        recording: recorded?.staleness(found.edited),
      };
    });
  },

  render({ functions, untested, total, recording }): string {
    if (total === 0) return 'There is no function here.';
    const basis = recording
      ? describeStaleness(recording)
      : 'No coverage is recorded, so a possible path from a test counts; see `codelore coverage run`.';
    if (untested === 0) return `Tests reach all ${plural(total, 'function')}. ${basis}`;
    return [
      `No test reaches ${untested} of ${plural(total, 'function')}:`,
      ...functions.map((each) =>
        row(each, each.callers > 0 && plural(each.callers, 'caller'), recording && each.basis === 'static' && 'static'),
      ),
      ...leftOut(untested - functions.length),
      basis,
    ].join('\n');
  },
});

interface Untested {
  functions: GraphNode[];
  total: number;
  /** How many functions differ from their recording. */
  edited: number;
}

function measuredIn(recorded: Recorded | undefined): (node: GraphNode) => boolean {
  const families = new Set(recorded?.tests.map(({ path }) => familyOf(path)));
  return (node) => families.has(familyOf(node.path));
}

async function findUntested(
  folder: string | undefined,
  graph: GraphReader,
  sources: Sources,
  recorded: Recorded | undefined,
): Promise<Untested> {
  const all = await graph.find({ kinds: ['Function'] });
  const functions = all.filter((node) => node.role === undefined && isWithin(node.path, folder));
  const reached = await reachedUnmeasured(graph, all, recorded);

  const found: GraphNode[] = [];
  let edited = 0;
  for (const node of functions) {
    if (await recorded?.isEdited(node)) edited++;
    if (recorded?.has(node.id) || reached.has(node.id)) continue;
    // A team's graph may hold no source text.
    const text = await sources.text(node);
    if (text === '' || !NO_BODY.test(text)) found.push(node);
  }
  return { functions: found.sort(byImportance), total: functions.length, edited };
}

async function rowsOf(
  { graph, evidence }: Context,
  shown: readonly GraphNode[],
  isMeasured: (node: GraphNode) => boolean,
): Promise<Row[]> {
  const calls = await graph.edges(
    shown.map(({ id }) => id),
    'in',
    ['CALLS', 'USES'],
  );
  evidence.add(shown);
  return shown.map((node) => ({
    ...brief(node),
    basis: isMeasured(node) ? 'measured' : 'static',
    callers: new Set(calls.filter(({ to }) => to === node.id).map(({ from }) => from)).size,
  }));
}

/** A signature in an interface, a protocol or an abstract class has nothing to test. */
const NO_BODY =
  /@(\w+\.)?abstractmethod|:\s*\.\.\.\s*$|raise NotImplementedError[^\n]*\s*$|^(?![\s\S]*(\{\s*\n|\bdef |=>|\{.*\}\s*$))/;

/** The ids of all that the test files which the recording lacks may run. */
async function reachedUnmeasured(
  graph: GraphReader,
  functions: readonly GraphNode[],
  recorded: Recorded | undefined,
): Promise<Set<string>> {
  const recordedFiles = new Set(recorded?.tests.map(({ path }) => path));
  const isMeasured = measuredIn(recorded);
  const tests = (await graph.find({ kinds: ['Test'] })).filter(({ path }) => !recordedFiles.has(path));
  const files = new Set(tests.map(({ path }) => path));
  const helpers = functions.filter((node) => node.role === 'test' && (files.has(node.path) || !isMeasured(node)));
  const roots = [...tests, ...helpers];
  if (roots.length === 0) return new Set();
  // The roots follow from the graph and these paths alone.
  const key = `reached from tests, but for ${JSON.stringify([...recordedFiles])}`;
  return derived(graph, key, () => reachedFrom(roots, graph, functions));
}

/** The ids of all that these, and the files that hold them, may run. */
async function reachedFrom(
  roots: readonly GraphNode[],
  graph: GraphReader,
  functions: readonly GraphNode[],
): Promise<Set<string>> {
  const next = new Map<string, string[]>();
  const link = (from: string, to: string): void => {
    next
      .set(from, next.get(from) ?? [])
      .get(from)
      ?.push(to);
  };
  const byId = new Map(functions.map((node) => [node.id, node]));
  for (const { kind, from, to } of await graph.allEdges([
    'CALLS',
    'USES',
    'UNRESOLVED',
    'EXTENDS',
    'IMPORTS',
    'OVERRIDES',
    'DEFINES',
    'HANDLES',
    'REQUESTS',
  ])) {
    const part = byId.get(to);
    if (kind === 'OVERRIDES') link(to, from);
    else if (kind !== 'DEFINES' || (part && (byId.has(from) || part.props?.constructs || IMPLICIT.test(part.name))))
      link(from, to);
  }
  for (const { id, name, props } of functions) if (props?.member) link(unresolvedId(name), id);

  const reached = new Set(roots.flatMap(({ id, path }) => [id, path]));
  for (const id of reached) for (const other of next.get(id) ?? []) reached.add(other);
  return reached;
}
