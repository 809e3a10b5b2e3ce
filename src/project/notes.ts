// Notes apart from any question: where they are kept, and reading an export.
import * as z from 'zod/mini';
import { NODE_KINDS } from '../graph/model.ts';
import { ACTION_STATES, NOTE_KINDS, type Note, type NoteStore } from '../graph/notes.ts';
import { UserError } from '../platform/errors.ts';
import { lastingFolder, projectRoot } from '../platform/paths.ts';
import { notesIn } from '../store/lasting/notes.ts';
import { Brain, brainFolder } from './brain.ts';

/** Those of a brain, or else of the project around `folder`. */
export function notesAt(folder: string, brain?: string): NoteStore {
  if (brain !== undefined) {
    Brain.open(brain).close();
    return notesIn(brainFolder(brain));
  }
  return notesIn(lastingFolder(projectRoot(folder)));
}

const id = z.string().check(z.regex(/^note:[\w-]{1,64}$/));
const words = z.optional(z.string());
const names = z.optional(z.array(z.string()));
/** The end of the year 9999. */
const LATEST = 253_402_300_799;

const NOTE = z.object({
  id,
  kind: z.enum(NOTE_KINDS),
  text: z.string(),
  title: words,
  time: z.int().check(z.minimum(0), z.maximum(LATEST)),
  author: words,
  chat: words,
  state: z.optional(z.enum(ACTION_STATES)),
  cites: z.array(
    z.object({
      id: z.string().check(z.minLength(1)),
      kind: z.optional(z.enum(NODE_KINDS)),
      digest: words,
      sketch: z.optional(z.array(z.number())),
      defines: names,
      unlike: names,
    }),
  ),
  supersedes: z.optional(id),
  revision: z.int().check(z.minimum(1)),
  forgotten: z.optional(z.boolean()),
});

/** All of an export's notes, or an error that names the first bad line. */
export function parseNotes(text: string, source: string): Note[] {
  return text.split('\n').flatMap((line, at): Note[] => {
    const refuse = (why: string): UserError => new UserError(`${source}:${at + 1} ${why}, so nothing was imported`);
    if (line.trim() === '') return [];
    let value: unknown;
    try {
      value = JSON.parse(line.trim());
    } catch {
      throw refuse('is not JSON');
    }
    const { data, error } = z.safeParse(NOTE, value);
    if (!data) throw refuse(`is not a note (see its "${error?.issues[0]?.path.join('.') || 'id'}")`);
    if (data.supersedes === data.id) throw refuse('supersedes itself');
    return [data];
  });
}
