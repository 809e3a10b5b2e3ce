// Turns a clause and what its words stand for into questions of the graph.
import type { Step } from '../../graph/chats.ts';
import type { Meaning } from '../../questions/chat/meaning.ts';
import { some } from '../../questions/format.ts';
import type { TaskMap } from '../../questions/locate/context.ts';
import type { Ask } from '../reply.ts';
import type { Rule } from './rules.ts';

/** One way to understand a clause. */
export interface Reading {
  input: Step['input'];
  /** Said before the answer, when this reading is a guess. */
  caveat?: string;
}

/** The readings of a subject, likeliest first. There are none when nothing in the graph fits. */
export async function readingsOf(ask: Ask, { takes }: Rule, meaning: Meaning): Promise<Reading[]> {
  const { name, path, within, topic } = meaning;
  if (takes === 'words') return [{ input: { query: topic ?? name, in: within } }];
  if (name !== undefined) return [{ input: takes === 'place' ? { in: path ?? name } : { symbol: name, file: within } }];
  const field = takes === 'place' ? 'in' : 'symbol';
  const whole = within === undefined ? [] : [{ input: { [field]: within } }];
  if (topic === undefined) return whole;
  const alike = guesses(field, topic, meaning.alike ?? []);
  if (takes === 'topic') {
    const byWords = { input: { symbol: topic, in: within } };
    // "The vector index under src/index" only describes that folder.
    return within?.includes('/') ? [...alike, ...whole] : [byWords, ...alike];
  }
  if (alike.length > 0 || whole.length > 0) return [...alike, ...whole];
  if (takes === 'place') return [{ input: {} }];
  const { entries, weak } = (await ask('context', { query: topic })).data as TaskMap;
  return guesses(field, topic, weak ? [] : entries.map(({ id }) => id));
}

function guesses(field: string, topic: string, [best, ...others]: readonly string[]): Reading[] {
  if (best === undefined) return [];
  const rest = others.length > 0 ? ` It could also be ${some(others.slice(0, 3), 3)}.` : '';
  return [{ input: { [field]: best }, caveat: `Nothing is named "${topic}", so this is about ${best}.${rest}` }];
}
