import * as z from 'zod/mini';
import { isCommitId, recency, shareOfCommit } from '../../graph/history.ts';
import type { GraphNode } from '../../graph/model.ts';
import { groupBy } from '../../platform/collections.ts';
import { limit } from '../fields.ts';
import { leftOut, oneLine, plural } from '../format.ts';
import { type Context, defineQuestion } from '../question.ts';
import { bestLink, type Event, eventsOf, gist, headline, landing } from './events.ts';
import { topic as topicFields } from './fields.ts';
import { nodesById, numberIn, sources, targets } from './past.ts';
import { type Reverts, revertRows, revertsOn } from './reverts.ts';
import { ownCommits, type Topic, topicOf } from './topic.ts';

export interface DocLink {
  path: string;
  line: number;
  title: string;
  isDecision: boolean;
  status?: string;
}

export interface Trail extends Reverts {
  topic: string;
  docs: DocLink[];
  /** The most telling changes, newest first. */
  changes: Event[];
  commitCount: number;
  /** The id of the earliest commit. */
  origin?: string;
  /** Issues, and pull requests that have not landed. */
  discussions: Event[];
  notes: string[];
}

const MOST_REVERTS = 3;
const MOST_DOCS = 3;
const MOST_DISCUSSIONS = 3;
/** Only so many commits' messages are read to choose among them. */
const MOST_WEIGHED = 150;

export const decisionTrail = defineQuestion({
  name: 'decision_trail',
  summary: 'Why code is as it is: reverts, decision records, key commits and pull requests',
  example: 'Editor.edit_files',
  subject: 'symbol',
  input: z.object({ ...topicFields, limit: limit(6) }),
  needs: ['history'],

  async ask(input, context): Promise<Trail> {
    const topic = await topicOf(context, input);
    const undone = await revertsOn(context, topic, Math.max(MOST_REVERTS, Math.floor(input.limit / 2)));
    const told = new Set(undone.reverts.flatMap(({ revert, reverted }) => [revert, ...reverted].map(({ id }) => id)));
    const { ids, origin } = await tellingCommits(context, topic, told, input.limit);
    const changes = [...(await eventsOf(context, ids, topic.summary)).values()];
    return {
      topic: topic.label,
      ...undone,
      docs: await docsOn(context, topic),
      changes: changes.sort((a, b) => (b.time ?? 0) - (a.time ?? 0)),
      commitCount: ownCommits(topic).length,
      origin,
      discussions: await discussionsOf(context, topic),
      notes: topic.notes,
    };
  },

  render({ topic, reverts, revertCount, docs, changes, commitCount, origin, discussions, notes }) {
    const section = (heading: string, rows: string[]): string[] => (rows.length > 0 ? [`${heading}:`, ...rows] : []);
    const docRow = ({ path, line, title, isDecision, status }: DocLink): string =>
      `${path}:${line} ${title}${isDecision ? ` (decision record${status ? `, ${status}` : ''})` : ''}`;
    const lines = [
      ...section(`Reverts of ${topic}`, [
        ...reverts.flatMap(revertRows),
        ...leftOut(revertCount - reverts.length, 'ask reverts'),
      ]),
      ...section('Docs', docs.map(docRow)),
      ...section(
        `Changes to ${topic} (${changes.length} of ${plural(commitCount, 'commit')})`,
        changes.flatMap((event) => eventRows(event, event.id === origin)),
      ),
      ...section(
        'Discussions',
        discussions.flatMap((event) => eventRows(event, false)),
      ),
    ];
    return lines.length > 0 ? [...lines, ...notes].join('\n') : [`No history is about ${topic}.`, ...notes].join(' ');
  },
});

function eventRows(event: Event, isOrigin: boolean): string[] {
  const details = [event.body || event.pull?.body, bestLink(event)].filter(Boolean);
  return [
    [headline(event), ...(isOrigin ? ['the first'] : []), ...landing(event)].join('; '),
    ...details.map((line) => `  ${line}`),
  ];
}

/** The first commit, and those that are focused, explained and recent, with one from each pull request. */
async function tellingCommits(
  { graph, evidence }: Context,
  topic: Topic,
  told: ReadonlySet<string>,
  most: number,
): Promise<{ ids: string[]; origin?: string }> {
  const authored = (await graph.edges(ownCommits(topic), 'in', ['AUTHORED'])).filter(
    ({ props }) => !props?.coauthor && props?.files !== undefined,
  );
  const earliest = authored.reduce((a, b) => (a && numberIn(a, 'time') <= numberIn(b, 'time') ? a : b), authored[0]);
  const origin = topic.type === 'paths' || topic.type === 'symbol' ? earliest?.to : undefined;
  const bots = new Set(topic.summary.bots);
  const promise = authored
    .filter(({ to }) => !told.has(to))
    .map((edge): [string, number] => {
      const files = numberIn(edge, 'files');
      const focus = files === 0 || bots.has(edge.from) ? 0.01 : Math.sqrt(shareOfCommit(files));
      const freshness = Math.sqrt(recency((topic.summary.latest - numberIn(edge, 'time')) / 4));
      return [edge.to, (topic.commits.get(edge.to) ?? 0) ** 2 * focus * freshness];
    })
    .sort((a, b) => b[1] - a[1])
    .slice(0, Math.max(MOST_WEIGHED, most));
  const nodes = await nodesById(
    graph,
    promise.map(([id]) => id),
  );
  const pulls = new Map((await graph.edges([...nodes.keys()], 'out', ['PART_OF'])).map(({ from, to }) => [from, to]));
  const ranked = promise
    .map(([id, score]) => ({ id, score: score * (1 + gist(nodes.get(id)?.doc).length / 100) }))
    .sort((a, b) => b.score - a.score);
  const groups = groupBy(ranked, ({ id }) => (topic.type === 'event' ? id : (pulls.get(id) ?? id)));
  const best = [...groups.values()].map(([first]) => first?.id as string);
  const ids = [...new Set([...(origin && most > 1 && !told.has(origin) ? [origin] : []), ...best])].slice(0, most);
  const touched = groupBy(topic.touches, ({ from }) => from);
  evidence.add(
    [],
    [...ids, ...told].flatMap((id) => touched.get(id)?.slice(0, 5) ?? []),
  );
  return { ids, origin };
}

async function docsOn({ graph, evidence }: Context, topic: Topic): Promise<DocLink[]> {
  const named = topic.type === 'symbol' && topic.node ? [topic.node.id, ...topic.paths] : topic.paths;
  const mentions = await graph.edges(topic.folder ? [topic.folder, ...named] : named, 'in', ['MENTIONS']);
  const byDoc = groupBy(mentions, ({ from }) => from);
  const weight = ({ id, props }: GraphNode): number =>
    (props?.decision ? 100 : 0) +
    (byDoc.get(id)?.some(({ to }) => to === topic.node?.id) ? 50 : 0) +
    Math.min(byDoc.get(id)?.length ?? 0, 20);
  const docs = (await graph.nodes([...new Set([...sources(mentions), ...topic.texts])]))
    .filter(({ kind }) => kind === 'Doc')
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, MOST_DOCS);
  return docs.map((doc) => {
    const own = byDoc.get(doc.id) ?? [];
    const edge = own.find(({ to }) => to === topic.node?.id) ?? own[0];
    evidence.add([doc], edge ? [edge] : []);
    const status = doc.props?.status as string | undefined;
    const line = edge ? numberIn(edge, 'line') : 1;
    return {
      path: doc.path,
      line,
      title: oneLine(doc.signature ?? '', 100),
      isDecision: doc.props?.decision === true,
      status,
    };
  });
}

async function discussionsOf(context: Context, topic: Topic): Promise<Event[]> {
  const open = topic.type === 'symbol' ? [] : sources(topic.touches).filter((id) => !isCommitId(id));
  const mentioned = topic.type === 'event' ? targets(await context.graph.edges(topic.texts, 'out', ['MENTIONS'])) : [];
  const ids = (await context.graph.nodes([...new Set([...topic.texts, ...mentioned, ...open])]))
    .filter(({ id, kind, props }) => kind !== 'Doc' && (props?.state !== 'merged' || id === topic.node?.id))
    .slice(0, MOST_DISCUSSIONS)
    .map(({ id }) => id);
  return [...(await eventsOf(context, ids, topic.summary)).values()];
}
