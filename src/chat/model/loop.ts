// The tool-calling loop. This folder is bundled apart, so that no other command pays for loading the AI SDK.
// It therefore shares no state with the rest of the program: all that it needs is in a `Loop`.
import { type FinishReason, jsonSchema, type ModelMessage, streamText, type ToolSet, tool } from 'ai';
import { estimateTokens } from '../../questions/format.ts';
import type { Model } from '../settings.ts';
import { CUT_OFF, explainFailure } from './failures.ts';
import { languageModel } from './providers.ts';

export interface Loop {
  model: Model;
  instructions: string;
  messages: { role: 'user' | 'assistant'; content: string }[];
  tools: { name: string; description: string; schema: object }[];
  steps: number;
  signal: AbortSignal;
  /** Gives the text that the model reads, also of a failure. */
  call(name: string, input: Record<string, unknown>): Promise<string>;
  /** False once the next call of the model must be the last. */
  mayGoOn(): boolean;
  onText(text: string): void;
  onTokens(tokens: number): void;
}

/** Long enough for a model that reasons before it writes. */
const SILENCE_MS = 180_000;
const MOST_OUTPUT_TOKENS = 8000;

const UNFINISHED: Partial<Record<FinishReason, string>> = {
  length: 'The answer reached the most that the model may write.',
  'content-filter': "The provider's content filter stopped the answer.",
  'tool-calls': 'The model reached the cap on steps or on daily use before it had an answer.',
};

// They are about settings that a model ignores, and would be printed among the answers.
globalThis.AI_SDK_LOG_WARNINGS = false;

function toolsOf({ tools, call }: Loop): ToolSet {
  const entries = tools.map(({ name, description, schema }) => {
    const inputSchema = jsonSchema<Record<string, unknown>>(schema);
    // In strict mode, which OpenAI takes by default, every optional parameter would have to be given.
    return [name, tool({ description, inputSchema, strict: false, execute: (input) => call(name, input ?? {}) })];
  });
  return Object.fromEntries(entries);
}

/** Gives what went wrong, if anything did. */
export async function runLoop(loop: Loop): Promise<string | undefined> {
  let isLast = false;
  let sent: ModelMessage[] = [];
  const { fullStream } = streamText({
    model: languageModel(loop.model),
    system: loop.instructions,
    messages: loop.messages,
    tools: toolsOf(loop),
    maxOutputTokens: MOST_OUTPUT_TOKENS,
    maxRetries: 1,
    abortSignal: loop.signal,
    timeout: { chunkMs: SILENCE_MS, stepMs: 4 * SILENCE_MS },
    // OpenAI would otherwise keep the code that it was sent.
    providerOptions: { openai: { store: loop.model.provider === 'openai' ? false : undefined } },
    prepareStep({ stepNumber, messages }) {
      sent = messages;
      isLast = stepNumber + 1 >= loop.steps || !loop.mayGoOn();
      return isLast ? { toolChoice: 'none' } : {};
    },
    stopWhen: () => isLast,
    onStepFinish: ({ usage }) => charge(usage.totalTokens),
    onError() {},
  });

  let isCharged = true;
  let written = '';
  /** A step that breaks off, or a server that does not count, still uses up the day's tokens. */
  function charge(reported?: number): void {
    if (isCharged && !reported) return;
    loop.onTokens(reported || estimateTokens(JSON.stringify([loop.instructions, loop.tools, sent, written])));
    isCharged = true;
  }

  try {
    for await (const part of fullStream) {
      if (part.type === 'start-step') [isCharged, written] = [false, ''];
      if (part.type === 'text-delta') {
        loop.onText(part.text);
        written += part.text;
      }
      if (part.type === 'error') return explainFailure(part.error, loop.model);
      if (part.type === 'abort') return 'The model took too long to answer.';
      if (part.type === 'finish') return endedBadly(part.finishReason, part.rawFinishReason, written);
    }
    return CUT_OFF;
  } catch (error) {
    return explainFailure(error, loop.model);
  } finally {
    charge();
  }
}

function endedBadly(reason: FinishReason, stated: string | undefined, written: string): string | undefined {
  if (reason === 'error' || (reason === 'other' && stated === undefined)) return CUT_OFF;
  return UNFINISHED[reason] ?? (written.trim() === '' ? 'The model gave an empty answer.' : undefined);
}
