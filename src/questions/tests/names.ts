// From test nodes to the names that runners know.
import { type TestName, TITLE_SEPARATOR, testKey } from '../../graph/coverage.ts';
import { symbolId } from '../../graph/ids.ts';
import { familyOf } from '../../graph/layout.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';

function nameOf(test: GraphNode, qualname = test.qualname): string {
  const titles = test.props?.titles;
  if (Array.isArray(titles)) return titles.join(TITLE_SEPARATOR);
  return familyOf(test.path) === '.py' ? qualname.replaceAll('.', '::') : qualname;
}

/** The id of the plain function that declares a test, as a suite does that several files share. Its callers run it. */
export function declarerOf(test: GraphNode): string | undefined {
  const [outermost] = Array.isArray(test.props?.titles) ? test.props.titles : [];
  const end =
    outermost === undefined || test.qualname.startsWith(outermost) ? -1 : test.qualname.indexOf(`.${outermost}`);
  return end < 0 ? undefined : symbolId(test.path, test.qualname.slice(0, end));
}

/** The ids of those files and suites that call a declarer. Its tests have no node there, so the file stands for them. */
export async function runnersOfSharedSuites(graph: GraphReader, nodes: readonly GraphNode[]): Promise<Set<string>> {
  const holders = nodes.filter(
    ({ role, kind, props, path }) => role === 'test' && (kind === 'File' || props?.suite) && runsByFile(path),
  );
  if (holders.length === 0) return new Set();
  const calls = await graph.edges(
    holders.map(({ id }) => id),
    'out',
    ['CALLS'],
  );
  const helpers = (await graph.nodes([...new Set(calls.map(({ to }) => to))])).filter(({ role }) => role === 'test');
  const tests = await graph.find({ kinds: ['Test'], paths: [...new Set(helpers.map(({ path }) => path))] });
  const declarers = new Set(tests.map(declarerOf));
  return new Set(calls.filter(({ to }) => declarers.has(to)).map(({ from }) => from));
}

/** As a person would give it to the runner. Go and Cargo have no id that is unique, so theirs have the file. */
export function runnerId(test: TestName): string {
  if (familyOf(test.path) !== '.java' || !test.name.includes('.')) return testKey(test);
  const parts = test.name.split('.');
  const folders = /(?:^|\/)src\/\w+\/(?:java|kotlin)\/(.*)\//.exec(test.path)?.[1]?.split('/') ?? [];
  return `${[...folders, parts.slice(0, -1).join('$')].join('.')}#${parts.at(-1)}`;
}

/** The names under which each test runs: its own, and one more for each class that inherits it. */
export async function namesOf(graph: GraphReader, tests: readonly GraphNode[]): Promise<Map<GraphNode, TestName[]>> {
  const classOf = (test: GraphNode): string => test.id.slice(0, test.id.lastIndexOf(`.${test.name}`));
  const heirs = await heirsOf(graph, new Set(tests.filter((test) => test.props?.member).map(classOf)));
  return new Map(
    tests.map((test) => [
      test,
      [
        { path: test.path, name: nameOf(test) },
        ...((test.props?.member && heirs.get(classOf(test))) || []).map((heir) => ({
          path: heir.path,
          name: nameOf(test, `${heir.qualname}.${test.name}`),
        })),
      ],
    ]),
  );
}

async function heirsOf(graph: GraphReader, classes: ReadonlySet<string>): Promise<Map<string, GraphNode[]>> {
  const children = new Map<string, GraphNode[]>();
  for (let level = [...classes]; level.length > 0; ) {
    const edges = await graph.edges(level, 'in', ['EXTENDS']);
    const nodes = new Map((await graph.nodes(edges.map(({ from }) => from))).map((node) => [node.id, node]));
    for (const id of level) children.set(id, []);
    for (const { from, to } of edges) children.get(to)?.push(...[nodes.get(from) ?? []].flat());
    level = [...nodes.keys()].filter((id) => !children.has(id));
  }
  const below = (id: string): GraphNode[] => {
    const found = new Set(children.get(id));
    for (const node of found) for (const child of children.get(node.id) ?? []) found.add(child);
    return [...found];
  };
  return new Map([...classes].map((id) => [id, below(id)]));
}

/** Whether the runner of this file is asked for whole files, which is also how it is recorded. */
export function runsByFile(path: string): boolean {
  return familyOf(path) === '.js';
}
