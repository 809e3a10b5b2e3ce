import type { CommitRecord } from './repository.ts';

/**
 * The commits that `head` reaches, parents first. The order follows from the parents alone, never from clocks or from
 * how the commits were read, and the commits that a merge brings in stand directly before it.
 */
export function ancestry(head: string, known: ReadonlyMap<string, CommitRecord>): CommitRecord[] {
  const order: CommitRecord[] = [];
  const first = known.get(head);
  if (!first) return order;
  const seen = new Set([first]);
  const stack = [{ commit: first, next: 0 }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const hash = top.commit.parents[top.next++];
    if (hash === undefined) {
      order.push(top.commit);
      stack.pop();
      continue;
    }
    const parent = known.get(hash);
    if (!parent || seen.has(parent)) continue;
    seen.add(parent);
    stack.push({ commit: parent, next: 0 });
  }
  return order;
}

/** Answers questions about the shape of a history, with commits named by their place in `ancestry`'s order. */
export class Ancestry {
  readonly #commits: readonly CommitRecord[];
  readonly #places = new Map<string, number>();
  /** Where the run of commits begins that were first reached through each commit. */
  readonly #runStarts: Int32Array;

  constructor(commits: readonly CommitRecord[]) {
    this.#commits = commits;
    this.#runStarts = new Int32Array(commits.length);
    for (const [place, commit] of commits.entries()) this.#places.set(commit.hash, place);
    this.#findRuns();
  }

  /** Walks from the head as `ancestry` did: a parent was first reached from a commit if it lies in that commit's run. */
  #findRuns(): void {
    for (let place = this.#commits.length - 1; place >= 0; place--) {
      let start = this.#runStarts[place] as number;
      for (const parent of this.#parents(place)) {
        if (parent < start) continue;
        this.#runStarts[parent] = start;
        start = parent + 1;
      }
    }
  }

  #parents(place: number): number[] {
    return (this.#commits[place] as CommitRecord).parents.map((hash) => this.#places.get(hash) ?? -1);
  }

  placeOf(hash: string): number | undefined {
    return this.#places.get(hash);
  }

  /** Accepts an abbreviated hash. */
  find(hash: string): number | undefined {
    const place = this.#places.get(hash) ?? this.#commits.findIndex((commit) => commit.hash.startsWith(hash));
    return place < 0 ? undefined : place;
  }

  /** The first of the commits that a merge brought in, which run up to the merge itself. */
  firstMergedBy(place: number): number {
    const parents = this.#parents(place);
    return parents.length < 2 ? place : Math.max((parents[0] as number) + 1, this.#runStarts[place] as number);
  }

  /** For each commit, the first of `tips` that reaches it. */
  firstReaching<Label>(tips: readonly (readonly [place: number, label: Label])[]): (Label | undefined)[] {
    const labels = new Array<Label | undefined>(this.#commits.length);
    for (const [tip, label] of tips) {
      const stack = [tip];
      for (let place = stack.pop(); place !== undefined; place = stack.pop()) {
        if (place < 0 || labels[place] !== undefined) continue;
        labels[place] = label;
        stack.push(...this.#parents(place));
      }
    }
    return labels;
  }
}
