// What the chat routes and the page say to each other.
import type { ChatSummary, Remembered, Step, Turn } from '../graph/chats.ts';

export interface ChatStatus {
  /** Absent when rules pick the question. */
  model?: { provider: string; name: string };
  tokensToday: number;
  dailyTokens: number;
}

/** `start` comes first, once the question is stored. `end` comes last, with the stored turn, also after an error. */
export type ChatEvent =
  | { type: 'start'; chat: ChatSummary; turn: Turn }
  | { type: 'remembered'; remembered: Remembered[] }
  | { type: 'step'; step: Step }
  | { type: 'text'; text: string }
  | { type: 'end'; turn: Turn };

export const LONGEST_QUESTION = 8000;
export const LONGEST_TITLE = 120;

/** The turn as it stands after `event`. */
export function advanced(turn: Turn, event: ChatEvent): Turn {
  switch (event.type) {
    case 'remembered':
      return { ...turn, remembered: event.remembered };
    case 'step':
      return { ...turn, steps: [...turn.steps, event.step] };
    case 'text':
      return { ...turn, answer: turn.answer + event.text };
    default:
      return event.turn;
  }
}

/** As in `callers derive_key, depth 2`. */
export function stepLabel({ question, input }: Step): string {
  const given = Object.entries(input).flatMap(([name, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return value === null || value === undefined ? [] : /^(symbol|query|person)$/.test(name) ? text : `${name} ${text}`;
  });
  return `${question} ${given.join(', ')}`.trim();
}
