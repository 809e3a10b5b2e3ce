import type { GraphNode } from '../../graph/model.ts';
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
}
