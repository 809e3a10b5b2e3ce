import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { type Brief, brief, place, plural, row, some, title } from '../format.ts';
import { resolveSubject, type SubjectInput } from '../subject.ts';

/** One of the things that a subject names. A folder is one target that has many nodes. */
export interface Target {
  subject: Brief;
  nodes: GraphNode[];
}

/** An answer for each namesake, apart. */
export interface Apart<Result> {
  results: (Result & { subject: Brief })[];
  /** Namesakes beyond those that were answered. */
  otherNamesakes: Brief[];
}

const MOST_ANSWERED = 4;

/** `answer` is told how many share the budget. */
export async function answerApart<Result>(
  graph: GraphReader,
  input: SubjectInput,
  answer: (target: Target, sharers: number) => Promise<Result>,
): Promise<Apart<Result>> {
  const targets = targetsOf(await resolveSubject(graph, input), input.symbol);
  // A test's stand-in for the product's code is rarely what is meant.
  const real = targets.filter(({ subject }) => subject.role !== 'test');
  const answered = (real.length > 0 ? real : targets).slice(0, MOST_ANSWERED);
  const results = answered.map(async (target) => ({
    subject: target.subject,
    ...(await answer(target, answered.length)),
  }));
  return {
    results: await Promise.all(results),
    otherNamesakes: targets.filter((target) => !answered.includes(target)).map(({ subject }) => subject),
  };
}

export function renderApart<Result>(
  { results, otherNamesakes }: Apart<Result>,
  render: (result: Result & { subject: Brief }) => string[],
): string {
  const blocks = results.map((result) => render(result).join('\n'));
  const total = results.length + otherNamesakes.length;
  if (results.length > 1) blocks.unshift(`${plural(total, 'definition')} match; pick one with file, or by path:line.`);
  const others = otherNamesakes.map((node) => row(node));
  if (others.length > 0) blocks.push(`… also of that name, and asked for by path:line: ${some(others, 6)}`);
  return blocks.join('\n\n');
}

/** A subject as the first line of an answer names it. */
export function named(subject: Brief): string {
  return subject.qualname === '' ? title(subject) : `${title(subject)} (${place(subject)})`;
}

function targetsOf(nodes: GraphNode[], text: string): Target[] {
  const folder = text.replace(/\/+$/, '');
  const isFolder = nodes.every(
    ({ kind, path }) => kind === 'File' && (folder === '.' || path.startsWith(`${folder}/`)),
  );
  if (!isFolder) return nodes.map((node) => ({ subject: brief(node), nodes: [node] }));
  const name = `${folder}/`;
  return [{ subject: { id: name, kind: 'Module', name, qualname: '', path: '', line: 0, endLine: 0 }, nodes }];
}

/** These nodes and every symbol declared inside them. A module or a feature holds its files. */
export async function withContents(graph: GraphReader, nodes: readonly GraphNode[]): Promise<GraphNode[]> {
  const groups = nodes.filter(({ kind }) => kind === 'Module' || kind === 'Feature').map(({ id }) => id);
  const members = await graph.edges(groups, 'in', ['BELONGS_TO', 'IMPLEMENTS']);
  const files = await graph.nodes(members.map(({ from }) => from));
  const all = new Map([...nodes, ...files].map((node) => [node.id, node]));
  for (let level = [...all.keys()]; level.length > 0; ) {
    const inner = (await graph.edges(level, 'out', ['DEFINES'])).map((edge) => edge.to).filter((id) => !all.has(id));
    const found = await graph.nodes(inner);
    for (const node of found) all.set(node.id, node);
    level = found.map((node) => node.id);
  }
  return [...all.values()];
}
