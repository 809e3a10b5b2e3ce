// Answers with no model: rules pick the questions, and the answer is their own text.
import { isDeepStrictEqual } from 'node:util';
import type { Step, Turn } from '../../graph/chats.ts';
import { UserError } from '../../platform/errors.ts';
import type { Answer } from '../../questions/answer.ts';
import { rememberedOf } from '../../questions/chat/episodes.ts';
import { REMEMBERED_HEADING, type Remembered } from '../../questions/memory/unasked.ts';
import type { Ask, Reply } from '../reply.ts';
import type { Reading } from './readings.ts';
import { Router } from './router.ts';

interface Found {
  step: Step;
  answer: Answer;
  caveat?: string;
}

export async function answerByRules(ask: Ask, reply: Reply, earlier: readonly Turn[]): Promise<void> {
  const router = new Router(
    ask,
    earlier.flatMap(({ steps }) => steps),
  );
  const say = (text = ''): void => {
    if (reply.turn.answer.includes(text)) return;
    reply.endParagraph();
    reply.write(text);
  };
  for (const route of await router.routesFor(reply.turn.asked)) {
    if ('message' in route) {
      say(route.message);
      continue;
    }
    const found = await firstFinding(ask, route.question, route.readings);
    if (!found || reply.turn.steps.some((step) => isDeepStrictEqual(step, found.step))) continue;
    reply.addStep(found.step);
    reply.addEvidence(found.answer);
    say(found.caveat);
    say(takeNotes(reply, found.answer));
  }
}

/** The first reading that finds something, or else the likeliest. */
async function firstFinding(ask: Ask, question: string, readings: readonly Reading[]): Promise<Found | undefined> {
  let likeliest: Found | undefined;
  for (const { input: given, caveat } of readings) {
    const input = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
    const found = { step: { question, input }, answer: await ask(question, input).catch(asAnswer), caveat };
    // A subject that was found, but has nothing to it, is one node.
    const { nodes, edges } = found.answer.evidence;
    if (nodes.length + edges.length > 1) return found;
    likeliest ??= found;
  }
  return likeliest;
}

/** "No symbol is called that" is an answer, and says what may have been meant. */
function asAnswer(error: unknown): Answer {
  if (!(error instanceof UserError)) throw error;
  return { text: error.message, data: {}, evidence: { nodes: [], edges: [] } };
}

/** Moves the notes that came up below an answer to those of the turn, and gives the rest of its text. */
function takeNotes(reply: Reply, { text, data }: Answer): string {
  const notes = (data as Partial<Remembered>).remembered ?? [];
  if (notes.length === 0) return text;
  const known = reply.turn.remembered;
  const added = notes.filter(({ id }) => !known.some((each) => each.id === id)).map(rememberedOf);
  reply.tell({ type: 'remembered', remembered: [...added, ...known] });
  return text.slice(0, text.lastIndexOf(REMEMBERED_HEADING)).trimEnd();
}
