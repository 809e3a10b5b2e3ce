import * as z from 'zod/mini';
import { isPullId } from '../../graph/history.ts';
import { groupBy } from '../../platform/collections.ts';
import { limit } from '../fields.ts';
import { leftOut, plural, withNotes } from '../format.ts';
import { type Context, defineQuestion } from '../question.ts';
import { expertsOn } from './experts.ts';
import { anyTopic } from './fields.ts';
import {
  day,
  everybody,
  nameOf,
  nodesById,
  numberIn,
  quietNote,
  type Someone,
  shortHash,
  someone,
  summaryOf,
} from './past.ts';
import { topicOf } from './topic.ts';

export interface Reviewer extends Someone {
  reviews: number;
  /** How many people's work they have reviewed. Known for the whole repository only. */
  authors?: number;
  standing: number;
  last: number;
  reviewed: string[];
}

export interface Reviewers {
  topic: string;
  people: Reviewer[];
  peopleCount: number;
  notes: string[];
}

export const topReviewers = defineQuestion({
  name: 'top_reviewers',
  summary: 'Who reviews and merges the most trusted work, overall or on a path or topic',
  example: '--limit 5',
  subject: 'symbol',
  input: z.object({ ...anyTopic, limit: limit(10) }),
  needs: ['history'],

  async ask(input, context): Promise<Reviewers> {
    if (!input.symbol && !input.in) return overall(context, input.limit);
    const topic = await topicOf(context, input);
    const { people, peopleCount } = await expertsOn(context, topic, input.limit, { writing: 0, reviewing: 1 });
    return { topic: topic.label, people, peopleCount, notes: topic.notes };
  },

  render({ topic, people, peopleCount, notes }) {
    if (people.length === 0) {
      return [
        `No review of ${topic} is known. Git alone shows only merges; \`codelore brain build\` adds reviews.`,
        ...notes,
      ].join(' ');
    }
    const rows = people.map((person, at) => {
      const { reviews, authors, standing, last, reviewed } = person;
      const count = `${plural(reviews, 'review')}${authors ? ` for ${plural(authors, 'author')}` : ''}`;
      return `${at + 1}. ${withNotes(nameOf(person), quietNote(person))}: ${count}; PageRank ${standing.toFixed(2)}; last ${day(last)}; ${reviewed.join(' ')}`;
    });
    const heading = `Reviewers of ${topic} (merging another's work counts as a review):`;
    return [heading, ...rows, ...leftOut(peopleCount - people.length, 'raise limit'), ...notes].join('\n');
  },
});

async function overall({ graph, evidence }: Context, most: number): Promise<Reviewers> {
  const summary = await summaryOf(graph);
  const reviewers = (await everybody(graph, summary))
    .filter((person) => numberIn(person, 'reviews') > 0)
    .sort(
      (a, b) => numberIn(b, 'standing') - numberIn(a, 'standing') || numberIn(b, 'reviews') - numberIn(a, 'reviews'),
    );
  const shown = reviewers.slice(0, most);
  const edges = await graph.edges(
    shown.map(({ id }) => id),
    'out',
    ['REVIEWED_FOR'],
  );
  const byReviewer = groupBy(
    edges.toSorted((a, b) => numberIn(b, 'last') - numberIn(a, 'last')),
    ({ from }) => from,
  );
  const citedBy = (id: string): string[] =>
    (byReviewer.get(id) ?? []).slice(0, 3).map(({ props }) => String(props?.latest));
  const cited = await nodesById(
    graph,
    shown.flatMap(({ id }) => citedBy(id)),
  );
  const people = shown.map((person): Reviewer => {
    const own = byReviewer.get(person.id) ?? [];
    evidence.add([person, ...citedBy(person.id).flatMap((id) => cited.get(id) ?? [])], own.slice(0, 3));
    return {
      ...someone(person, summary),
      reviews: numberIn(person, 'reviews'),
      authors: own.length,
      standing: numberIn(person, 'standing'),
      last: Number(own[0]?.props?.last),
      reviewed: citedBy(person.id).map((id) => (isPullId(id) ? (cited.get(id)?.name ?? id) : shortHash(id))),
    };
  });
  const topic = summary.repositories.length > 1 ? 'all repositories' : 'the repository';
  return { topic, people, peopleCount: reviewers.length, notes: summary.gaps };
}
