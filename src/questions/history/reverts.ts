import * as z from 'zod/mini';
import { type HistorySummary, isCommitId, isPullId, UNNAMED_COMMIT } from '../../graph/history.ts';
import type { GraphEdge } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { groupBy } from '../../platform/collections.ts';
import { limit } from '../fields.ts';
import { leftOut, oneLine, plural, some } from '../format.ts';
import { type Context, defineQuestion } from '../question.ts';
import { bestLink, commitRef, type Event, eventsOf, gist, headline, landing, refOf } from './events.ts';
import { anyTopic } from './fields.ts';
import { day, nameOf, sources, summaryOf, targets } from './past.ts';
import { ownCommits, type Topic, topicOf } from './topic.ts';

export interface Revert {
  revert: Event;
  reverted: Event[];
  /** What it names that is not in this history, as short hashes or `#12`. */
  unknown: string[];
  reason?: string;
  /** The pull request or comment that gave the reason, if the revert's own message did not. */
  reasonFrom?: string;
  files: string[];
  /** A later revert of this one. */
  undoneBy?: string;
}

export interface Reverts {
  reverts: Revert[];
  revertCount: number;
}

export const reverts = defineQuestion({
  name: 'reverts',
  summary: 'What was undone, by whom and why, anywhere or on a path, symbol or topic',
  example: 'src/click/_termui_impl.py',
  subject: 'symbol',
  input: z.object({ ...anyTopic, limit: limit(15) }),
  needs: ['history'],

  async ask(input, context) {
    const topic = input.symbol || input.in ? await topicOf(context, input) : undefined;
    const notes = topic?.notes ?? (await summaryOf(context.graph)).gaps;
    return { topic: topic?.label, ...(await revertsOn(context, topic, input.limit)), notes };
  },

  render({ topic, reverts: shown, revertCount, notes }) {
    const where = topic ? ` of ${topic}` : '';
    if (revertCount === 0) return [`No revert${where} is recorded.`, ...notes].join(' ');
    const rest = leftOut(revertCount - shown.length, 'raise limit, or name a path');
    return [
      `${plural(revertCount, 'revert')}${where}, newest first:`,
      ...shown.flatMap(revertRows),
      ...rest,
      ...notes,
    ].join('\n');
  },
});

export function revertRows({ revert, reverted, unknown, reason, reasonFrom, files, undoneBy }: Revert): string[] {
  const names = [...reverted.map(refOf), ...unknown];
  const who = revert.author ? ` by ${nameOf(revert.author)}` : '';
  const first =
    names.length > 0 ? `${day(revert.time)} ${refOf(revert)} reverted ${some(names, 4)}${who}` : headline(revert);
  const details = [
    ...(reverted.length > 0 ? reverted.slice(0, 2).map((event) => `Undid: ${headline(event)}`) : []),
    names.length > 0 && reverted.length === 0 && revert.title,
    reason && `Reason${reasonFrom ? ` (${reasonFrom})` : ''}: ${oneLine(reason, 300)}`,
    files.length > 0 && `Files: ${some(files, 3)}`,
    undoneBy && `Itself reverted by ${undoneBy}`,
    bestLink(revert),
  ];
  return [[first, ...landing(revert)].join('; '), ...details.filter(Boolean).map((line) => `  ${line}`)];
}

/** The reverts that changed a topic's code or undid one of its commits, newest first. Without a topic, all of them. */
export async function revertsOn(context: Context, topic: Topic | undefined, most: number): Promise<Reverts> {
  const { graph } = context;
  const summary = topic?.summary ?? (await summaryOf(graph));
  const [edges, partOf] = await Promise.all([
    graph.edges(summary.reverts, 'out', ['REVERTS']),
    graph.edges(summary.reverts, 'out', ['PART_OF']),
  ]);
  // A pull request that reverts and the commit in it that does so are one revert.
  const byRevert = groupBy(edges, ({ from }) => from);
  for (const { from, to } of partOf) byRevert.get(from)?.push(...(byRevert.get(to) ?? []));
  for (const pull of targets(partOf)) byRevert.delete(pull);

  const concerns = topic && (await concernsOf(graph, topic, edges));
  const ids = [...byRevert].filter(([, own]) => !concerns || own.some(concerns)).map(([id]) => id);
  const newest = (await graph.nodes(ids)).sort((a, b) => (b.time ?? 0) - (a.time ?? 0)).slice(0, most);
  const shown = newest.map(({ id }) => describe(context, summary, id, byRevert.get(id) ?? [], edges));
  return { reverts: await Promise.all(shown), revertCount: ids.length };
}

async function concernsOf(graph: GraphReader, topic: Topic, edges: GraphEdge[]): Promise<(edge: GraphEdge) => boolean> {
  const own = new Set([...ownCommits(topic), ...topic.texts]);
  const pulls = [...sources(edges), ...targets(edges)].filter(isPullId);
  for (const { from, to } of await graph.edges(pulls, 'in', ['PART_OF'])) if (own.has(from)) own.add(to);
  return ({ from, to }) => own.has(from) || own.has(to);
}

async function describe(
  context: Context,
  summary: HistorySummary,
  id: string,
  own: GraphEdge[],
  all: readonly GraphEdge[],
): Promise<Revert> {
  const undone = targets(own).filter((to) => to !== UNNAMED_COMMIT);
  const events = await eventsOf(context, [id, ...undone], summary);
  const revert = events.get(id) as Event;
  const known = undone.flatMap((to) => events.get(to) ?? []);
  const touches = await context.graph.edges([id], 'out', ['TOUCHED']);
  context.evidence.add([], [...own, ...touches.slice(0, 20)]);
  const later = all.find(({ to }) => to === id)?.from;
  return {
    revert,
    reverted: known.filter((event) => !known.some(({ pull }) => pull?.id === event.id)),
    unknown: undone
      .filter((to) => !events.has(to))
      .map((to) => (isCommitId(to) ? commitRef(to) : `#${/\d+$/.exec(to)}`)),
    ...(await reasonFor(context, summary, revert, own)),
    files: targets(touches),
    undoneBy: later && (isCommitId(later) ? commitRef(later) : later),
  };
}

/** From the revert's message, else its pull request's description, else the first thing that a person said there. */
async function reasonFor(
  { graph, evidence }: Context,
  { bots }: HistorySummary,
  revert: Event,
  own: readonly GraphEdge[],
): Promise<Pick<Revert, 'reason' | 'reasonFrom'>> {
  const pull = revert.pull ?? revert;
  const stated = own.find(({ props }) => gist(props?.reason as string | undefined));
  if (stated)
    return {
      reason: gist(String(stated.props?.reason)),
      reasonFrom: stated.from === revert.id ? undefined : refOf(pull),
    };
  if (pull.kind !== 'PullRequest') return {};
  if (pull.body && !own.some(({ from }) => from === pull.id)) return { reason: pull.body, reasonFrom: refOf(pull) };
  const parts = (await graph.edges([pull.id], 'in', ['PART_OF'])).filter(({ from }) => !isCommitId(from));
  const byPeople = (await graph.edges(sources(parts), 'in', ['AUTHORED'])).filter(({ from }) => !bots.includes(from));
  const [comment] = (await graph.nodes(targets(byPeople))).sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
  if (!comment) return {};
  evidence.add(
    [comment],
    parts.filter(({ from }) => from === comment.id),
  );
  return { reason: gist(comment.doc), reasonFrom: comment.name };
}
