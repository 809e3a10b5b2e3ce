import type { Term } from '../../graph/text/terms.ts';
import { IntList, IntMap } from '../../platform/ints.ts';

/** The postings that wait to be written for one block of documents. */
export class PostingLog {
  /** Each posting is followed by the place of its term's posting before it. Nothing is at place zero. */
  private readonly log = new IntList(1024);
  private readonly latest = new IntMap();

  constructor() {
    this.log.extend(2);
  }

  /** Zero if the term has none. */
  last(term: Term): number {
    return this.log.items[this.latest.get(term)] as number;
  }

  replaceLast(term: Term, posting: number): void {
    this.log.items[this.latest.get(term)] = posting;
  }

  add(term: Term, posting: number): void {
    const at = this.log.extend(2);
    this.log.items[at] = posting;
    this.log.items[at + 1] = this.latest.get(term);
    this.latest.set(term, at);
  }

  terms(): Int32Array {
    return this.latest.sortedKeys();
  }

  /** In the order given. */
  postingsOf(term: Term): number[] {
    const { items } = this.log;
    const postings: number[] = [];
    for (let at = this.latest.get(term); at !== 0; at = items[at + 1] as number) postings.push(items[at] as number);
    return postings.reverse();
  }
}
