// Commits as they are kept between updates. Every update reads and writes all of them, so they are stored as a few long
// lists, which JSON handles several times faster than as many objects.
import type { Ancestry } from './ancestry.ts';
import type { CommitRecord } from './commit.ts';

type Claims = Pick<CommitRecord, 'coauthors' | 'reviewers' | 'pull' | 'revert' | 'closes' | 'formatting'>;

export interface PackedCommits {
  hashes: string;
  /** Authors and changes, each once. */
  texts: string[];
  /** For each commit: its time, subject and author, then its parents and its changes, each list after its length. */
  numbers: number[];
  claims: (Claims | 0)[];
}

export function packCommits({ commits, parents }: Ancestry): PackedCommits {
  const texts = new Map<string, number>();
  const numbers: number[] = [];
  const numberOf = (text: string): number => texts.get(text) ?? texts.set(text, texts.size).size - 1;
  const claims = commits.map((commit, place) => {
    const own = parents[place] as number[];
    numbers.push(commit.time, commit.subjectKey, numberOf(commit.author), own.length);
    for (const parent of own) numbers.push(place - parent);
    numbers.push(commit.changes.length);
    for (const change of commit.changes) numbers.push(numberOf(change));
    const { coauthors, reviewers, pull, revert, closes, formatting } = commit;
    return coauthors || reviewers || pull || revert || closes || formatting
      ? { coauthors, reviewers, pull, revert, closes, formatting }
      : 0;
  });
  return { hashes: commits.map(({ hash }) => hash).join(' '), texts: [...texts.keys()], numbers, claims };
}

export function unpackCommits({ hashes: joined, texts, numbers, claims }: PackedCommits): CommitRecord[] {
  const hashes = joined.split(' ');
  let at = 0;
  const next = (): number => numbers[at++] as number;
  return claims.map((claimed, place) => {
    const [time, subjectKey, author] = [next(), next(), texts[next()] as string];
    const parents = new Array<string>(next());
    for (let index = 0; index < parents.length; index++) parents[index] = hashes[place - next()] as string;
    const changes = new Array<string>(next());
    for (let index = 0; index < changes.length; index++) changes[index] = texts[next()] as string;
    const { coauthors, reviewers, pull, revert, closes, formatting }: Claims = claimed || {};
    const hash = hashes[place] as string;
    return { hash, parents, author, time, subjectKey, changes, coauthors, reviewers, pull, revert, closes, formatting };
  });
}
