import * as z from 'zod/mini';
import { forgotten, NOTE_PREFIX, type Note } from '../../graph/notes.ts';
import { UserError } from '../../platform/errors.ts';
import { text } from '../fields.ts';
import { oneLine } from '../format.ts';
import { type Context, defineQuestion } from '../question.ts';
import { notesOf } from './notebook.ts';

export const forget = defineQuestion({
  name: 'forget',
  summary: 'Erase a note for good',
  example: 'note:3f9c2a71b0de',
  subject: 'id',
  input: z.object({ id: text('The note’s id, as recall shows it') }),
  writes: true,
  erases: true,
  hasOwnNotes: true,

  async ask({ id }, context) {
    const store = notesOf(context);
    const note = await noteNamed(context, id);
    await store.put([forgotten(note)]);
    const [revived] = note.supersedes ? await store.find({ ids: [note.supersedes] }) : [];
    return { forgotten: note.id, revived: revived?.id };
  },

  render: ({ forgotten: id, revived }) =>
    `Forgot ${id}.${revived ? ` ${revived}, which it had replaced, stands again.` : ''}`,
});

export const noteId = (name: string): string => (name.startsWith(NOTE_PREFIX) ? name : NOTE_PREFIX + name);

export async function noteNamed(context: Context, name: string): Promise<Note> {
  const [note] = await notesOf(context).find({ ids: [noteId(name)], also: 'superseded' });
  if (!note) throw new UserError(`There is no note "${oneLine(name, 60)}". Recall shows the ids.`);
  return note;
}
