import type * as z from 'zod/mini';
import type { CoverageReader } from '../graph/coverage.ts';
import type { GraphEdge, GraphNode } from '../graph/model.ts';
import type { NoteStore } from '../graph/notes.ts';
import type { GraphReader, QueryResult } from '../graph/ports.ts';
import type { FormerCode } from '../ingest/code/former.ts';

/** Collects the nodes and edges that an answer rests on. */
export interface Evidence {
  add(nodes: readonly GraphNode[], edges?: readonly GraphEdge[]): void;
}

/** What a question may use. Whoever asks builds it, so a question does not know which store is behind it. */
export interface Context {
  graph: GraphReader;
  evidence: Evidence;
  /** The text of a file that is in the graph, and undefined for any other path. */
  source(path: string): Promise<string | undefined>;
  /** The hashes of the commits that shaped some lines of a file. Only a clone can tell, and not every clone. */
  commitsOfLines?(path: string, first: number, last: number): Promise<string[] | undefined>;
  /** The code as it would be with these texts in its files. Only a clone can tell. */
  formerCode?(texts: ReadonlyMap<string, string | undefined>): Promise<FormerCode>;
  /** Runs `work` on one state of the recorded test coverage. Absent where none can be kept. */
  coverage?<Result>(work: (reader: CoverageReader) => Promise<Result>): Promise<Result>;
  /** The clone's root folder. A team's graph and an organisation's brain have none. */
  root?: string;
  /** What people and agents wrote down. */
  notes?: NoteStore;
  /** The name of whoever is asking, where it is known. */
  asker?(): Promise<string | undefined>;
  /** Only a team's graph takes Cypher. */
  cypher?(query: string, parameters: object, limits: { rows: number; seconds: number }): Promise<QueryResult>;
  /** What agents did before on this machine. */
  sessions?: {
    /** The paths that were edited for tasks like `query`, each with a likeness from 0 to 1. */
    editedFor(query: string): Promise<ReadonlyMap<string, number>>;
  };
}

/** Work that is put off until a question depends on it. */
export type Need = 'history' | 'ranks' | 'architecture';

/** One definition, from which the CLI command, the MCP tool, the HTTP route and the reference all come. */
export interface Question<Input extends z.ZodMiniObject = z.ZodMiniObject, Data extends object = object> {
  /** As MCP spells it. The CLI writes `_` as `-`. */
  name: string;
  /** One short line: agents pay for it on every turn. */
  summary: string;
  /** Arguments for the CLI's help, without the command's name. */
  example: string;
  /** More that the CLI's help says. */
  details?: string;
  input: Input;
  /** The input field that the CLI takes without a flag. */
  subject?: string;
  needs?: readonly Need[];
  /** What only some inputs need. */
  alsoNeeds?(input: z.output<Input>): readonly Need[];
  /** True when asking changes something that lasts. */
  writes?: boolean;
  /** True when that cannot be undone. */
  erases?: boolean;
  /** True when no notes are to come up unasked below the answer, as it shows them itself or they would be noise. */
  hasOwnNotes?: boolean;
  ask(input: z.output<Input>, context: Context): Promise<Data>;
  /** Exactly what an agent reads: no colour, within a budget, and saying what was left out. */
  render(data: Data, input: z.output<Input>): string;
}

export function defineQuestion<Input extends z.ZodMiniObject, Data extends object>(
  question: Question<Input, Data>,
): Question<Input, Data> {
  return question;
}
