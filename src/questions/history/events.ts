// Commits, pull requests and issues as answers show them, each with the people and things around it.

import { type HistorySummary, isCommitId } from '../../graph/history.ts';
import type { EdgeKind, GraphEdge, GraphNode, NodeKind } from '../../graph/model.ts';
import { groupBy } from '../../platform/collections.ts';
import { redact } from '../../platform/redact.ts';
import { oneLine } from '../format.ts';
import type { Context } from '../question.ts';
import { day, linkOf, nameOf, nodesById, type Someone, shortHash, someone, sources, targets } from './past.ts';

export interface Event {
  id: string;
  kind: NodeKind;
  /** A short hash, `#12`, or a tag. */
  ref: string;
  title: string;
  /** The start of its message or description. */
  body: string;
  time?: number;
  url?: string;
  state?: string;
  author?: Someone;
  merger?: Someone;
  reviewers: Someone[];
  /** For a commit. */
  pull?: Event;
  release?: string;
  /** The issues that it closed, as `#12` with the title if that is known. */
  closes: string[];
}

const MOST_BODY = 280;
const NOISE =
  /<!--[\s\S]*?(?:-->|$)|^[\w-]+-(?:by|id):.*$|^(?:closes|fixes|resolves|refs?):? [#\d, ]+$|^[ \t]*(?:#{1,6} .*|[-*] \[[ x]\].*|-{3,})$/gim;

/** A message without its trailers, headings, check lists and the comments of a template. */
export const gist = (text: string | undefined): string => oneLine(redact(text?.replace(NOISE, '') ?? ''), MOST_BODY);

/** A short hash, after `repository@` where there are several. */
export function commitRef(id: string): string {
  const repository = /^commit:(.+)\//.exec(id)?.[1];
  return repository ? `${repository}@${shortHash(id)}` : shortHash(id);
}

/** By id. An id that names no node is left out. */
export async function eventsOf(
  { graph, evidence }: Context,
  ids: readonly string[],
  summary: HistorySummary,
): Promise<Map<string, Event>> {
  const partOf = await graph.edges(ids.filter(isCommitId), 'out', ['PART_OF']);
  const all = [...ids, ...targets(partOf)];
  const [outward, inward] = await Promise.all([
    graph.edges(all, 'out', ['RELEASED_IN', 'CLOSES']),
    graph.edges(all, 'in', ['AUTHORED', 'MERGED', 'REVIEWED']),
  ]);
  const nodes = await nodesById(graph, [...all, ...targets(outward), ...sources(inward)]);
  evidence.add([...nodes.values()], [...partOf, ...outward, ...inward]);
  const [leaving, entering] = [groupBy([...partOf, ...outward], ({ from }) => from), groupBy(inward, ({ to }) => to)];
  const ofKind = (edges: GraphEdge[] | undefined, kind: EdgeKind): GraphEdge[] =>
    edges?.filter((edge) => edge.kind === kind) ?? [];

  function describe(node: GraphNode): Event {
    const { id, kind, name, signature, doc, time, props } = node;
    const ends = (edgeKind: EdgeKind): string[] => targets(ofKind(leaving.get(id), edgeKind));
    const people = (edgeKind: EdgeKind): Someone[] =>
      ofKind(entering.get(id), edgeKind)
        .filter((edge) => !edge.props?.coauthor && !(edgeKind === 'REVIEWED' && summary.bots.includes(edge.from)))
        .flatMap(({ from }) => nodes.get(from) ?? [])
        .map((person) => someone(person, summary));
    const pullNode = nodes.get(ends('PART_OF')[0] ?? '');
    const pull = pullNode && describe(pullNode);
    const issue = (to: string): string => {
      const known = nodes.get(to);
      return known ? `${known.name} ${oneLine(known.signature ?? '', 80)}` : `#${/\d+$/.exec(to)}`;
    };
    return {
      id,
      kind,
      ref: kind === 'Commit' ? commitRef(id) : name,
      title: oneLine((pull ? signature?.replace(/\(#\d+\)$/, '') : signature) ?? '', 120),
      body: gist(doc),
      time,
      url: linkOf(node, summary),
      state: props?.state as string | undefined,
      author: people('AUTHORED')[0],
      merger: people('MERGED')[0],
      reviewers: people('REVIEWED'),
      pull,
      release: nodes.get(ends('RELEASED_IN')[0] ?? '')?.name ?? pull?.release,
      closes: [...new Set([...ends('CLOSES').map(issue), ...(pull?.closes ?? [])])],
    };
  }
  return new Map(ids.flatMap((id) => nodes.get(id) ?? []).map((node) => [node.id, describe(node)]));
}

const KIND_WORDS: Partial<Record<NodeKind, string>> = { PullRequest: 'PR ', Issue: 'issue ', Release: 'release ' };

export const refOf = ({ kind, ref }: Event): string => `${KIND_WORDS[kind] ?? ''}${ref}`;

/** `2024-05-01 1a2b3c4d Ada: Title`. */
export function headline(event: Event): string {
  const { time, author, title, state } = event;
  const status = state && state !== 'merged' ? ` (${state})` : '';
  return `${day(time)} ${refOf(event)}${status}${author ? ` ${nameOf(author)}` : ''}${title ? `: ${title}` : ''}`;
}

/** How it landed: its pull request, reviewers, merger and release, and the issues that it closed. */
export function landing(event: Event): string[] {
  const { merger, reviewers } = event.pull ?? event;
  return [
    event.pull && refOf(event.pull),
    reviewers.length > 0 && `reviewed by ${reviewers.slice(0, 3).map(nameOf).join(', ')}`,
    merger && `merged by ${nameOf(merger)}`,
    event.release && `in ${event.release}`,
    event.closes.length > 0 && `closes ${event.closes.slice(0, 3).join(', ')}`,
  ].filter((part) => typeof part === 'string');
}

export const bestLink = (event: Event): string | undefined => event.pull?.url ?? event.url;
