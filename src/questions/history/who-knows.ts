import * as z from 'zod/mini';
import { limit } from '../fields.ts';
import { leftOut, plural, withNotes } from '../format.ts';
import { defineQuestion } from '../question.ts';
import { type Expert, expertsOn } from './experts.ts';
import { topic } from './fields.ts';
import { day, nameOf, percent, quietNote } from './past.ts';
import { topicOf } from './topic.ts';

export const whoKnows = defineQuestion({
  name: 'who_knows',
  summary: 'Whom to ask about, or have review, a path, symbol or topic',
  example: 'src/click/core.py',
  subject: 'symbol',
  input: z.object({ ...topic, limit: limit(5) }),
  needs: ['history'],

  async ask(input, context) {
    const found = await topicOf(context, input);
    return { topic: found.label, ...(await expertsOn(context, found, input.limit)), notes: found.notes };
  },

  render({ topic: label, people, peopleCount, commitCount, botCommits, bulkCommits, notes }) {
    if (people.length === 0) {
      const why = botCommits > 0 ? `Only bots have changed ${label}.` : `No commit is about ${label}.`;
      return [why, ...notes].join(' ');
    }
    const uncounted = [botCommits > 0 && `${botCommits} by bots`, bulkCommits > 0 && `${bulkCommits} bulk`].filter(
      Boolean,
    );
    const totals = `${plural(commitCount, 'commit')}, ${plural(peopleCount, 'person', 'people')}`;
    return [
      `${withNotes(`Who knows ${label}`, totals, uncounted.length > 0 && `not counted: ${uncounted.join(', ')}`)}:`,
      ...people.map((person, at) => `${at + 1}. ${expertRow(person)}`),
      ...leftOut(peopleCount - people.length, 'raise limit'),
      ...notes,
    ].join('\n');
  },
});

export function expertRow(person: Expert): string {
  const { share, commits, nearbyCommits, files, reviews, last, hashes, reviewed } = person;
  const work = [
    commits > 0 && `${plural(commits, 'commit')}${files > 1 ? ` to ${plural(files, 'file')}` : ''}`,
    nearbyCommits > 0 && `${plural(nearbyCommits, 'commit')} elsewhere in the file`,
    reviews > 0 && plural(reviews, 'review'),
  ].filter(Boolean);
  const cited = (hashes.length > 0 ? hashes : reviewed).join(' ');
  return `${withNotes(nameOf(person), quietNote(person))}: ${percent(share)}; ${work.join(', ')}; last ${day(last)}; ${cited}`;
}
