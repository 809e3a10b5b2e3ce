import { type GraphNode, SYMBOL_KINDS } from '../../graph/model.ts';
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

/** What stands in place of "nothing" when a walk was cut short, since that would be a false all-clear. */
export function cutShort(subject: Brief): string {
  return `${named(subject)} has too many links to follow them all, and those followed gave nothing. Ask about a part of it.`;
}

interface Start {
  seeds: GraphNode[];
  /** The files that are wholly part of the subject. */
  ownFiles: Set<string>;
  /** True when the files hold too many symbols, so that only the highest ranked are seeds. */
  isPart: boolean;
}

const MOST_SEEDS = 500;

/** Where a walk from these nodes begins. */
export async function startOf(graph: GraphReader, nodes: readonly GraphNode[]): Promise<Start> {
  const seeds = await withContents(graph, nodes, MOST_SEEDS);
  const ownFiles = new Set(seeds.filter(({ kind }) => kind === 'File').map(({ path }) => path));
  return { seeds, ownFiles, isPart: ownFiles.size > 0 && seeds.length - ownFiles.size >= MOST_SEEDS };
}

/** These nodes and the symbols declared inside them, of which files give at `most` so many. A module or a feature holds its files. */
export async function withContents(
  graph: GraphReader,
  nodes: readonly GraphNode[],
  most?: number,
): Promise<GraphNode[]> {
  const groups = nodes.filter(({ kind }) => kind === 'Module' || kind === 'Feature').map(({ id }) => id);
  const members = await graph.edges(groups, 'in', ['BELONGS_TO', 'IMPLEMENTS']);
  const holders = [...nodes, ...(await graph.nodes(members.map(({ from }) => from)))];
  const paths = holders.filter(({ kind }) => kind === 'File').map(({ path }) => path);
  const inFiles = paths.length > 0 ? await graph.find({ kinds: SYMBOL_KINDS, paths, order: 'rank', limit: most }) : [];
  const all = new Map([...holders, ...inFiles].map((node) => [node.id, node]));
  for (let level = holders.filter(({ kind }) => kind !== 'File'); level.length > 0; ) {
    const inner = await graph.edges(
      level.map(({ id }) => id),
      'out',
      ['DEFINES'],
    );
    level = await graph.nodes(inner.map(({ to }) => to).filter((id) => !all.has(id)));
    for (const node of level) all.set(node.id, node);
  }
  return [...all.values()];
}
