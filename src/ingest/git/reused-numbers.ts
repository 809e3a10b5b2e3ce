// A project that moves, or merges a fork's history, has two series of pull requests, and so two under one number.
import { DAY } from '../../graph/history.ts';
import type { CommitRecord } from './commit.ts';
import type { Timeline } from './timeline.ts';

/** A backport or a follow-up repeats its pull request's number, but seldom this much later. */
const LONGEST_FOLLOW_UP = 180 * DAY;

/**
 * The places of the commits that landed another pull request than the one that has their number now. That is the one at
 * the host's `landings`, by number, or else the latest, on the main line if any is.
 */
export function displacedLandings({ ancestry }: Timeline, landings: ReadonlyMap<number, number>): Set<number> {
  const { commits, parents } = ancestry;
  const holders = new Map(landings);
  function hold(place: number): void {
    const commit = commits[place] as CommitRecord;
    if (!commit.pull || landings.has(commit.pull.number)) return;
    const held = commits[holders.get(commit.pull.number) ?? -1];
    // A follow-up gives way to the merge that it follows.
    if (!held || (isMerge(commit) && !isMerge(held) && !areApart(commit, held))) holders.set(commit.pull.number, place);
  }
  for (let place = commits.length - 1; place >= 0; place = parents[place]?.[0] ?? -1) hold(place);
  for (let place = commits.length - 1; place >= 0; place--) hold(place);

  const displaced = new Set<number>();
  for (const [place, commit] of commits.entries()) {
    const holder = commit.pull && holders.get(commit.pull.number);
    if (holder === undefined || (ancestry.firstMergedBy(holder) <= place && place <= holder)) continue;
    if (areApart(commit, commits[holder] as CommitRecord)) displaced.add(place);
  }
  return displaced;
}

const isMerge = ({ parents }: CommitRecord): boolean => parents.length > 1;

function areApart(a: CommitRecord, b: CommitRecord): boolean {
  if (a.pull?.title === b.pull?.title) return false;
  // A pull request is merged only once.
  return (isMerge(a) && isMerge(b)) || Math.abs(a.time - b.time) > LONGEST_FOLLOW_UP;
}
