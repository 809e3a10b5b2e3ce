// Chats as they are stored, and as the page and the terminal get them.
import type { GraphEdge, GraphNode } from './model.ts';

export interface ChatSummary {
  id: string;
  title: string;
  /** Of its latest question, in seconds since 1970. */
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
  /** What was asked then. A note has none. */
  title?: string;
  text: string;
  time: number;
  /** The chat that it came from. */
  chat?: string;
  /** True when the code that it cites has changed since. */
  stale: boolean;
}

export interface Turn {
  id: string;
  asked: string;
  /** Markdown from a model, and else plain text. After an error, as much as had arrived. */
  answer: string;
  /** Absent when rules picked the questions. */
  model?: string;
  steps: Step[];
  /** Exactly the nodes and edges that the steps returned, without their texts. */
  evidence: { nodes: GraphNode[]; edges: GraphEdge[] };
  remembered: Remembered[];
  tokens: number;
  /** What the asker should know about how this was answered. */
  notice?: string;
  error?: string;
}
