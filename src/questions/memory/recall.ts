import * as z from 'zod/mini';
import type { Note } from '../../graph/notes.ts';
import { limit, text, within } from '../fields.ts';
import { fitting, leftOut, oneLine, plural } from '../format.ts';
import { type Context, defineQuestion } from '../question.ts';
import { idsNamed } from './cite.ts';
import { noteId } from './forget.ts';
import { covers, Notebook, type Recalled } from './notebook.ts';
import { noteRow, relevantNotes } from './relevant.ts';

export interface Recollection {
  notes: Recalled[];
  noteCount: number;
}

/** Asked for by name, a note is worth showing on less of a match than one that comes up by itself. */
const LEAST_SHARE = 0.1;
const LONGEST_SUBJECT = 300;
const LONGEST_TEXT = 600;
const TOKENS_EACH = 250;

export const recall = defineQuestion({
  name: 'recall',
  summary: 'Notes kept earlier on a symbol, path or topic, or the latest',
  example: 'src/signer.py',
  subject: 'query',
  input: z.object({ query: z.optional(text('Words, symbol, path or note id')), in: within, limit: limit(10) }),
  hasOwnNotes: true,

  async ask(input, context): Promise<Recollection> {
    const notebook = Notebook.of(context);
    const found = await keptTo(input.in, await notesFor(context, notebook, input.query), notebook);
    const shown = await notebook.recall(found.slice(0, input.limit), context.evidence);
    const current = (await notebook.store.find({ ids: shown.map(({ id }) => id) })).map(({ id }) => id);
    const notes = shown.map((note) => (current.includes(note.id) ? note : { ...note, superseded: true }));
    return { notes, noteCount: found.length };
  },

  render({ notes, noteCount }, input) {
    const about = input.query ? ` on "${oneLine(input.query, 80)}"` : '';
    if (noteCount === 0) return `Nothing is remembered${about}.`;
    const isNamed = notes[0]?.id === noteId(input.query ?? '');
    const rows = notes.map((note, at) => noteRow(note, isNamed && at === 0 ? Infinity : LONGEST_TEXT));
    const shown = isNamed ? rows : fitting(rows, Math.max(input.limit, 4) * TOKENS_EACH);
    const isCut = !isNamed && notes.some((note) => note.text.length > LONGEST_TEXT);
    return [
      `${plural(noteCount, 'note')}${about}:`,
      ...shown,
      ...leftOut(noteCount - shown.length),
      ...(isCut ? ['… a long note is given whole for its id'] : []),
    ].join('\n');
  },
});

async function notesFor({ graph }: Context, notebook: Notebook, query: string | undefined): Promise<Note[]> {
  const { store } = notebook;
  if (query === undefined || query === '.') return writtenFirst(await store.find());
  const chain: Note[] = [];
  for (let id: string | undefined = noteId(query); id && !chain.some((note) => note.id === id); ) {
    const [note]: Note[] = await store.find({ ids: [id], also: 'forgotten' });
    if (note) chain.push(note);
    id = note?.supersedes;
  }
  if (chain[0]) return chain[0].forgotten ? [] : chain.filter((note) => !note.forgotten);
  const named = query.length <= LONGEST_SUBJECT ? await idsNamed(graph, query) : [];
  // Code that is gone is still asked for as it was called.
  const subjects = named.length > 0 ? named : [query, `${query}/`];
  const isWord = /^\w+$/.test(query) || (named.length === 0 && !/^\S*\/\S*$/.test(query));
  return writtenFirst(await relevantNotes(notebook, { subjects, text: query, leastShare: isWord ? LEAST_SHARE : 1 }));
}

/** What somebody chose to keep comes before the record of chats and actions. */
const writtenFirst = (notes: Note[]): Note[] =>
  notes.sort((a, b) => Number(a.kind !== 'note') - Number(b.kind !== 'note'));

async function keptTo(folder: string | undefined, notes: Note[], notebook: Notebook): Promise<Note[]> {
  const path = folder?.replace(/^\.(\/|$)|\/+$/g, '');
  if (!path) return notes;
  const inside = await notebook.citing((id) => covers(`${path}/`, id) || covers(path, id));
  const ids = new Set(inside.map(([{ id }]) => id));
  return notes.filter(({ id }) => ids.has(id));
}
