import type { Cluster } from '../../graph/architecture.ts';
import { communities, type Tie } from '../../graph/communities.ts';
import { addTo, largestFirst, sumOf } from '../../platform/collections.ts';
import type { CodeMap } from './code-map.ts';
import { namesInPath, phrasesIn } from './topics.ts';

const RESOLUTION = 1.5;
/** A cluster is not named after a subject that is mostly elsewhere. */
const LEAST_PRECISION = 0.4;
const WORDS_IN_NAME = 3;

/** Communities of the product's files, by what refers to what. */
export function findClusters(map: CodeMap): Cluster[] {
  const lines = new Map(map.product.map(({ path, endLine }) => [path, endLine]));
  const ties = damped(map.ties.filter(({ from, to }) => lines.has(from) && lines.has(to)));
  const groups = communities(ties, RESOLUTION).filter((files) => files.length > 1);
  const groupOf = new Map(groups.flatMap((files) => files.map((path) => [path, files])));
  const all = new Map<string, number>();
  const inner = new Map<string, number>();
  for (const { from, to, weight } of ties) {
    for (const path of [from, to]) {
      addTo(all, path, weight);
      addTo(inner, path, groupOf.get(from) === groupOf.get(to) ? weight : 0);
    }
  }
  const everywhere = topicCounts([...lines.keys()]);
  const innerOf = (path: string): number => inner.get(path) ?? 0;
  const clusters = groups.map((files) => {
    files.sort((a, b) => innerOf(b) - innerOf(a));
    return {
      name: nameOf(files, everywhere),
      files,
      lines: sumOf(files, (path) => lines.get(path) ?? 0),
      cohesion: Number((sumOf(files, innerOf) / sumOf(files, (path) => all.get(path) ?? 0)).toFixed(2)),
    };
  });
  return clusters.sort((a, b) => b.lines - a.lines);
}

/** A file that everything uses says little about which of its users belong together. */
function damped(ties: readonly Tie[]): Tie[] {
  const users = new Map<string, number>();
  for (const { to } of ties) addTo(users, to, 1);
  return ties.map((tie) => ({ ...tie, weight: Math.sqrt(tie.weight / (users.get(tie.to) ?? 1)) }));
}

/** In how many of these paths each subject is named. */
function topicCounts(paths: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const path of paths) {
    const phrases = namesInPath(path).flatMap(phrasesIn);
    const topics = phrases.filter(({ isWhole, words }) => isWhole || words.length === 1);
    for (const topic of new Set(topics.map(({ words }) => words.join(' ')))) addTo(counts, topic, 1);
  }
  return counts;
}

/** The subjects that are common here and rare elsewhere. */
function nameOf(files: readonly string[], everywhere: ReadonlyMap<string, number>): string {
  const scores = new Map<string, number>();
  for (const [topic, count] of topicCounts(files)) {
    const precision = count / (everywhere.get(topic) ?? count);
    if (precision >= LEAST_PRECISION) scores.set(topic, count * precision ** 2 + topic.split(' ').length / 10);
  }
  const chosen: string[] = [];
  for (const [topic] of largestFirst(scores)) {
    const repeats = chosen.some((other) => other.split(' ').some((word) => topic.split(' ').includes(word)));
    if (!repeats && chosen.push(topic) === WORDS_IN_NAME) break;
  }
  return chosen.join(', ') || (files[0] ?? '');
}
