// The chats about one graph: what the page and `codelore ask` both use.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Chat, ChatSummary, Remembered, Turn } from '../graph/chats.ts';
import { messageOf, UsageError, UserError } from '../platform/errors.ts';
import { dataHome, folderKey, lastingFolder } from '../platform/paths.ts';
import { redact } from '../platform/redact.ts';
import { brainFolder } from '../project/brain.ts';
import { oneLine, plural, title } from '../questions/format.ts';
import { ChatStore, tokensToday } from '../store/lasting/chats.ts';
import { answerByModel } from './by-model.ts';
import { type Ask, Reply } from './reply.ts';
import { answerByRules } from './rules/answer.ts';
import { readSettings, type Settings } from './settings.ts';
import { type ChatEvent, type ChatStatus, LONGEST_QUESTION, LONGEST_TITLE } from './wire.ts';

export class NoSuchChat extends UserError {
  constructor() {
    super('There is no such chat. It may have been deleted.');
  }
}

/** What stays with a turn if the process ends while it is answered. */
const UNFINISHED = 'This answer was not finished.';
const STOPPED = 'The answer was stopped.';
/** Their answers are notes already. */
const ABOUT_NOTES = ['remember', 'recall'];

export function chatStatus(): ChatStatus {
  const { model, dailyTokens } = readSettings();
  return { model: model && { provider: model.provider, name: model.name }, tokensToday: tokensToday(), dailyTokens };
}

/** A question that is stored, and waits for its answer. */
export interface Pending {
  chat: ChatSummary;
  turn: Turn;
  earlier: Turn[];
  settings: Settings;
}

/** The options that pick a graph, as every question takes them. */
type Selector = Partial<Record<'brain' | 'team' | 'graph' | 'repo', unknown>>;

const isTeam = ({ team, graph, repo }: Selector): boolean => !!(team || graph || repo);

/** Chats are the user's own, so even those about a team's graph stay on this machine. */
function homeOf(root: string, selector: Selector): string {
  const { brain, graph = '', repo = '' } = selector;
  if (isTeam(selector)) return join(dataHome(), 'teams', folderKey(String(repo), String(graph)));
  return brain ? brainFolder(String(brain)) : lastingFolder(root);
}

export class Chats {
  private readonly store: ChatStore;
  private readonly ask: Ask;
  private readonly isTeam: boolean;

  /** `selector` picks a graph other than that of the project at `root`, and `ask` asks the graph. */
  constructor(root: string, selector: Selector, ask: Ask) {
    this.store = new ChatStore(homeOf(root, selector));
    this.isTeam = isTeam(selector);
    this.ask = ask;
  }

  list(): ChatSummary[] {
    return this.store.list();
  }

  get(id: string): Chat {
    return this.store.get(id) ?? missing();
  }

  rename(id: string, name: unknown): ChatSummary {
    return this.store.rename(id, oneLine(checked('title', name, LONGEST_TITLE), LONGEST_TITLE)) ?? missing();
  }

  async delete(id: string): Promise<void> {
    this.get(id);
    await this.ask('forget_episodes', { chat: id });
    this.store.delete(id);
  }

  /** Stores a question, in a new chat unless one is named, so that no later failure can lose it. */
  open(text: unknown, chatId?: string): Pending {
    const asked = checked('question', text, LONGEST_QUESTION);
    const settings = readSettings();
    const isCapped = !!settings.model && tokensToday() >= settings.dailyTokens;
    const { turns: earlier, ...known } = chatId === undefined ? newChat(asked) : this.get(chatId);
    const chat = { ...known, time: Math.floor(Date.now() / 1000) };
    const model = isCapped ? undefined : settings.model;
    const turn: Turn = {
      ...{ id: newId(), asked, answer: '', model: model?.name, steps: [], remembered: [], tokens: 0 },
      evidence: { nodes: [], edges: [] },
      notice: isCapped ? cappedNotice(settings.dailyTokens) : undefined,
    };
    this.store.addTurn(chat, { ...turn, error: UNFINISHED });
    return { chat, turn, earlier, settings: { ...settings, model } };
  }

  /** Never fails: what goes wrong is in the turn's `error`. */
  async answer(pending: Pending, send: (event: ChatEvent) => void, signal: AbortSignal): Promise<Turn> {
    const { chat } = pending;
    send({ type: 'start', chat, turn: pending.turn });
    const reply = new Reply(pending.turn, send);
    const failure = await this.fill(reply, pending, signal).catch(messageOf);
    let turn: Turn = { ...reply.turn, error: failure && signal.aborted ? STOPPED : failure };
    try {
      await this.keep(chat, turn);
    } catch (error) {
      turn = { ...turn, error: `This answer could not be kept: ${messageOf(error)}` };
    }
    send({ type: 'end', turn });
    return turn;
  }

  private async fill(
    reply: Reply,
    { chat, turn, earlier, settings }: Pending,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    const { data } = await this.ask('related_episodes', { asked: turn.asked, chat: chat.id });
    const { related } = data as { related: Remembered[] };
    if (related.length > 0) reply.tell({ type: 'remembered', remembered: related });
    const { model } = settings;
    if (model) return answerByModel(this.ask, reply, earlier, { ...settings, model, hasCypher: this.isTeam }, signal);
    await answerByRules(this.ask, reply, earlier);
    return undefined;
  }

  private async keep(chat: ChatSummary, turn: Turn): Promise<void> {
    const { asked, steps, evidence, error } = turn;
    const answer = redact(turn.answer);
    // The chat may have been deleted meanwhile.
    if (!this.store.updateTurn({ ...turn, answer })) return;
    if (error || steps.every(({ question }) => ABOUT_NOTES.includes(question))) return;
    const shown = evidence.nodes.filter((node) => answer.includes(title(node))).map(({ id }) => id);
    await this.ask('keep_episode', { asked, answer, chat: chat.id, shown });
  }
}

const newId = (): string => randomUUID().slice(-12);
const newChat = (asked: string): Chat => ({ id: newId(), title: oneLine(asked, 80), time: 0, turns: [] });

const cappedNotice = (cap: number): string =>
  `Today's cap of ${plural(cap, 'token')} is used up, so no model was asked. CODELORE_DAILY_TOKENS sets it.`;

function missing(): never {
  throw new NoSuchChat();
}

function checked(what: string, text: unknown, longest: number): string {
  if (typeof text !== 'string' || text.trim() === '') throw new UsageError(`The ${what} must be some text.`);
  if (text.length > longest) throw new UsageError(`A ${what} holds at most ${plural(longest, 'character')}.`);
  return redact(
    text
      .replace(/\r\n?/g, '\n')
      .replace(/[^\P{Cc}\n\t]/gu, '')
      .trim(),
  );
}
