// Which notes have to do with some code or some words, and how they are shown.
import type { Note, NoteKind } from '../../graph/notes.ts';
import { splitWord, type Term, words, wordTerms } from '../../graph/text/terms.ts';
import { addTo, largestFirst, sumOf } from '../../platform/collections.ts';
import { oneLine, some, withNotes } from '../format.ts';
import { day } from '../history/past.ts';
import { parseQuery } from '../locate/query.ts';
import { isStopWord } from '../locate/stop-words.ts';
import { isFolder } from './heirs.ts';
import { type Cited, covers, type Notebook, type Recalled } from './notebook.ts';

export interface About {
  /** Ids that were asked about. A note on anything around or within one is relevant. */
  subjects?: readonly string[];
  /** Ids that an answer leads to, best first. A note on one, or on anything around it, is relevant. */
  places?: readonly string[];
  text?: string;
  /** The share of the text's words, or of its own, that a note must match to be relevant by that alone. */
  leastShare?: number;
  kinds?: readonly NoteKind[];
}

const MOST_MATCHED = 200;

/** Most relevant first, and then latest first. */
export async function relevantNotes(notebook: Notebook, about: About): Promise<Note[]> {
  const { text, leastShare = 0.5, kinds } = about;
  const closeness = closenessTo(about);
  const notes = new Map<string, Note>();
  const scores = new Map<string, number>();
  for (const [note, cited] of await notebook.citing((id) => closeness(id) > 0, kinds)) {
    notes.set(note.id, note);
    scores.set(note.id, Math.max(...cited.map(closeness), ...note.cites.map(({ id }) => closeness(id))));
  }
  for (const [note, share] of text ? await matching(notebook, text, kinds) : []) {
    if (share < leastShare && !notes.has(note.id)) continue;
    notes.set(note.id, note);
    addTo(scores, note.id, share);
  }
  return largestFirst(scores).flatMap(([id]) => notes.get(id) ?? []);
}

function closenessTo({ subjects = [], places = [] }: About): (cited: string) => number {
  return (cited) => {
    if (subjects.includes(cited)) return 3;
    const breadth = isFolder(cited) ? 0.5 : 1;
    if (subjects.some((id) => covers(cited, id) || covers(id, cited))) return 2 * breadth;
    const at = places.findIndex((id) => covers(cited, id));
    return at < 0 ? 0 : (breadth * (places[at] === cited ? 1 : 0.6)) / (1 + at / 8);
  };
}

const termsIn = (text: string): Set<Term> =>
  new Set(words(text).flatMap((word) => (isStopWord(word) ? [] : wordTerms(word))));

async function matching({ store }: Notebook, text: string, kinds: About['kinds']): Promise<[Note, number][]> {
  const terms = parseQuery(text).terms.filter(({ isCompound }) => !isCompound);
  const asked = [...new Set(terms.flatMap(({ word }) => [word, ...splitWord(word)]))];
  const total = sumOf(terms, ({ weight }) => weight);
  return (await store.find({ words: asked, kinds, limit: MOST_MATCHED })).flatMap((note): [Note, number][] => {
    const own = termsIn(`${note.title ?? ''} ${note.text}`);
    const shared = terms.filter(({ term }) => own.has(term));
    // A long report shares little of itself with any note, but may hold most of a short one.
    const share = Math.max(sumOf(shared, ({ weight }) => weight) / total, shared.length / Math.max(own.size, 5));
    // One word in common is mostly chance, unless it is all that was asked.
    return shared.length === 0 ? [] : [[note, shared.length === 1 && terms.length > 1 ? share / 2 : share]];
  });
}

function citedLabel({ id, was, changed, gone }: Cited): string {
  const label = id.replace(/^(commit:(?:.*\/)?[0-9a-f]{8})[0-9a-f]+$/, '$1');
  return withNotes(label, was && `was ${was}`, changed && 'changed since', gone && 'gone');
}

/** Whoever wrote a note chose its text, so it is kept to one line and cannot pass for a part of the answer. */
export function noteRow(note: Recalled, longest: number): string {
  const { id, kind, title, text, time, author, cites, superseded } = note;
  // What has changed must not be among the citations that are left out.
  const marked = cites.toSorted((a, b) => Number(!!(b.changed || b.gone)) - Number(!!(a.changed || a.gone)));
  const facts = [
    `${id}, ${day(time)}${author ? `, ${oneLine(author, 40)}` : ''}`,
    kind !== 'note' && (kind === 'chat' ? 'from a chat' : 'an action'),
    superseded && 'superseded',
    cites.length > 0 && `on ${some(marked.map(citedLabel), 3)}`,
  ];
  const body = oneLine(title ? `${oneLine(title, 120)}: ${text}` : text, longest);
  return `- ${body} [${facts.filter(Boolean).join('; ')}]`.replace(/\p{Cc}/gu, ' ');
}
