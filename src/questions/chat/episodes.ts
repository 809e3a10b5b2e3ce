// Each answer in a chat is kept as an Episode, and comes up again with a related question.
import * as z from 'zod/mini';
import type { Remembered } from '../../graph/chats.ts';
import { forgotten, newNoteId } from '../../graph/notes.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { citationsOf, idsMentioned } from '../memory/cite.ts';
import { Notebook, type Recalled } from '../memory/notebook.ts';
import { relevantNotes } from '../memory/relevant.ts';
import { defineQuestion } from '../question.ts';
import { isFiller, termsOf } from './terms.ts';

const MOST_SHOWN = 3;
const MOST_CITED = 8;
const LONGEST_TEXT = 2000;
/** Answers are long, so they share a few words with most questions. */
const LEAST_SHARE = 0.7;

const shared = { example: '', hasOwnNotes: true, render: (): string => '' };

export function rememberedOf({ id, title, text, time, chat, cites }: Recalled): Remembered {
  return { id, title, text, time, chat, stale: cites.some(({ changed, gone }) => changed || gone) };
}

/** What is written as code, and each plain word that names just one symbol. */
async function idsAskedAbout(graph: GraphReader, asked: string): Promise<string[]> {
  const ids = await idsMentioned(graph, asked);
  for (const { text } of termsOf(asked)
    .filter((term) => !isFiller(term) && !term.isCode)
    .slice(0, MOST_CITED)) {
    const [node, namesake] = await graph.find({ names: [text], kinds: ['Function', 'Class', 'Type'], limit: 2 });
    if (node && !namesake && !node.role) ids.push(node.id);
  }
  return ids;
}

export const relatedEpisodes = defineQuestion({
  ...shared,
  name: 'related_episodes',
  summary: 'The notes, and the answers in other chats, that bear on a question',
  input: z.object({ asked: z.string(), chat: z.string() }),

  async ask({ asked, chat }, context): Promise<{ related: Remembered[] }> {
    if (!context.notes || (await context.notes.isEmpty())) return { related: [] };
    const notebook = Notebook.of(context);
    const subjects = await idsAskedAbout(context.graph, asked);
    const found = await relevantNotes(notebook, { subjects, text: asked, leastShare: LEAST_SHARE });
    const others = found.filter((note) => note.chat !== chat);
    // Of the answers to one question, only the latest counts.
    const isRepeat = ({ title, time }: (typeof others)[number], at: number): boolean =>
      title !== undefined &&
      others.some((other, to) => other.title === title && (other.time > time || (other.time === time && to < at)));
    const shown = others.filter((note, at) => !isRepeat(note, at)).slice(0, MOST_SHOWN);
    const recalled = await notebook.recall(shown, context.evidence);
    return { related: recalled.map(rememberedOf) };
  },
});

export const keepEpisode = defineQuestion({
  ...shared,
  name: 'keep_episode',
  summary: 'Keep an answer, citing what the question names and then the nodes that it shows',
  input: z.object({ asked: z.string(), answer: z.string(), chat: z.string(), shown: z.array(z.string()) }),
  writes: true,

  async ask({ asked, answer, chat, shown }, context): Promise<{ id: string }> {
    const ids = [...new Set([...(await idsAskedAbout(context.graph, asked)), ...shown])].slice(0, MOST_CITED);
    const text = answer.length > LONGEST_TEXT ? `${answer.slice(0, LONGEST_TEXT)}…` : answer;
    const [id, time, cites] = [newNoteId(), Math.floor(Date.now() / 1000), await citationsOf(context, ids)];
    await context.notes?.put([{ id, kind: 'chat', title: asked, text, time, chat, cites, revision: 1 }]);
    return { id };
  },
});

export const forgetEpisodes = defineQuestion({
  ...shared,
  name: 'forget_episodes',
  summary: "Forget a chat's answers",
  input: z.object({ chat: z.string() }),
  writes: true,

  async ask({ chat }, { notes }): Promise<object> {
    await notes?.put((await notes.find({ chat, also: 'superseded' })).map(forgotten));
    return {};
  },
});
