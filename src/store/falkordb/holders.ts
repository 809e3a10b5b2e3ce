// Looks into all of a graph's repositories with one query, and scores those that have something.
import type { Term } from '../../graph/text/terms.ts';
import { addTo } from '../../platform/collections.ts';
import { readBlobs } from './blobs.ts';
import { keyOf } from './layout.ts';
import type { FalkorReader } from './reader.ts';
import { bucketId, listIn } from './text.ts';

type Scores = Map<FalkorReader, number>;

/** By the last part of a name or path. An id that ends in the whole of it counts most, and then the product's own code. */
export async function holdersOfNames(readers: readonly FalkorReader[], subject: string): Promise<Scores> {
  const names = [...new Set([subject.split('/').at(-1), subject.split(/[.:#/]/).at(-1)])];
  const cypher = `UNWIND $keys AS key MATCH (n:Entry {nameKey: key})
    WITH n.repo AS repo, max(CASE WHEN n.id ENDS WITH $subject THEN 4 ELSE 0 END + CASE WHEN n.role IS NULL THEN 2 ELSE 1 END) AS score
    RETURN collect([repo, score])`;
  const keys = readers.flatMap(({ pushed }) => names.map((name) => keyOf(pushed.name, name ?? '')));
  const scores = new Map(await readers[0]?.client.read<[string, number][]>(cypher, { keys, subject }));
  const least = Math.max(...scores.values()) > 4 ? 4 : 0;
  const scored = readers.map((reader) => [reader, scores.get(reader.pushed.name) ?? 0] as const);
  return new Map(scored.filter(([, score]) => score > least));
}

/** Each term that a repository has counts one, and a little more the more files have it. Half of them are needed. */
export async function holdersOfTerms(readers: readonly FalkorReader[], terms: readonly Term[]): Promise<Scores> {
  const wanted = readers.flatMap((reader) => {
    // A brain has no code.
    const kind = reader.pushed.text.File ? 'File' : 'Commit';
    const spread = reader.pushed.text[kind];
    return spread ? terms.map((term) => ({ reader, term, id: bucketId(kind, term, spread) })) : [];
  });
  const scores: Scores = new Map();
  if (!wanted[0]) return scores;
  const buckets = await readBlobs(
    wanted[0].reader.client,
    wanted.map(({ reader, id }) => [reader.pushed.name, id]),
  );
  for (const [at, { reader, term }] of wanted.entries()) {
    const { length } = listIn(buckets[at], term).keys;
    if (length > 0) addTo(scores, reader, 1 + Math.log(length) / 100);
  }
  return new Map([...scores].filter(([, score]) => score >= Math.floor(terms.length / 2)));
}
