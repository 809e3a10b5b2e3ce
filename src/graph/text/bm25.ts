import type { Postings } from './port.ts';

/** How soon more occurrences of a term stop counting, and how much a long text is discounted (BM25's k1 and b). */
export interface Shape {
  saturation: number;
  lengthPenalty: number;
}

export const PLAIN_BM25: Shape = { saturation: 1.2, lengthPenalty: 0.75 };

/** How much it says that a document has a term which `holders` of all `documents` have. */
export function rarity(holders: number, documents: number): number {
  return Math.log(1 + (documents - holders + 0.5) / (holders + 0.5));
}

/** From 0 towards 1 as `count` grows. `relativeLength` is 1 for a text of average length. */
export function presence(count: number, relativeLength: number, { saturation, lengthPenalty }: Shape): number {
  return count / (count + saturation * (1 - lengthPenalty + lengthPenalty * relativeLength));
}

/** The BM25 score under each key, given a weight for each list. A list of weight zero is not read. */
export function scoreDocuments(postings: Postings, weights: readonly number[], shape: Shape): Float64Array {
  const { documents, totalLength, lengths, lists } = postings;
  const scores = new Float64Array(lengths.length);
  const averageLength = totalLength / documents;
  for (const [index, { keys, counts }] of lists.entries()) {
    const weight = (weights[index] ?? 0) * rarity(keys.length, documents);
    if (weight === 0) continue;
    for (let at = 0; at < keys.length; at++) {
      const key = keys[at] as number;
      const gain = weight * presence(counts[at] as number, (lengths[key] as number) / averageLength, shape);
      scores[key] = (scores[key] as number) + gain;
    }
  }
  return scores;
}

export interface Match {
  id: string;
  key: number;
  score: number;
}

/** The best that pass `accept`. Ties go by id, because keys differ between stores, and between builds. */
export function bestDocuments(
  postings: Postings,
  scores: Float64Array,
  limit: number,
  accept: (id: string) => boolean = () => true,
): Match[] {
  const matches: Match[] = [];
  const keys: number[] = [];
  const positive: number[] = [];
  for (let key = 0; key < scores.length; key++) {
    if (!scores[key]) continue;
    keys.push(key);
    positive.push(scores[key] as number);
  }
  const ascending = new Float64Array(positive).sort();
  // Looking an id up costs more than scoring, so go down the scores in ever larger steps.
  for (
    let step = limit, ceiling = Infinity;
    matches.length < limit && ceiling > (ascending[0] ?? Infinity);
    step *= 4
  ) {
    const floor = ascending[Math.max(ascending.length - step, 0)] as number;
    for (let at = 0; at < keys.length; at++) {
      const score = positive[at] as number;
      if (score < floor || score >= ceiling) continue;
      const key = keys[at] as number;
      const id = postings.idOf(key);
      if (accept(id)) matches.push({ id, key, score });
    }
    ceiling = floor;
  }
  return matches.sort(byScore).slice(0, limit);
}

export function byScore(a: { id: string; score: number }, b: { id: string; score: number }): number {
  return b.score - a.score || Number(a.id > b.id) - Number(a.id < b.id);
}
