import type { GraphReader } from '../../graph/ports.ts';
import { bestDocuments, type Match, PLAIN_BM25, rarity, scoreDocuments } from '../../graph/text/bm25.ts';
import type { TextKind } from '../../graph/text/document.ts';
import type { QueryTerm } from './query.ts';

export interface ProseMatch extends Match {
  /** How much of the query it holds, from 0 to 1, with rare terms counting for more. */
  readonly coverage: number;
}

/** The commits, pull requests, docs or other nodes of one kind whose text is most like the query. */
export async function matchProse(
  graph: GraphReader,
  kind: TextKind,
  terms: readonly QueryTerm[],
  limit: number,
): Promise<ProseMatch[]> {
  const postings = await graph.postings(
    kind,
    terms.map(({ term }) => term),
  );
  const weights = terms.map(({ weight }) => weight);
  const matches = bestDocuments(postings, scoreDocuments(postings, weights, PLAIN_BM25), limit);
  const values = postings.lists.map(({ keys }, at) => (weights[at] ?? 0) * rarity(keys.length, postings.documents));
  const total = values.reduce((sum, value) => sum + value, 0);
  const held = (key: number): number =>
    postings.lists.reduce((sum, { keys }, at) => sum + (keys.includes(key) ? (values[at] ?? 0) : 0), 0);
  return matches.map((match) => ({
    ...match,
    // Looked up only when read, because it walks every list.
    get coverage() {
      return held(match.key) / total;
    },
  }));
}
