// The sections that triage and review share.
import { plural, some, withNotes } from '../format.ts';
import { bestLink, type Event, refOf } from '../history/events.ts';
import type { Expert } from '../history/experts.ts';
import type { Declared } from '../history/owners.ts';
import { day, quietNote } from '../history/past.ts';
import type { Revert } from '../history/reverts.ts';
import { REMEMBERED_HEADING, type Remembered } from '../memory/unasked.ts';
import type { Row, Section } from './report.ts';

/** Somebody who has gone quiet, or whom only a weak match points to, is named but not mentioned. */
export function peopleSection(people: readonly Expert[], declared: readonly Declared[], mentions: boolean): Section {
  const expertRow = (person: Expert): Row => {
    const { name, commits, reviews, last, hashes, reviewed } = person;
    const login = mentions && !person.quiet ? person.login : undefined;
    const work = [commits > 0 && plural(commits, 'commit'), reviews > 0 && plural(reviews, 'review')].filter(Boolean);
    const cited = (hashes.length > 0 ? hashes : reviewed).join(' ');
    const facts = withNotes(login === name ? '' : name, work.join(', '), `last ${day(last)}`, cited, quietNote(person));
    return { login, text: facts };
  };
  const declaredRow = ({ handle, rule, files }: Declared): Row => ({
    code: handle,
    text: `is the declared owner of ${plural(files, 'file')} (${rule})`,
  });
  return { title: 'Whom to ask', rows: [...people.map(expertRow), ...declared.map(declaredRow)] };
}

export function eventRow(event: Event): Row {
  const { title, time, state, author } = event;
  return { code: refOf(event), text: withNotes(title, state, day(time), author?.name), url: bestLink(event) };
}

export function revertRow({ revert, reverted, unknown, reason, files }: Revert, where = some(files, 2)): Row {
  const undone = [...reverted.map((event) => `${refOf(event)} "${event.title}"`), ...unknown];
  const what = undone.length > 0 ? `reverted ${some(undone, 2)}` : `"${revert.title}"`;
  return {
    code: refOf(revert),
    text: `${withNotes(what, day(revert.time), where)}${reason ? `: ${reason}` : ''}`,
    url: bestLink(revert),
  };
}

export function notesSection({ remembered, moreRemembered }: Remembered): Section {
  return {
    title: REMEMBERED_HEADING.slice(0, -1),
    rows: remembered.map(({ row }) => ({ text: row.replace(/^- /, '') })),
    total: remembered.length + moreRemembered,
    rest: 'recall has them',
  };
}
