// The tool-calling loop. This folder is bundled apart, so that no other command pays for loading the AI SDK.
// It therefore shares no state with the rest of the program: all that it needs is in a `Loop`.
import {
  type FinishReason,
  jsonSchema,
  type ModelMessage,
  streamText,
  type TextStreamPart,
  type ToolSet,
  tool,
} from 'ai';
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
  const done = new AbortController();
  const meter = new Meter(loop);
  try {
    for await (const part of start(loop, meter, AbortSignal.any([loop.signal, done.signal]))) {
      if (part.type === 'start-step') meter.startStep();
      if (part.type === 'text-delta') {
        loop.onText(part.text);
        meter.written += part.text;
      }
      if (part.type === 'error') return explainFailure(part.error, loop.model);
      if (part.type === 'abort') return 'The model took too long to answer.';
      if (part.type === 'finish') return endedBadly(part.finishReason, part.rawFinishReason, meter.written);
    }
    return CUT_OFF;
  } catch (error) {
    return explainFailure(error, loop.model);
  } finally {
    done.abort();
    meter.close();
  }
}

function start(loop: Loop, meter: Meter, abortSignal: AbortSignal): AsyncIterable<TextStreamPart<ToolSet>> {
  let isLast = false;
  return streamText({
    model: languageModel(loop.model),
    system: loop.instructions,
    messages: loop.messages,
    tools: toolsOf(loop),
    maxOutputTokens: MOST_OUTPUT_TOKENS,
    maxRetries: 1,
    abortSignal,
    timeout: { chunkMs: SILENCE_MS, stepMs: 4 * SILENCE_MS },
    // OpenAI would otherwise keep the code that it was sent.
    providerOptions: loop.model.provider === 'openai' ? { openai: { store: false } } : {},
    prepareStep({ stepNumber, messages }) {
      meter.sent = messages;
      isLast = stepNumber + 1 >= loop.steps || !loop.mayGoOn();
      return isLast ? { toolChoice: 'none' } : {};
    },
    stopWhen: () => isLast,
    onStepFinish: ({ usage }) => meter.endStep(usage.totalTokens),
    // Errors are read from the stream. By default they would also be printed, with the request.
    onError() {},
  }).fullStream;
}

/** Counts each step's tokens. One that breaks off, or whose server does not count, is charged an estimate. */
class Meter {
  /** To and by the model, in the latest step. */
  sent: ModelMessage[] = [];
  written = '';
  private unpaid = 0;
  private isClosed = false;
  private readonly loop: Loop;

  constructor(loop: Loop) {
    this.loop = loop;
  }

  startStep(): void {
    this.unpaid++;
    this.written = '';
  }

  endStep(reported?: number): void {
    if (this.isClosed) return;
    this.unpaid--;
    const { instructions, tools, onTokens } = this.loop;
    onTokens(reported || estimateTokens(JSON.stringify([instructions, tools, this.sent, this.written])));
  }

  close(): void {
    if (this.unpaid > 0) this.endStep();
    this.isClosed = true;
  }
}

function endedBadly(reason: FinishReason, stated: string | undefined, written: string): string | undefined {
  if (reason === 'error' || (reason === 'other' && stated === undefined)) return CUT_OFF;
  return UNFINISHED[reason] ?? (written.trim() === '' ? 'The model gave an empty answer.' : undefined);
}
