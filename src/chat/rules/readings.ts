// Turns what a phrase stands for into a question's input.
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
  const byWords = takes === 'topic' && topic !== name && topic ? [{ input: { symbol: topic, in: within } }] : [];
  if (name !== undefined)
    return [
      {
        input:
          takes === 'place'
            ? { in: path ?? name }
            : { symbol: name, file: name === path && name.includes('/') ? undefined : within },
      },
      ...byWords,
    ];
  const field = takes === 'place' ? 'in' : 'symbol';
  const whole = within === undefined ? [] : [{ input: { [field]: within } }];
  if (topic === undefined) return whole;
  const alike = guesses(field, topic, meaning.alike ?? []);
  // In "the vector index under src/index", the words only describe that folder.
  if (takes === 'topic') return within?.includes('/') ? [...alike, ...whole] : [...byWords, ...alike];
  if (alike.length > 0 || whole.length > 0) return [...alike, ...whole];
  if (takes === 'place')
    return [{ input: {}, caveat: `No file or folder is named "${topic}", so this is about the whole repository.` }];
  const { entries, weak } = (await ask('context', { query: topic })).data as TaskMap;
  // Asked for a misspelt name, a question offers the nearest ones.
  if (weak || entries.length === 0) return topic.includes(' ') ? [] : [{ input: { symbol: topic } }];
  return guesses(
    field,
    topic,
    entries.map(({ id }) => id),
  );
}

function guesses(field: string, topic: string, [best, ...others]: readonly string[]): Reading[] {
  if (best === undefined) return [];
  const rest = others.length > 0 ? ` It could also be ${some(others.slice(0, 3), 3)}.` : '';
  return [{ input: { [field]: best }, caveat: `Nothing is named "${topic}", so this is about ${best}.${rest}` }];
}
