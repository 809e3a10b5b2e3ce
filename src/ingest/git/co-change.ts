import type { Rows } from './rows.ts';
import type { Timeline } from './timeline.ts';

/** Pairs grow with the square of a commit's size, and the pairs of a wide commit are mostly chance. */
const MOST_FILES = 20;
const FEWEST_COMMITS = 2;
const MOST_PARTNERS = 25;

/**
 * Links each file to those that usually change with it. `weight` is the share of its commits that changed both, and
 * `lately` the same share of its latest ten.
 */
export function addCoChanges(rows: Rows, { steps, files }: Timeline): void {
  const commitsOf = new Map<string, string[][]>();
  for (const { counts, edited } of steps) {
    if (!counts || edited.length > MOST_FILES) continue;
    for (const path of edited) {
      if (files.has(path) && !commitsOf.get(path)?.push(edited)) commitsOf.set(path, [edited]);
    }
  }
  for (const [path, commits] of commitsOf) {
    const shared = new Map<string, number>();
    for (const edited of commits) for (const other of edited) shared.set(other, (shared.get(other) ?? 0) + 1);
    const partners = [...shared]
      .filter(([other, count]) => count >= FEWEST_COMMITS && other !== path && files.has(other))
      .sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
    const latest = commits.slice(-10);
    for (const [other, count] of partners.slice(0, MOST_PARTNERS)) {
      const weight = Math.round((1000 * count) / commits.length) / 1000;
      const lately = latest.filter((edited) => edited.includes(other)).length / latest.length;
      rows.edge('CO_CHANGED', path, other, { commits: count, weight, lately: Math.round(1000 * lately) / 1000 });
    }
  }
}
