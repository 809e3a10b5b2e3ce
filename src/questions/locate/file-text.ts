// Scores every file by a query's words.
import type { GraphReader } from '../../graph/ports.ts';
import { rarity, type Shape, scoreDocuments } from '../../graph/text/bm25.ts';
import type { Postings } from '../../graph/text/port.ts';
import { type Field, inField, type Term } from '../../graph/text/terms.ts';
import type { QueryTerm } from './query.ts';

export interface FileText {
  postings: Postings;
  /** For each field, the score under each key of `postings`. */
  scores: Record<Field, Float64Array>;
  /** The same for the body, by the title's terms alone. */
  titleScores: Float64Array;
  /** For each term, its weight in the query times its rarity among files. */
  weights: Map<Term, number>;
}

const SHAPES: Record<Field, Shape> = {
  body: { saturation: 1.5, lengthPenalty: 0.5 },
  name: { saturation: 1.5, lengthPenalty: 0.7 },
  // A path has a word or has not, however long the file is.
  path: { saturation: 0, lengthPenalty: 0 },
};

/** `fields` starts with the body. Those left out score nothing. */
export async function matchFiles(
  graph: GraphReader,
  terms: readonly QueryTerm[],
  fields: readonly Field[] = ['body', 'name', 'path'],
): Promise<FileText> {
  const asked = fields.flatMap((field) => terms.map(({ term }) => inField(term, field)));
  const postings = await graph.postings('File', asked);
  const score = (field: Field): Float64Array => {
    const weights = fields.flatMap((each) => terms.map(({ weight }) => (each === field ? weight : 0)));
    return scoreDocuments(postings, weights, SHAPES[field]);
  };
  const rarityAt = (index: number): number => rarity(postings.lists[index]?.keys.length ?? 0, postings.documents);
  return {
    postings,
    scores: { body: score('body'), name: score('name'), path: score('path') },
    titleScores: scoreDocuments(
      postings,
      terms.map(({ weight, inTitle }) => (inTitle ? weight : 0)),
      SHAPES.body,
    ),
    weights: new Map(terms.map(({ term, weight }, index) => [term, weight * rarityAt(index)])),
  };
}
