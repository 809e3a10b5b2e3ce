import { COMMIT_NAME_LENGTH, pullId } from '../../graph/history.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { Thread } from './repository.ts';
import { displacedLandings } from './reused-numbers.ts';
import type { Roster } from './roster.ts';
import type { Step, Timeline } from './timeline.ts';

/** A pull request as git and the host together know it. */
export interface Pull {
  id: string;
  number: number;
  title: string;
  thread?: Thread;
  /** The place of the merge or squash commit. */
  landing?: number;
  author?: GraphNode;
  merger?: GraphNode;
  time: number;
  /** Its number is another's now. */
  isDisplaced?: boolean;
}

export interface Pulls {
  byNumber: Map<number, Pull>;
  /** Those that `byNumber` lacks because their number is another's, in the order of their landings. */
  displaced: Pull[];
  /** The pull request of each commit, by its place. Where they nest, the innermost. */
  byPlace: (Pull | undefined)[];
}

export function pullsOf(timeline: Timeline, roster: Roster): Pulls {
  const { steps, ancestry, repository } = timeline;
  const landings = new Map<number, number>();
  const byNumber = new Map<number, Pull>();
  const byPlace = new Array<Pull | undefined>(steps.length);
  const threads = repository.hosted?.threads ?? [];
  for (const thread of threads.filter(({ kind }) => kind === 'PullRequest')) {
    const { number, title, author, merge } = thread;
    const pull: Pull = {
      id: pullId(number, repository.scope),
      number,
      title,
      thread,
      landing: ancestry.placeOf(merge?.commit ?? ''),
      author: author && roster.holder(author),
      merger: merge?.by && roster.holder(merge.by),
      time: merge?.time ?? thread.time,
    };
    byNumber.set(number, pull);
    if (pull.landing === undefined) continue;
    byPlace[pull.landing] = pull;
    landings.set(number, pull.landing);
  }

  // Some projects end a subject with the number of an issue.
  const issues = new Set(threads.filter(({ kind }) => kind === 'Issue').map(({ number }) => number));
  const displacedAt = displacedLandings(timeline, landings);
  const displaced: Pull[] = [];
  const firstPlaces = new Int32Array(steps.length).fill(-1);
  for (const [place, { commit, authors }] of steps.entries()) {
    const claim = commit.pull && !issues.has(commit.pull.number) ? commit.pull : undefined;
    const isDisplaced = displacedAt.has(place);
    let pull = byPlace[place] ?? (claim && !isDisplaced ? byNumber.get(claim.number) : undefined);
    if (!pull && claim) {
      const { number, title } = claim;
      const id = pullId(number, repository.scope) + (isDisplaced ? `~${commit.hash.slice(0, COMMIT_NAME_LENGTH)}` : '');
      pull = { id, number, title, landing: place, time: commit.time, isDisplaced };
      if (isDisplaced) displaced.push(pull);
      else byNumber.set(number, pull);
    }
    if (!pull) continue;
    byPlace[place] = pull;
    pull.landing ??= place;
    const first = ancestry.firstMergedBy(place);
    firstPlaces[place] = first;
    let opening: Step | undefined;
    for (let inner = place - 1; inner >= first; inner--) {
      if ((firstPlaces[inner] as number) >= 0) inner = firstPlaces[inner] as number;
      else {
        byPlace[inner] = pull;
        opening = steps[inner];
      }
    }
    if (commit.parents.length < 2) pull.author ??= authors[0];
    else {
      pull.author ??= opening?.authors[0];
      pull.merger ??= authors[0];
    }
  }
  return { byNumber, displaced, byPlace };
}

/** The pull request that the commit at `place` means by a number: the last to have landed under it. */
export function pullMeant({ byNumber, displaced }: Pulls, number: number, place: number): Pull | undefined {
  const holder = byNumber.get(number);
  if (holder && (holder.landing ?? 0) < place) return holder;
  return displaced.findLast((pull) => pull.number === number && (pull.landing ?? 0) < place) ?? holder;
}
