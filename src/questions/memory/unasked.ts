// Notes that come up by themselves, below the answer to another question.
import type { GraphNode } from '../../graph/model.ts';
import { leftOut, place } from '../format.ts';
import type { Context } from '../question.ts';
import { idsNamed } from './cite.ts';
import { Notebook, type Recalled } from './notebook.ts';
import { type About, noteRow, relevantNotes } from './relevant.ts';

export const withNotes = (context: Context): Context => ({
  ...context,
  graph: Notebook.of(context).layOver(context.graph),
});

export interface Remembered {
  /** Each with its row of the text. */
  remembered: (Recalled & { row: string })[];
  moreRemembered: number;
}

export const REMEMBERED_HEADING = 'Remembered from earlier:';

const MOST_SHOWN = 3;
const LONGEST_TEXT = 280;
const LONGEST_SUBJECT = 300;
const MOST_PLACES = 200;

export async function rememberedAbout(context: Context, about: About, most = MOST_SHOWN): Promise<Remembered> {
  if (!context.notes || (await context.notes.isEmpty())) return { remembered: [], moreRemembered: 0 };
  const notebook = Notebook.of(context);
  const notes = await relevantNotes(notebook, { ...about, kinds: ['note'] });
  const shown = await notebook.recall(notes.slice(0, most), context.evidence);
  return {
    remembered: shown.map((note) => ({ ...note, row: noteRow(note, LONGEST_TEXT) })),
    moreRemembered: notes.length - shown.length,
  };
}

export function rememberedRows({ remembered, moreRemembered }: Remembered): string[] {
  if (remembered.length === 0) return [];
  return [REMEMBERED_HEADING, ...remembered.map(({ row }) => row), ...leftOut(moreRemembered, 'recall has them')];
}

/** The notes on a question's subject and on what its answer shows. Evidence holds far more than is shown. */
export async function rememberedBeside(
  context: Context,
  subject: unknown,
  evidence: readonly GraphNode[],
  { text, data }: { text: string; data: { weak?: boolean } },
): Promise<Remembered> {
  const asked = typeof subject === 'string' ? subject : undefined;
  const subjects = asked && asked.length <= LONGEST_SUBJECT ? await idsNamed(context.graph, asked) : [];
  const isShown = (node: GraphNode): boolean =>
    node.qualname === '' ? text.includes(node.path || node.name) : text.includes(place(node)) || isNamedIn(text, node);
  const places = data.weak ? [] : evidence.filter(isShown).slice(0, MOST_PLACES);
  const about = { subjects, places: places.map(({ id }) => id), text: subjects.length > 0 ? undefined : asked };
  const found = await rememberedAbout(context, about);
  return { ...found, remembered: found.remembered.filter(({ id }) => !text.includes(id) && !subjects.includes(id)) };
}

const isNamedIn = (text: string, { path, qualname }: GraphNode): boolean =>
  text.includes(path) && text.includes(qualname);
