import * as z from 'zod/mini';
import { DAY, isCommitId } from '../../graph/history.ts';
import type { GraphEdge, NodeKind } from '../../graph/model.ts';
import { groupBy } from '../../platform/collections.ts';
import { count, limit, text } from '../fields.ts';
import { type Context, defineQuestion } from '../question.ts';
import { eventsOf, headline, landing } from './events.ts';
import { anyTopic } from './fields.ts';
import { numberIn, sources, summaryOf } from './past.ts';
import { resolvePerson } from './person.ts';
import { ownCommits, type Topic, topicOf } from './topic.ts';

type Dated = [id: string, time: number];

const KINDS: readonly NodeKind[] = ['Commit', 'PullRequest', 'Issue', 'Release'];
/** Several commits often fold into one pull request, so more are read than are shown. */
const SURPLUS = 8;

export const recent = defineQuestion({
  name: 'recent',
  summary: 'The latest commits, pull requests, issues and releases, anywhere or on a path, symbol or topic',
  example: 'src --days 30',
  subject: 'symbol',
  input: z.object({
    ...anyTopic,
    by: z.optional(text('Only this person')),
    days: count('How far back', 36_500, 36_500),
    limit: limit(15),
  }),
  needs: ['history'],

  async ask(input, context) {
    const { graph } = context;
    const summary = await summaryOf(graph);
    const topic = input.symbol || input.in ? await topicOf(context, input) : undefined;
    const person = input.by ? await resolvePerson(graph, input.by) : undefined;
    const since = Date.now() / 1000 - input.days * DAY;
    const most = SURPLUS * input.limit + 1;
    const all = (await datedEvents(context, topic, person?.id, most)).filter(([, time]) => time >= since);
    const newest = all
      .sort((a, b) => b[1] - a[1])
      .slice(0, most)
      .map(([id]) => id);
    const pulls = new Map(
      (await graph.edges(newest.filter(isCommitId), 'out', ['PART_OF'])).map(({ from, to }) => [from, to]),
    );
    // One row for each pull request: itself, or on a topic its latest commit there.
    const rows = [...groupBy(newest, (id) => pulls.get(id) ?? id)].map(([key, ids]) =>
      topic || person ? (ids[0] as string) : key,
    );
    const events = [...(await eventsOf(context, rows.slice(0, input.limit), summary)).values()];
    const more = rows.length > input.limit || all.length > newest.length;
    return {
      topic: topic?.label,
      events: events.sort((a, b) => (b.time ?? 0) - (a.time ?? 0)),
      more,
      notes: topic?.notes ?? summary.gaps,
    };
  },

  render({ topic, events, more, notes }, { by }) {
    const about = `${topic ? ` in ${topic}` : ''}${by ? ` by ${by}` : ''}`;
    if (events.length === 0) return [`Nothing has happened${about} in that time.`, ...notes].join(' ');
    const rows = events.map((event) => [headline(event), ...landing(event)].join('; '));
    return [`Latest${about}:`, ...rows, ...(more ? ['… more; raise limit'] : []), ...notes].join('\n');
  },
});

async function datedEvents(
  { graph }: Context,
  topic: Topic | undefined,
  person: string | undefined,
  most: number,
): Promise<Dated[]> {
  const dated = (edges: GraphEdge[]): Dated[] => [...new Map(edges.map((edge) => [edge.to, numberIn(edge, 'time')]))];
  if (topic) {
    const open = topic.type === 'symbol' ? [] : sources(topic.touches).filter((id) => !isCommitId(id));
    const edges = await graph.edges([...ownCommits(topic), ...open, ...topic.texts], 'in', ['AUTHORED']);
    return dated(edges.filter(({ from }) => !person || from === person));
  }
  if (person)
    return dated((await graph.edges([person], 'out', ['AUTHORED'])).filter(({ to }) => !to.startsWith('comment:')));
  const nodes = await Promise.all(KINDS.map((kind) => graph.find({ kinds: [kind], order: 'time', limit: most })));
  return nodes
    .flat()
    .filter(({ props }) => !props?.merge)
    .map(({ id, time }) => [id, time ?? 0]);
}
