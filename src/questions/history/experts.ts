import { DAY, isPullId, recency, shareOfCommit } from '../../graph/history.ts';
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import { groupBy } from '../../platform/collections.ts';
import type { Context } from '../question.ts';
import { compareText } from '../subject.ts';
import { nodesById, numberIn, type Someone, shortHash, someone, targets } from './past.ts';
import { NEARBY, type Topic } from './topic.ts';

export interface Expert extends Someone {
  /** Of the score of everybody, from 0 to 1. */
  share: number;
  commits: number;
  /** For a symbol: commits to the rest of its file. */
  nearbyCommits: number;
  files: number;
  reviews: number;
  /** PageRank among reviewers, where the highest is 1. */
  standing: number;
  /** Of their latest commit or review on this topic. */
  last: number;
  /** Their latest commits on it, and the latest pull requests that they reviewed. */
  hashes: string[];
  reviewed: string[];
}

export interface Experts {
  people: Expert[];
  /** All who have worked on it, shown or not. */
  peopleCount: number;
  commitCount: number;
  /** Commits that count for nobody. */
  botCommits: number;
  bulkCommits: number;
}

/** What writing a change and reviewing one each count for. */
export interface Weights {
  writing: number;
  reviewing: number;
}

const KNOWING: Weights = { writing: 1, reviewing: 0.25 };
/** What the most trusted reviewer gains over somebody who never reviews. */
const STANDING_BONUS = 0.25;
const MOST_CITED = 3;

interface Tally {
  score: number;
  commits: GraphEdge[];
  reviews: Map<string, GraphEdge>;
}

/** Reviews and merges of the topic's pull requests, with how much each of those has to do with it. */
async function reviewsOn(
  { graph }: Context,
  topic: Topic,
  counted: ReadonlySet<string>,
): Promise<[GraphEdge, number][]> {
  const relevance = new Map<string, number>();
  const edges = await graph.edges([...counted], 'out', ['PART_OF']);
  for (const { from, to } of edges) relevance.set(to, Math.max(relevance.get(to) ?? 0, topic.commits.get(from) ?? 0));
  for (const { from } of topic.touches) if (isPullId(from) && topic.type !== 'symbol') relevance.set(from, 1);
  const reviews = await graph.edges([...relevance.keys()], 'in', ['REVIEWED', 'MERGED']);
  return reviews.filter(({ props }) => !props?.own).map((edge) => [edge, relevance.get(edge.to) ?? 0]);
}

/** Whom to ask about a topic, best first. Bots are never among them, nor in the evidence. */
export async function expertsOn(context: Context, topic: Topic, limit: number, weights = KNOWING): Promise<Experts> {
  const { latest } = topic.summary;
  const bots = new Set(topic.summary.bots);
  const edges = await context.graph.edges([...topic.commits.keys()], 'in', ['AUTHORED', 'REVIEWED']);
  const authored = edges.filter(({ kind, props }) => kind === 'AUTHORED' && props?.files !== undefined);
  const human = authored.filter(({ from }) => !bots.has(from));
  const ordinary = human.filter((edge) => numberIn(edge, 'files') > 0);
  // Where there is nothing but bulk commits, whoever made them is still the best lead.
  const counted = ordinary.length > 0 ? ordinary : human;
  const countedIds = new Set(targets(counted));

  const tallies = new Map<string, Tally>();
  function credit(edge: GraphEdge, amount: number): Tally {
    const tally = tallies.get(edge.from) ?? { score: 0, commits: [], reviews: new Map() };
    tally.score += amount * recency(latest - numberIn(edge, 'time'));
    tallies.set(edge.from, tally);
    return tally;
  }
  const touched = groupBy(topic.touches, ({ from }) => from);
  for (const edge of counted) {
    const files = numberIn(edge, 'files') || 1;
    const focus = topic.type === 'words' ? 1 : shareOfCommit(files / (touched.get(edge.to)?.length ?? 1));
    credit(edge, weights.writing * focus * (topic.commits.get(edge.to) ?? 0)).commits.push(edge);
  }
  const trailers = edges
    .filter(({ kind }) => kind === 'REVIEWED')
    .map((edge) => [edge, topic.commits.get(edge.to) ?? 0] as const);
  for (const [edge, relevance] of weights.reviewing > 0
    ? [...trailers, ...(await reviewsOn(context, topic, countedIds))]
    : []) {
    if (relevance <= NEARBY || bots.has(edge.from) || tallies.get(edge.from)?.reviews.has(edge.to)) continue;
    credit(edge, weights.reviewing * relevance).reviews.set(edge.to, edge);
  }

  const people = await nodesById(context.graph, tallies.keys());
  const ranked = [...people.values()]
    .map((person) => {
      const tally = tallies.get(person.id) as Tally;
      // Somebody who has left is of less help than their work suggests.
      const presence = recency((latest - (person.time ?? 0) - 30 * DAY) / 4);
      return { person, tally, score: tally.score * presence * (1 + STANDING_BONUS * numberIn(person, 'standing')) };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || compareText(a.person.id, b.person.id));
  const total = ranked.reduce((sum, { score }) => sum + score, 0);
  const shown = ranked
    .slice(0, limit)
    .map(({ person, tally, score }) => describe(context, topic, touched, person, tally, score / total));
  const own = (ids: Iterable<string>): number => [...ids].filter((id) => (topic.commits.get(id) ?? 0) > NEARBY).length;
  const [all, byHumans] = [own(targets(authored)), own(targets(human))];
  return {
    people: await Promise.all(shown),
    peopleCount: ranked.length,
    commitCount: all,
    botCommits: all - byHumans,
    bulkCommits: byHumans - own(countedIds),
  };
}

async function describe(
  { graph, evidence }: Context,
  topic: Topic,
  touched: ReadonlyMap<string, GraphEdge[]>,
  person: GraphNode,
  tally: Tally,
  share: number,
): Promise<Expert> {
  const newestFirst = (edges: Iterable<GraphEdge>): GraphEdge[] =>
    [...edges].sort((a, b) => numberIn(b, 'time') - numberIn(a, 'time'));
  const own = tally.commits.filter(({ to }) => (topic.commits.get(to) ?? 0) > NEARBY);
  const commits = newestFirst(own.length > 0 ? own : tally.commits).slice(0, MOST_CITED);
  const reviews = newestFirst(tally.reviews.values()).slice(0, MOST_CITED);
  const cited = await graph.nodes(targets([...commits, ...reviews]));
  evidence.add(
    // A message's trailers may name bots.
    [person, ...cited.map(({ doc: _, ...node }) => node)],
    [...commits, ...reviews, ...commits.flatMap(({ to }) => touched.get(to)?.slice(0, MOST_CITED) ?? [])],
  );
  return {
    ...someone(person, topic.summary),
    share: Math.round(share * 1000) / 1000,
    commits: own.length,
    nearbyCommits: tally.commits.length - own.length,
    files: targets(own.flatMap(({ to }) => touched.get(to) ?? [])).length,
    reviews: tally.reviews.size,
    standing: numberIn(person, 'standing'),
    last: Math.max(...[...commits, ...reviews].map((edge) => numberIn(edge, 'time'))),
    hashes: commits.map(({ to }) => shortHash(to)),
    reviewed: reviews.map(({ to }) => (isPullId(to) ? (cited.find(({ id }) => id === to)?.name ?? to) : shortHash(to))),
  };
}
