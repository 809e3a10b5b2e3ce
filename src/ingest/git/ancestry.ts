import { COMMIT_NAME_LENGTH } from '../../graph/history.ts';
import { groupBy } from '../../platform/collections.ts';
import type { CommitRecord } from './commit.ts';

/** The shape of the history that a head reaches, with each commit named by its place in `commits`. */
export class Ancestry {
  /**
   * Parents come first. The order follows from the parents alone, never from clocks or from how the commits were read,
   * and the commits that a merge brings in stand directly before it.
   */
  readonly commits: CommitRecord[] = [];
  /** The places of each commit's parents, without those that are not known. */
  readonly parents: number[][] = [];
  readonly #places = new Map<string, number>();
  readonly #firstMerged: number[] = [];
  #byPrefix: Map<string, CommitRecord[]> | undefined;

  constructor(head: string | undefined, known: ReadonlyMap<string, CommitRecord>) {
    const first = known.get(head ?? '');
    const stack = first ? [{ commit: first, next: 0, parents: [] as number[], firstMerged: 0 }] : [];
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      if (top.next <= 1) top.firstMerged = this.commits.length;
      const hash = top.commit.parents[top.next++];
      if (hash === undefined) {
        stack.pop();
        stack.at(-1)?.parents.push(this.commits.length);
        this.#places.set(top.commit.hash, this.commits.length);
        this.commits.push(top.commit);
        this.parents.push(top.parents);
        this.#firstMerged.push(top.firstMerged);
        continue;
      }
      const place = this.#places.get(hash);
      const parent = place === undefined && known.get(hash);
      if (place !== undefined) top.parents.push(place);
      else if (parent) stack.push({ commit: parent, next: 0, parents: [], firstMerged: 0 });
    }
  }

  placeOf(hash: string): number | undefined {
    return this.#places.get(hash);
  }

  /** Accepts an abbreviated hash. */
  find(hash: string): number | undefined {
    if (hash.length >= 40) return this.placeOf(hash);
    this.#byPrefix ??= groupBy(this.commits, (commit) => commit.hash.slice(0, COMMIT_NAME_LENGTH));
    const found = this.#byPrefix.get(hash.slice(0, COMMIT_NAME_LENGTH))?.find((commit) => commit.hash.startsWith(hash));
    return found && this.placeOf(found.hash);
  }

  /** The first of the commits that a merge brought in, which run up to the merge itself. */
  firstMergedBy(place: number): number {
    return this.#firstMerged[place] as number;
  }

  /** For each commit, the first of `tips` that reaches it. */
  firstReaching<Label>(tips: readonly (readonly [place: number, label: Label])[]): (Label | undefined)[] {
    const labels = new Array<Label | undefined>(this.commits.length);
    for (const [tip, label] of tips) {
      const stack = [tip];
      for (let place = stack.pop(); place !== undefined; place = stack.pop()) {
        if (labels[place] !== undefined) continue;
        labels[place] = label;
        for (const parent of this.parents[place] as number[]) stack.push(parent);
      }
    }
    return labels;
  }
}
