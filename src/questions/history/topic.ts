// Turns what somebody asks about into the files and commits that it covers.
import { COMMIT_NAME_LENGTH, commitId, type HistorySummary, hashOf, isCommitId } from '../../graph/history.ts';
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import type { TextKind } from '../../graph/text/document.ts';
import { oneLine, place, plural, some, title } from '../format.ts';
import { matchProse } from '../locate/prose.ts';
import { parseQuery } from '../locate/query.ts';
import type { Context } from '../question.ts';
import { findSubject, isWithin } from '../subject.ts';
import { sources, summaryOf, targets } from './past.ts';

export interface TopicInput {
  symbol?: string;
  file?: string;
  in?: string;
}

/** What a topic is, before its commits are looked up. */
export interface Subject {
  type: 'paths' | 'symbol' | 'event' | 'words';
  label: string;
  /** Present and deleted files. */
  paths: string[];
  /** The folder, where it is exactly one. The root is empty. */
  folder?: string;
  /** The symbol, commit, pull request or issue. */
  node?: GraphNode;
  /** What the asker should know about how this was understood. */
  notes: string[];
}

export interface Topic extends Subject {
  summary: HistorySummary;
  /** How much each commit has to do with the topic, up to 1. */
  commits: Map<string, number>;
  /** From commits and open pull requests to `paths`. */
  touches: GraphEdge[];
  /** Pull requests, issues and docs that are about it, best first. */
  texts: string[];
}

/** The share of a topic's words that a message must hold. */
const LEAST_COVERAGE = 0.7;
const MOST_MATCHES: Partial<Record<TextKind, number>> = { Commit: 300, PullRequest: 40, Issue: 5, Doc: 3 };
/** A commit to a symbol's file that left the symbol alone. */
export const NEARBY = 0.01;

const cleanPath = (text: string): string => text.replaceAll('\\', '/').replace(/^\.(\/|$)|\/+$/g, '');

function pathSubject(label: string, paths: string[], folder?: string): Subject {
  return { type: 'paths', label, paths, folder: folder === paths[0] ? undefined : folder, notes: [] };
}

/** The text as a path from the root, or from the root of any one repository. */
function rootedPaths(text: string, summary: HistorySummary, all: readonly string[]): Subject | undefined {
  const path = cleanPath(text);
  if (path === '')
    return pathSubject(summary.repositories[0]?.scope ? 'all repositories' : 'the repository', [...all], '');
  const isUnder = (file: string, root: string): boolean =>
    file.startsWith(root) && (file.length === root.length || file[root.length] === '/');
  const inScopes = summary.repositories.map(({ scope }) => scope + path);
  for (const roots of [[path], inScopes]) {
    const found = roots
      .map((root) => [root, all.filter((file) => isUnder(file, root))] as const)
      .filter(([, paths]) => paths.length > 0);
    const names = found.map(([root]) => root);
    const paths = found.flatMap(([, under]) => under);
    if (found.length > 0) return pathSubject(some(names, 3), paths, found.length === 1 ? names[0] : undefined);
  }
  return undefined;
}

/** The text as whole segments anywhere in a path. Deleted files count only if no present one matches. */
function innerPaths(text: string, summary: HistorySummary, scope: string | undefined): Subject | undefined {
  const part = `/${cleanPath(text)}/`;
  for (const candidates of [summary.files, summary.deleted]) {
    const paths = candidates.filter((path) => `/${path}/`.includes(part) && isWithin(path, scope));
    const roots = [...new Set(paths.map((path) => path.slice(0, `/${path}/`.indexOf(part) + part.length - 2)))];
    if (paths.length > 0) return pathSubject(some(roots, 3), paths, roots.length === 1 ? roots[0] : undefined);
  }
  return undefined;
}

/** A commit by its hash or id, or a pull request or issue as `#12`, `repo#12` or its id. */
export async function findEvent(
  graph: GraphReader,
  text: string,
  summary: HistorySummary,
): Promise<GraphNode | undefined> {
  if (/^(commit|pr|issue):/.test(text)) return (await graph.nodes([text]))[0];
  if (/^[0-9a-f]{7,64}$/.test(text)) {
    const commits = await graph.find({ kinds: ['Commit'], names: [text.slice(0, COMMIT_NAME_LENGTH)] });
    return commits.find(({ id }) => hashOf(id).startsWith(text));
  }
  const [, repository, number] = /^(?:PR ?)?(?:[\w.-]+\/)?([\w.-]*)#(\d+)$/i.exec(text) ?? [];
  if (!number) return undefined;
  const names = summary.repositories
    .map(({ scope }) => scope.slice(0, -1))
    .filter((name) => !repository || !name || name.toLowerCase() === repository.toLowerCase())
    .map((name) => `${name}#${number}`);
  const found = await graph.find({ kinds: ['PullRequest', 'Issue'], names, order: 'time' });
  return found.find(({ props }) => !props?.displaced);
}

async function symbolSubject(graph: GraphReader, text: string, input: TopicInput): Promise<Subject | undefined> {
  const found = await findSubject(graph, { symbol: text, file: input.file });
  const [node, ...namesakes] = found.filter(({ qualname, path }) => qualname !== '' && isWithin(path, input.in));
  if (!node) return undefined;
  const others = `${plural(namesakes.length, 'namesake')} left out: ${some(
    namesakes.map((other) => place(other)),
    3,
  )}.`;
  const notes = namesakes.length > 0 ? [`${others} Ask by path:line for one of those.`] : [];
  return { type: 'symbol', label: `${title(node)} (${place(node)})`, paths: [node.path], node, notes };
}

function wordSubject(text: string, all: readonly string[]): Subject {
  const words = [...new Set(parseQuery(text).terms.map(({ word }) => word.toLowerCase().replace(/(?<=\w{3})s$/, '')))];
  const isNamed = (path: string): boolean => words.every((word) => path.includes(word));
  const paths = words.length > 0 ? all.filter((path) => isNamed(path.toLowerCase())) : [];
  return { type: 'words', label: `"${oneLine(text, 80)}"`, paths, notes: [] };
}

/** Tries a path from the root, a commit or pull request, a symbol, part of a path, and at last plain words. */
export async function subjectOf(graph: GraphReader, input: TopicInput, summary: HistorySummary): Promise<Subject> {
  const text = (input.symbol ?? input.in ?? '.').replace(/^`(.*)`$/, '$1');
  const everything = [...summary.files, ...summary.deleted];
  const all = input.symbol && input.in ? everything.filter((path) => isWithin(path, input.in)) : everything;
  const rooted = rootedPaths(text, summary, all);
  if (rooted) return rooted;
  const node = await findEvent(graph, text, summary);
  if (node) return { type: 'event', label: node.name, paths: [], node, notes: [] };
  const scope = input.symbol && input.in;
  const subject = (await symbolSubject(graph, text, input)) ?? innerPaths(text.replace(/(:\d+)+$/, ''), summary, scope);
  if (subject) return subject;
  // A path that has no history is not a topic: its words would match the messages of unrelated commits.
  return /^\S*(\/\S*|\.\w{1,4})$/.test(text) ? pathSubject(text, []) : wordSubject(text, all);
}

async function commitsIn(graph: GraphReader, pulls: readonly string[]): Promise<GraphEdge[]> {
  return (await graph.edges(pulls, 'in', ['PART_OF'])).filter(({ from }) => isCommitId(from));
}

async function addEvent(graph: GraphReader, topic: Topic, node: GraphNode): Promise<void> {
  const closers = node.kind === 'Issue' ? sources(await graph.edges([node.id], 'in', ['CLOSES'])) : [];
  const related = [node.id, ...closers];
  for (const id of [...related.filter(isCommitId), ...sources(await commitsIn(graph, related))])
    topic.commits.set(id, 1);
  topic.texts.push(...related.filter((id) => !isCommitId(id)));
  topic.touches = await graph.edges([node.id, ...topic.commits.keys()], 'out', ['TOUCHED']);
  topic.paths = targets(topic.touches);
}

async function addWords(graph: GraphReader, topic: Topic, text: string, folder: string | undefined): Promise<void> {
  const { terms } = parseQuery(text);
  const found = new Map<string, number>();
  for (const [kind, most] of Object.entries(MOST_MATCHES) as [TextKind, number][]) {
    const matches = (await matchProse(graph, kind, terms, most)).filter(({ coverage }) => coverage >= LEAST_COVERAGE);
    for (const { id, score } of matches) found.set(id, score / (matches[0]?.score ?? 1));
  }
  topic.texts.push(...[...found.keys()].filter((id) => !isCommitId(id)));
  for (const { from, to } of await commitsIn(graph, topic.texts))
    if (!found.has(from)) found.set(from, (found.get(to) ?? 0) / 2);
  let commits = [...found.keys()].filter(isCommitId);
  if (folder)
    commits = sources((await graph.edges(commits, 'out', ['TOUCHED'])).filter(({ to }) => isWithin(to, folder)));
  // A file that has the words in its name is good evidence, but a message that has them is better.
  for (const id of topic.commits.keys()) topic.commits.set(id, 0.5);
  for (const id of commits) topic.commits.set(id, Math.max(found.get(id) ?? 0, topic.commits.get(id) ?? 0));
}

async function narrowToSymbol(context: Context, topic: Topic, { path, line, endLine }: GraphNode): Promise<void> {
  const hashes = await context.commitsOfLines?.(path, line, endLine);
  if (!hashes?.length) {
    topic.notes.push(
      `${hashes ? 'It is not committed yet' : 'Its lines cannot be traced here'}, so this is its file's history.`,
    );
    return;
  }
  for (const id of topic.commits.keys()) topic.commits.set(id, NEARBY);
  for (const hash of hashes) topic.commits.set(commitId(hash), 1);
}

async function withCommits(graph: GraphReader, subject: Subject, summary: HistorySummary): Promise<Topic> {
  const touches = (await graph.edges(subject.paths, 'in', ['TOUCHED'])).filter(({ props }) => !props?.moved);
  const commits = new Map<string, number>();
  for (const { from } of touches) if (isCommitId(from)) commits.set(from, 1);
  return { ...subject, notes: [...subject.notes, ...summary.gaps], summary, commits, touches, texts: [] };
}

/** The topic of exactly these files, as those of a diff. */
export async function topicOfPaths(graph: GraphReader, paths: readonly string[]): Promise<Topic> {
  return withCommits(graph, pathSubject(some(paths, 3), [...paths]), await summaryOf(graph));
}

export async function topicOf(context: Context, input: TopicInput): Promise<Topic> {
  const { graph } = context;
  const summary = await summaryOf(graph);
  const topic = await withCommits(graph, await subjectOf(graph, input, summary), summary);
  const { type, node } = topic;
  if (node) context.evidence.add([node]);
  if (type === 'symbol' && node) await narrowToSymbol(context, topic, node);
  if (type === 'event' && node) await addEvent(graph, topic, node);
  if (type === 'words') await addWords(graph, topic, input.symbol ?? '', input.in);
  return topic;
}

/** The commits that are about the topic itself, not merely near it. */
export function ownCommits({ commits }: Topic): string[] {
  return [...commits].filter(([, relevance]) => relevance > NEARBY).map(([id]) => id);
}
