import type { GraphNode } from '../../graph/model.ts';
import { pageRank } from '../../graph/page-rank.ts';
import type { Rows } from './rows.ts';

interface Tally {
  reviews: number;
  last: number;
  /** The id of the latest pull request or commit reviewed. */
  latest: string;
}

/** Who reviews whose work. Bots take no part, on either side: they would outweigh everybody. */
export class Reviews {
  readonly #byReviewer = new Map<string, Map<string, Tally>>();

  add(reviewers: Iterable<GraphNode>, author: GraphNode, subject: string, time: number): void {
    for (const reviewer of reviewers) {
      if (reviewer === author || reviewer.props?.bot || author.props?.bot) continue;
      const byAuthor = this.#byReviewer.get(reviewer.id) ?? new Map<string, Tally>();
      this.#byReviewer.set(reviewer.id, byAuthor);
      const tally = byAuthor.get(author.id) ?? { reviews: 0, last: time, latest: subject };
      byAuthor.set(author.id, tally);
      tally.reviews++;
      if (time >= tally.last) Object.assign(tally, { last: time, latest: subject });
    }
  }

  addTo(rows: Rows): void {
    for (const [reviewer, byAuthor] of this.#byReviewer) {
      for (const [author, tally] of byAuthor) rows.edge('REVIEWED_FOR', reviewer, author, { ...tally });
    }
  }

  /**
   * How many reviews each person gave, and their PageRank, scaled so that the highest is 1. Rank flows from an author to
   * their reviewers, so that it gathers with those whom other reviewers turn to.
   */
  standings(): Map<string, { reviews: number; standing: number }> {
    const numbers = new Map([...this.#byReviewer.keys()].map((id, at) => [id, at]));
    const [authors, reviewers]: [number[], number[]] = [[], []];
    const given = [...this.#byReviewer.values()].map((byAuthor, reviewer) => {
      const before = authors.length;
      for (const [author, { reviews }] of byAuthor) {
        if (!numbers.has(author)) numbers.set(author, numbers.size);
        for (let review = 0; review < reviews; review++) {
          authors.push(numbers.get(author) as number);
          reviewers.push(reviewer);
        }
      }
      return authors.length - before;
    });
    const ranks = pageRank(authors, reviewers).subarray(0, given.length);
    const highest = ranks.reduce((a, b) => Math.max(a, b), 0);
    return new Map(
      [...this.#byReviewer.keys()].map((id, at) => [
        id,
        { reviews: given[at] as number, standing: Math.round((100 * (ranks[at] as number)) / highest) / 100 },
      ]),
    );
  }
}
