import { recency, shareOfCommit } from '../../graph/history.ts';
import type { Properties } from '../../graph/model.ts';
import type { Rows } from './rows.ts';
import type { Step, Timeline } from './timeline.ts';

/** Who wrote each commit and what it touched. `AUTHORED` carries enough to rank people without reading the commits. */
export function addCommits(rows: Rows, { steps }: Timeline): void {
  for (const { id, commit, authors, paths, edited, counts } of steps) {
    const props: Properties = { time: commit.time, files: counts ? edited.length : 0 };
    for (const person of authors) {
      rows.edge('AUTHORED', person.id, id, person === authors[0] ? props : { ...props, coauthor: true });
    }
    for (const path of paths) {
      rows.edge('TOUCHED', id, path, paths === edited || edited.includes(path) ? undefined : { moved: true });
    }
  }
}

/**
 * Sums up each person's work on each file that still exists. `weight` is as of their `last` commit to it, so that the
 * edge stays the same until they touch the file again.
 */
export function addTouches(rows: Rows, { steps, files }: Timeline): void {
  const work = new Map<string, Map<string, Step[]>>();
  for (const step of steps) {
    // Whoever adds a file in a bulk commit is still the only one known to have worked on it.
    for (const path of step.counts ? step.edited : addedBy(step)) {
      if (!files.has(path)) continue;
      for (const { id } of step.authors) {
        const byPath = work.get(id) ?? new Map<string, Step[]>();
        work.set(id, byPath);
        if (!byPath.get(path)?.push(step)) byPath.set(path, [step]);
      }
    }
  }
  for (const [person, byPath] of work) {
    for (const [path, own] of byPath) {
      const latest = own.reduce((a, b) => (b.commit.time >= a.commit.time ? b : a));
      const last = latest.commit.time;
      let weight = 0;
      for (const { commit, edited } of own) weight += shareOfCommit(edited.length) * recency(last - commit.time);
      const rounded = Math.round(weight * 1000) / 1000;
      rows.edge('TOUCHES', person, path, { commits: own.length, weight: rounded, last, latest: latest.commit.hash });
    }
  }
}

function addedBy({ commit, paths }: Step): string[] {
  return commit.changes.length === paths.length ? paths.filter((_, at) => commit.changes[at]?.[0] === 'A') : [];
}
