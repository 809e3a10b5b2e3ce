import { recency, shareOfCommit } from '../../graph/history.ts';
import type { GraphNode, Properties } from '../../graph/model.ts';
import type { Rows } from './rows.ts';
import type { Step, Timeline } from './timeline.ts';

/**
 * Who wrote each commit and what it touched. `AUTHORED` carries enough to rank people without reading the commits: its
 * `files` is zero for a commit that counts for nothing, and a merge has none.
 */
export function addCommits(rows: Rows, { steps }: Timeline): void {
  for (const { id, commit, authors, paths, edited, counts } of steps) {
    const { time, parents } = commit;
    const props: Properties = parents.length > 1 ? { time } : { time, files: counts ? edited.length : 0 };
    for (const person of authors) {
      rows.edge('AUTHORED', person.id, id, person === authors[0] ? props : { ...props, coauthor: true });
    }
    for (const path of paths) {
      rows.edge('TOUCHED', id, path, paths === edited || edited.includes(path) ? undefined : { moved: true });
    }
  }
}

/** One person's work on one file. `weight` is as of their `last` commit to it. */
export interface Stake {
  person: GraphNode;
  weight: number;
  last: number;
  hash: string;
}

/**
 * Sums up each person's work on each file that still exists, and returns that by file. An edge stays the same until its
 * person touches the file again.
 */
export function addTouches(rows: Rows, { steps, files }: Timeline): Map<string, Stake[]> {
  const work = new Map<string, Map<GraphNode, Step[]>>([...files].map((path) => [path, new Map()]));
  for (const step of steps) {
    // Whoever adds a file in a bulk commit is still the only one known to have worked on it.
    for (const path of step.counts ? step.edited : addedBy(step)) {
      const byPerson = work.get(path);
      if (!byPerson) continue;
      for (const person of step.authors) if (!byPerson.get(person)?.push(step)) byPerson.set(person, [step]);
    }
  }

  function addStake(path: string, person: GraphNode, own: readonly Step[]): Stake {
    const { time: last, hash } = own.reduce((a, b) => (b.commit.time >= a.commit.time ? b : a)).commit;
    let sum = 0;
    for (const { commit, edited } of own) sum += shareOfCommit(edited.length) * recency(last - commit.time);
    const weight = Math.round(sum * 1000) / 1000;
    rows.edge('TOUCHES', person.id, path, { commits: own.length, weight, last, latest: hash });
    return { person, weight, last, hash };
  }
  return new Map([...work].map(([path, byPerson]) => [path, [...byPerson].map((own) => addStake(path, ...own))]));
}

function addedBy({ commit, paths }: Step): string[] {
  return commit.changes.length === paths.length ? paths.filter((_, at) => commit.changes[at]?.[0] === 'A') : [];
}
