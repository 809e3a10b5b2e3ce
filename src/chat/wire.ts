// What the chat routes and the page say to each other. Every route takes `?project=ID`.
//
//   GET    /api/chat            ChatStatus
//   POST   /api/chat            { text, chatId? }, answered with lines of JSON, each a ChatEvent
//   GET    /api/chats           { chats: ChatSummary[] }, the latest first
//   GET    /api/chats/:id       Chat
//   PATCH  /api/chats/:id       { title }, answered with the ChatSummary
//   DELETE /api/chats/:id       {}
import type { GraphEdge, GraphNode } from '../graph/model.ts';

export interface ChatStatus {
  /** Absent when no key is set, and rules pick the question. */
  model?: { provider: string; name: string };
  tokensToday: number;
  dailyTokens: number;
  /** Questions made from this graph, for an empty chat. */
  suggestions: string[];
}

export interface ChatSummary {
  id: string;
  title: string;
  /** Seconds since 1970. */
  time: number;
}

export interface Chat extends ChatSummary {
  turns: Turn[];
}

/** One question that was asked of the graph. */
export interface Step {
  question: string;
  input: Record<string, unknown>;
}

export interface Remembered {
  id: string;
  /** What was asked or noted then. */
  title: string;
  text: string;
  time: number;
}

export interface Turn {
  id: string;
  asked: string;
  /** Markdown. After an error, as much as had arrived. */
  answer: string;
  steps: Step[];
  /** Exactly what the steps returned. */
  evidence: { nodes: GraphNode[]; edges: GraphEdge[] };
  remembered: Remembered[];
  /** Zero when no model was used. */
  tokens: number;
  error?: string;
}

/** `start` comes first, once the question is stored. `end` comes last, with the stored turn, also after an error. */
export type ChatEvent =
  | { type: 'start'; chat: ChatSummary }
  | { type: 'remembered'; remembered: Remembered[] }
  | { type: 'step'; step: Step }
  | { type: 'text'; text: string }
  | { type: 'end'; turn: Turn };
