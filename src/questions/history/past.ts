import { HISTORY_SUMMARY, type HistorySummary, hashOf, QUIET_AFTER } from '../../graph/history.ts';
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { derived } from '../../graph/remembering.ts';

const NO_HISTORY: HistorySummary = {
  latest: 0,
  repositories: [],
  files: [],
  deleted: [],
  renamed: [],
  bots: [],
  reverts: [],
  gaps: ['No history has been read.'],
};

let parsed: { text: string; summary: HistorySummary } | undefined;

/** `derived` keeps one for each graph, where a server has many. */
export function summaryOf(graph: GraphReader): Promise<HistorySummary> {
  return derived(graph, HISTORY_SUMMARY, () => readSummary(graph));
}

async function readSummary(graph: GraphReader): Promise<HistorySummary> {
  const text = await graph.meta(HISTORY_SUMMARY);
  if (text === undefined) return NO_HISTORY;
  if (parsed?.text !== text) parsed = { text, summary: JSON.parse(text) };
  return parsed.summary;
}

/** Wraps work on the whole history, so that a process which lives on does it once for each state of the graph. */
export function remembered<Result>(
  work: (graph: GraphReader, summary: HistorySummary) => Promise<Result>,
): (graph: GraphReader, summary: HistorySummary) => Promise<Result> {
  const results = new WeakMap<HistorySummary, Result>();
  return async (graph, summary) => {
    if (!results.has(summary)) results.set(summary, await work(graph, summary));
    return results.get(summary) as Result;
  };
}

export const everybody = remembered((graph): Promise<readonly GraphNode[]> => graph.find({ kinds: ['Person'] }));

export const day = (time: number | undefined): string => new Date((time ?? 0) * 1000).toISOString().slice(0, 10);

export const shortHash = (commit: string): string => hashOf(commit).slice(0, 8);

/** The web page of a commit, pull request, issue or release, where the repository is hosted. */
export function linkOf({ id, kind, props }: GraphNode, { repositories }: HistorySummary): string | undefined {
  if (typeof props?.url === 'string') return props.url;
  const site = repositories.find(({ scope }) => id.startsWith(scope, id.indexOf(':') + 1))?.url;
  if (site && kind === 'Commit') return `${site}/commit/${hashOf(id)}`;
  // The page under a displaced pull request's number is another's.
  if (!site || kind !== 'PullRequest' || props?.displaced) return undefined;
  return `${site}/${site.includes('//gitlab.') ? '-/merge_requests' : 'pull'}/${props?.number}`;
}

/** A person as answers show them. */
export interface Someone {
  id: string;
  name: string;
  /** Only where it is known for certain. Without it, nobody is written as a mention. */
  login?: string;
  lastActive?: number;
  quiet: boolean;
}

export function someone({ id, name, time, props }: GraphNode, { latest }: HistorySummary): Someone {
  const login = typeof props?.login === 'string' ? props.login : undefined;
  // A name is the author's own text, and may look like a mention of somebody else.
  return {
    id,
    name: name.replace(/(^|\W)@/g, '$1'),
    login,
    lastActive: time,
    quiet: latest - (time ?? 0) >= QUIET_AFTER,
  };
}

export function nameOf({ name, login }: Someone): string {
  if (!login || login.endsWith('[bot]')) return name;
  return name.toLowerCase() === login.toLowerCase() ? `@${login}` : `${name} @${login}`;
}

export const quietNote = (person: Someone): string | false => person.quiet && `quiet since ${day(person.lastActive)}`;

export const numberIn = (holder: GraphNode | GraphEdge, key: string): number => Number(holder.props?.[key] ?? 0);

export const listIn = (node: GraphNode, key: string): string[] => (node.props?.[key] as string[] | undefined) ?? [];

export const sources = (edges: readonly GraphEdge[]): string[] => [...new Set(edges.map(({ from }) => from))];

export const targets = (edges: readonly GraphEdge[]): string[] => [...new Set(edges.map(({ to }) => to))];

export async function nodesById(graph: GraphReader, ids: Iterable<string>): Promise<Map<string, GraphNode>> {
  return new Map((await graph.nodes([...new Set(ids)])).map((node) => [node.id, node]));
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;
