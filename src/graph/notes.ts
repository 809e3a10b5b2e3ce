// What people and agents wrote down. It cannot be rebuilt, so it is kept beside a graph, and laid over it when read.
import type { GraphEdge, GraphNode, NodeKind } from './model.ts';

export const NOTE_PREFIX = 'note:';

/** `note` is what `remember` keeps, `chat` an answer given in a chat, and `action` something that Codelore did. */
export const NOTE_KINDS = ['note', 'chat', 'action'] as const;
export type NoteKind = (typeof NOTE_KINDS)[number];

export const ACTION_STATES = ['running', 'done', 'failed'] as const;

export interface Citation {
  /** A node's id or a path, as it was when the note was written. A folder ends in `/`. */
  id: string;
  kind?: NodeKind;
  /** Of the code's text at that time. */
  digest?: string;
  /** What it is known by after a rename: hashes of some of its lines, and some names in its file or files in its folder. */
  sketch?: number[];
  defines?: string[];
  /** The ids of what already looked like it, and so is not what it has become. */
  unlike?: string[];
}

/** A stored format: exports and team graphs hold it as JSON. */
export interface Note {
  id: string;
  kind: NoteKind;
  text: string;
  /** What a chat was asked, or what an action was about. */
  title?: string;
  /** Seconds since 1970. */
  time: number;
  author?: string;
  /** The id of the chat that it came from. Such a note is private: it is not shared with a team. */
  chat?: string;
  /** How far an action has come. */
  state?: (typeof ACTION_STATES)[number];
  cites: Citation[];
  supersedes?: string;
  /** From 1. Of two copies of a note, the one with the higher revision is kept. */
  revision: number;
  /** A forgotten note stays, emptied, so that an older copy elsewhere cannot bring it back. */
  forgotten?: boolean;
}

/** Every condition that is given must hold. */
export interface NoteFilter {
  ids?: readonly string[];
  kinds?: readonly NoteKind[];
  /** Notes that cite any of these ids. */
  citing?: readonly string[];
  /** Notes that hold any of these words, in any inflection. With a limit, those that match best. */
  words?: readonly string[];
  chat?: string;
  /** By default only current notes are found. `superseded` adds those, and `forgotten` both. */
  also?: 'superseded' | 'forgotten';
  limit?: number;
}

export interface NoteStore {
  /** Quick, because every question asks it. */
  isEmpty(): Promise<boolean>;
  /** Latest first. */
  find(filter?: NoteFilter): Promise<Note[]>;
  /** Every id that a note cites. */
  cited(): Promise<string[]>;
  /**
   * Stores all of them or none, with secrets redacted, and returns once they are safe. Gives those that were new or
   * newer than the stored copy.
   */
  put(notes: readonly Note[]): Promise<Note[]>;
}

export function newNoteId(): string {
  return NOTE_PREFIX + process.getBuiltinModule('node:crypto').randomBytes(6).toString('hex');
}

/** Whether `copy` takes the place of `stored`. At equal revisions forgetting wins, so that all stores agree. */
export function replaces(copy: Note, stored: Note | undefined): boolean {
  if (copy.revision !== stored?.revision) return copy.revision > (stored?.revision ?? 0);
  return !!copy.forgotten && !stored.forgotten;
}

/** What to `put` to forget a note. */
export function forgotten({ id, kind, time, chat, supersedes, revision }: Note): Note {
  return { id, kind, text: '', time, chat, cites: [], supersedes, revision: revision + 1, forgotten: true };
}

export function noteNode({ id, kind, text, title, time, author, state }: Note): GraphNode {
  const name = (title ?? text).split('\n', 1)[0]?.slice(0, 80) ?? '';
  const nowhere = { qualname: '', path: '', line: 0, endLine: 0 };
  const props = { source: kind, ...(author && { author }), ...(state && { state }) };
  return { id, kind: kind === 'action' ? 'Action' : 'Episode', name, ...nowhere, doc: text, time, props };
}

export function noteEdges({ id, cites, supersedes }: Pick<Note, 'id' | 'cites' | 'supersedes'>): GraphEdge[] {
  const edges: GraphEdge[] = cites.map((cited) => ({ kind: 'CITES', from: id, to: cited.id }));
  return supersedes ? [...edges, { kind: 'SUPERSEDES', from: id, to: supersedes }] : edges;
}
