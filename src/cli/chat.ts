// The chat in a terminal. The answer goes to stdout, and all that is said about it to stderr.
import { createInterface } from 'node:readline';
import { styleText } from 'node:util';
import { Chats, chatStatus } from '../chat/chats.ts';
import type { Ask } from '../chat/reply.ts';
import { type ChatEvent, stepLabel } from '../chat/wire.ts';
import type { Turn } from '../graph/chats.ts';
import { ask } from '../live/ask.ts';
import { messageOf, UsageError, UserError } from '../platform/errors.ts';
import { findRoot } from '../platform/paths.ts';
import { oneLine, plural } from '../questions/format.ts';
import { printAnswer, printJson, textArgument, withProgress } from './terminal.ts';

export interface AskOptions {
  continue?: boolean;
  brain?: string;
  team?: boolean;
  graph?: string;
  repo?: string;
  json?: boolean;
}

/** Neither a model's text nor a repository's may drive the terminal. */
const plain = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '');

function aside(text: string): void {
  const isColoured = process.stderr.isTTY && process.stderr.hasColors();
  process.stderr.write(`${isColoured ? styleText('dim', plain(text)) : plain(text)}\n`);
}

export async function runChat(words: readonly string[], options: AskOptions): Promise<void> {
  const folder = process.cwd();
  const { brain, team, graph, repo } = options;
  const selector = { brain, team, graph, repo };
  const askGraph: Ask = (question, input = {}) =>
    withProgress((onProgress) =>
      ask({ question, folder, input: { ...input, ...selector } }, { onProgress, keepOpen: true }),
    );
  if (words.length === 0 && !process.stdin.isTTY)
    throw new UsageError('ask needs a question, as in: codelore ask "What calls Signer.sign?"');
  const text = await textArgument(words.join(' '));
  // A graph that cannot be asked, such as a brain that was never built, gets no chat.
  await askGraph('meaning', { query: '' });
  const chats = new Chats(findRoot(folder), selector, askGraph);
  const chatId = options.continue ? chats.list()[0]?.id : undefined;
  if (words.length === 0) return converse(chats, askGraph, chatId, options);
  const stop = new AbortController();
  process.once('SIGINT', () => stop.abort());
  const { turn } = await exchange(chats, text, chatId, options, stop.signal);
  if (turn.error) throw new UserError(turn.error);
}

async function converse(chats: Chats, askGraph: Ask, first: string | undefined, options: AskOptions): Promise<void> {
  const { model } = chatStatus();
  aside(`${model ? `${model.name} answers` : 'No model is in use: rules pick the question'}. Ctrl+D ends the chat.`);
  if (first === undefined) aside(`\n${(await askGraph('suggestions')).text.replace(/^/gm, '  ')}`);
  const lines = createInterface({ input: process.stdin, output: process.stderr, prompt: '\n> ' });
  let chatId = first;
  let stop: AbortController | undefined;
  lines.on('SIGINT', () => (stop ? stop.abort() : lines.close())).prompt();
  for await (const line of lines) {
    stop = new AbortController();
    try {
      const done = line.trim() === '' ? undefined : await exchange(chats, line, chatId, options, stop.signal);
      chatId = done?.chatId ?? chatId;
      if (done?.turn.error) aside(done.turn.error);
    } catch (error) {
      aside(messageOf(error));
    }
    stop = undefined;
    lines.prompt();
  }
}

async function exchange(
  chats: Chats,
  text: string,
  chatId: string | undefined,
  { json }: AskOptions,
  signal: AbortSignal,
): Promise<{ chatId: string; turn: Turn }> {
  const pending = chats.open(text, chatId);
  const isStreamed = pending.turn.model !== undefined;
  const show = (event: ChatEvent): void => {
    if (event.type === 'step') aside(`→ ${oneLine(stepLabel(event.step), 200)}`);
    if (event.type === 'text' && isStreamed) process.stdout.write(plain(event.text));
    if (event.type === 'end') finish(event.turn);
  };
  const turn = await chats.answer(pending, json ? () => {} : show, signal);
  if (json) printJson({ chat: pending.chat, ...turn });
  return { chatId: pending.chat.id, turn };
}

function finish({ answer, model, remembered, notice, tokens }: Turn): void {
  if (answer !== '') printAnswer(model ? '' : answer);
  if (remembered.length > 0) aside('\nRemembered from earlier:');
  for (const { title, text, stale } of remembered)
    aside(`- ${oneLine(title ? `${title} ${text}` : text, 160)}${stale ? ' (the code has changed since)' : ''}`);
  aside(notice ?? (model ? `${model}, ${plural(tokens, 'token')}` : 'No model was used.'));
}
