// What history says about a text: the files that similar or cited changes touched.
import { COMMIT_NAME_LENGTH, DAY, issueId, pullId } from '../../graph/history.ts';
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { groupBy } from '../../platform/collections.ts';
import { matchProse } from './prose.ts';
import type { QueryTerm } from './query.ts';

export interface Precedent {
  weight: number;
  /** The commit that adds most to it. */
  commit: GraphNode;
  edge: GraphEdge;
}

const MOST_TERMS = 40;
const MOST_COMMITS = 50;
/** A commit's message is more like a report's title than like its body. */
const TITLE_FACTOR = 2;
const HALF_AGE = 2 * 365 * DAY;
const MOST_CITATIONS = 8;
const WIDEST_COMMIT = 30;

const NUMBER = /(?:#|\/pull\/|\/issues\/)(\d{2,7})\b/g;
/** In a link to a file, the hash only says which version is meant. */
const HASH = /(?<!blob\/)\b(?=[a-f]*\d)[\da-f]{7,40}\b/g;

export async function similarChanges(graph: GraphReader, terms: readonly QueryTerm[]): Promise<Map<string, Precedent>> {
  const asked = terms
    .slice(0, MOST_TERMS)
    .map((term) => ({ ...term, weight: term.weight * (term.inTitle ? TITLE_FACTOR : 1) }));
  const scores = new Map((await matchProse(graph, 'Commit', asked, MOST_COMMITS)).map(({ id, score }) => [id, score]));
  const commits = await graph.nodes([...scores.keys()]);
  const latest = Math.max(...commits.map(({ time = 0 }) => time));
  // Cubing lets one close match outweigh many loose ones.
  return touchedBy(graph, commits, ({ id, time = 0 }) => (scores.get(id) ?? 0) ** 3 / (1 + (latest - time) / HALF_AGE));
}

/** A regression is often in what the change that it blames touched. */
export async function citedChanges(graph: GraphReader, lines: readonly string[]): Promise<Map<string, Precedent>> {
  const text = lines.join('\n');
  const numbers = [...text.matchAll(NUMBER)].slice(0, MOST_CITATIONS).map((match) => Number(match[1]));
  const names = (text.match(HASH) ?? []).slice(0, MOST_CITATIONS).map((hash) => hash.slice(0, COMMIT_NAME_LENGTH));
  if (numbers.length + names.length === 0) return new Map();
  const threads = numbers.flatMap((number) => [pullId(number), issueId(number)]);
  const parts = await graph.edges(threads, 'in', ['PART_OF', 'CLOSES']);
  const commits = [
    ...(await graph.find({ kinds: ['Commit'], names })),
    ...(await graph.nodes(parts.slice(0, MOST_COMMITS).map(({ from }) => from))),
  ];
  const changes = await touchedBy(graph, commits, () => 1);
  for (const change of changes.values()) change.weight = 1 / Math.sqrt(changes.size);
  return changes;
}

/** A wide commit says less about each of its files. */
async function touchedBy(
  graph: GraphReader,
  commits: readonly GraphNode[],
  weightOf: (commit: GraphNode) => number,
): Promise<Map<string, Precedent>> {
  const narrow = commits.filter(({ props }) => Number(props?.files ?? 0) <= WIDEST_COMMIT);
  const edges = groupBy(
    await graph.edges(
      narrow.map(({ id }) => id),
      'out',
      ['TOUCHED'],
    ),
    ({ from }) => from,
  );
  const touches = narrow.flatMap((commit) => {
    const own = edges.get(commit.id) ?? [];
    return own.map((edge) => ({ commit, edge, weight: weightOf(commit) / Math.sqrt(own.length) }));
  });
  const changes = new Map<string, Precedent>();
  for (const touch of touches.sort((a, b) => b.weight - a.weight)) {
    const earlier = changes.get(touch.edge.to);
    if (earlier) earlier.weight += touch.weight;
    else changes.set(touch.edge.to, touch);
  }
  return changes;
}
