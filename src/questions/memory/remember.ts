import * as z from 'zod/mini';
import { isEventName } from '../../graph/history.ts';
import { type Note, newNoteId } from '../../graph/notes.ts';
import { UsageError, UserError } from '../../platform/errors.ts';
import { redact } from '../../platform/redact.ts';
import { described, text } from '../fields.ts';
import { plural, some } from '../format.ts';
import { type Context, defineQuestion } from '../question.ts';
import { citationsOf, idNamed, idsMentioned } from './cite.ts';
import { noteNamed } from './forget.ts';
import { Notebook, notesOf, type Recalled } from './notebook.ts';

const LONGEST_NOTE = 10_000;
const MOST_CITED = 50;

export interface Kept {
  note: Recalled;
  /** False when the same note was already there. */
  isNew: boolean;
  redacted: boolean;
}

export const remember = defineQuestion({
  name: 'remember',
  summary: 'Keep a decision or pitfall for later sessions. It comes up when its code does',
  example: '"Keys rotate, so sign with the newest" --cites Signer.sign',
  subject: 'text',
  input: z.object({
    text: text('The note'),
    cites: z.optional(described(z.array(text('')).check(z.maxLength(MOST_CITED)), 'Symbols, paths, commits')),
    supersedes: z.optional(text('Id of a note it replaces')),
  }),
  writes: true,
  hasOwnNotes: true,
  alsoNeeds: ({ cites }) => (cites?.some(isEventName) ? ['history'] : []),

  async ask(input, context): Promise<Kept> {
    if (input.text.length > LONGEST_NOTE)
      throw new UsageError(`A note holds at most ${plural(LONGEST_NOTE, 'character')}. Nothing was stored.`);
    const store = notesOf(context);
    const draft = await draftOf(input, context).catch((error) => {
      throw error instanceof UserError ? new UserError(`Nothing was stored. ${error.message}`) : error;
    });
    // Whoever did not hear that a note was stored will send it again.
    const citing = draft.cites.length > 0 ? draft.cites.map(({ id }) => id) : undefined;
    const same = (await store.find({ kinds: ['note'], citing })).find((note) => isRepeated(note, draft));
    if (!same) await store.put([draft]);
    const [note] = await Notebook.of(context).recall([same ?? draft], context.evidence);
    return { note: note as Recalled, isNew: !same, redacted: draft.text !== input.text.replaceAll('\r\n', '\n') };
  },

  render({ note: { id, cites, supersedes }, isNew, redacted }) {
    const cited = cites.map((each) => each.id);
    return [
      `${isNew ? 'Remembered' : 'Already remembered'} as ${id}${supersedes ? `, in place of ${supersedes}` : ''}.`,
      cited.length > 0 ? `It cites ${some(cited, 8)}.` : 'It cites nothing, so only its words bring it up.',
      ...(redacted ? ['What looked like a secret was redacted.'] : []),
    ].join(' ');
  },
});

async function draftOf(
  input: { text: string; cites?: string[]; supersedes?: string },
  context: Context,
): Promise<Note> {
  const { graph } = context;
  const text = redact(input.text.replaceAll('\r\n', '\n'));
  const earlier = input.supersedes === undefined ? undefined : await noteNamed(context, input.supersedes);
  const ids: string[] = [];
  for (const name of input.cites ?? []) ids.push(await idNamed(graph, name));
  if (ids.length === 0) {
    const [inherited] = earlier ? await Notebook.of(context).recall([earlier], { add() {} }) : [];
    ids.push(...(inherited?.cites.flatMap(({ id, gone }) => (gone ? [] : id)) ?? []));
    ids.push(...(await idsMentioned(graph, text)));
  }
  return {
    id: newNoteId(),
    kind: 'note',
    text,
    time: Math.floor(Date.now() / 1000),
    author: (await context.asker?.()) || undefined,
    cites: await citationsOf(context, ids),
    supersedes: earlier?.id,
    revision: 1,
  };
}

/** Said again of code that has changed, a note is news. */
function isRepeated(stored: Note, draft: Note): boolean {
  const gist = ({ text, cites, supersedes, chat }: Note): string =>
    JSON.stringify([text, supersedes, chat, cites.map(({ id, digest }) => `${id} ${digest}`).sort()]);
  return gist(stored) === gist(draft);
}
