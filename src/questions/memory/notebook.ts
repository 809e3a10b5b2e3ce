// The notes as they stand against one state of the graph.
import type { GraphEdge } from '../../graph/model.ts';
import {
  type Citation,
  NOTE_PREFIX,
  type Note,
  type NoteKind,
  type NoteStore,
  noteEdges,
  noteNode,
} from '../../graph/notes.ts';
import { withOverlay } from '../../graph/overlay.ts';
import type { Direction, GraphReader } from '../../graph/ports.ts';
import { HISTORY_VERSION } from '../../ingest/git/read.ts';
import { UserError } from '../../platform/errors.ts';
import type { Context, Evidence } from '../question.ts';
import { heirOf, isFolder, nameInId } from './heirs.ts';
import { digestOf, lineReader } from './likeness.ts';

export interface Cited {
  /** What it is called now. */
  id: string;
  /** What it was called when the note was written, if that differs. */
  was?: string;
  changed?: boolean;
  gone?: boolean;
}

/** A note as answers show it. */
export interface Recalled extends Omit<Note, 'cites' | 'revision' | 'forgotten'> {
  cites: Cited[];
  superseded?: boolean;
}

/** Following a citation takes about a millisecond, so only this many of the latest notes that lost one are followed unasked. */
const MOST_FOLLOWED = 300;

/** Whether `outer` is `inner`, or a folder, file or symbol around it. */
export function covers(outer: string, inner: string): boolean {
  if (!inner.startsWith(outer)) return false;
  const rest = inner.slice(outer.length);
  return rest === '' || isFolder(outer) || rest.startsWith(outer.includes('::') ? '.' : '::');
}

export function notesOf({ notes }: Pick<Context, 'notes'>): NoteStore {
  if (!notes) throw new UserError('This graph keeps no notes.');
  return notes;
}

/** What lost citations have become, for as long as the graph stays the same. */
const followed = new WeakMap<NoteStore, { state: string | symbol; heirs: Map<string, string | undefined> }>();
const notebooks = new WeakMap<Evidence, Notebook>();

export class Notebook {
  readonly store: NoteStore;
  private readonly reading: Context;
  private state: string | symbol | undefined;
  private survey: Promise<{ cited: string[]; lost: Set<string> }> | undefined;

  private constructor(store: NoteStore, reading: Context) {
    this.store = store;
    this.reading = reading;
  }

  /** One for all who work on the same answer. */
  static of(context: Context): Notebook {
    const notebook = notebooks.get(context.evidence) ?? new Notebook(notesOf(context), context);
    notebooks.set(context.evidence, notebook);
    return notebook;
  }

  /** The current notes that cite something wanted, each with the present ids of all that it cites. Latest first. */
  async citing(isWanted: (id: string) => boolean, kinds?: readonly NoteKind[]): Promise<[Note, string[]][]> {
    this.survey ??= this.store.cited().then(async (cited) => ({ cited, lost: await this.lostAmong(cited) }));
    const { cited, lost } = await this.survey;
    const direct = await this.store.find({ citing: cited.filter(isWanted), kinds });
    const adrift = await this.store.find({ citing: [...lost], kinds: ['note'], limit: MOST_FOLLOWED });
    const found: [Note, string[]][] = [];
    for (const note of new Map([...direct, ...adrift].map((each) => [each.id, each])).values()) {
      const ids: string[] = [];
      for (const citation of note.cites)
        ids.push((lost.has(citation.id) && (await this.heirOf(citation))) || citation.id);
      if (direct.includes(note) || ids.some(isWanted) || note.cites.some(({ id }) => isWanted(id)))
        found.push([note, ids]);
    }
    return found.sort(([a], [b]) => b.time - a.time);
  }

  /** Tells what has become of all that these notes cite. */
  async recall(notes: readonly Note[], evidence: Evidence): Promise<Recalled[]> {
    const linesOf = lineReader(this.reading);
    const lost = await this.lostAmong(notes.flatMap(({ cites }) => cites.map(({ id }) => id)));
    const present = async (note: Note, citation: Citation): Promise<Cited> => {
      const id = lost.has(citation.id) ? await this.heirOf(citation) : citation.id;
      if (id === undefined) return { id: citation.id, gone: true };
      const [node] = await this.reading.graph.nodes([id]);
      evidence.add(node ? [node] : [], [{ kind: 'CITES', from: note.id, to: id }]);
      const lines = node && citation.digest !== undefined && (await linesOf(node, nameInId(citation.id)));
      const changed = !!lines && digestOf(lines) !== citation.digest;
      return { id, ...(id !== citation.id && { was: citation.id }), ...(changed && { changed }) };
    };
    evidence.add(notes.map(noteNode));
    const recalled: Recalled[] = [];
    for (const note of notes) {
      const { revision: _, forgotten: __, ...shown } = note;
      recalled.push({ ...shown, cites: await Promise.all(note.cites.map((citation) => present(note, citation))) });
    }
    return recalled;
  }

  /** The graph with the notes in it, as `Episode` and `Action` nodes. */
  layOver(graph: GraphReader): GraphReader {
    return withOverlay(graph, {
      prefix: NOTE_PREFIX,
      nodeKinds: ['Episode', 'Action'],
      edgeKinds: ['CITES', 'SUPERSEDES'],
      nodes: async (ids) => (await this.store.find({ ids, also: ids && 'superseded' })).map(noteNode),
      edges: (ids, direction) => this.edges(new Set(ids), direction),
    });
  }

  private async edges(ids: ReadonlySet<string>, direction: Direction): Promise<GraphEdge[]> {
    const own = [...ids].filter((id) => id.startsWith(NOTE_PREFIX));
    if (direction === 'out') {
      const notes = own.length > 0 ? await this.store.find({ ids: own, also: 'superseded' }) : [];
      return (await this.recall(notes, { add() {} })).flatMap(noteEdges);
    }
    const citing = await this.citing((id) => ids.has(id));
    const later = own.length > 0 ? await this.store.find({ also: 'superseded' }) : [];
    const notes = [...later, ...citing.map(([note, cited]) => ({ ...note, cites: cited.map((id) => ({ id })) }))];
    return notes.flatMap(noteEdges).filter(({ to }) => ids.has(to));
  }

  private async heirOf(citation: Citation): Promise<string | undefined> {
    const { graph, root } = this.reading;
    // Only a clone's graph names its every state, so for any other nothing outlasts this answer.
    this.state ??= root ? `${root} ${await graph.meta('revision')} ${await graph.meta(HISTORY_VERSION)}` : Symbol();
    const earlier = followed.get(this.store);
    const known = earlier?.state === this.state ? earlier : { state: this.state, heirs: new Map() };
    followed.set(this.store, known);
    const key = `${citation.id}\0${citation.digest}`;
    if (!known.heirs.has(key)) known.heirs.set(key, await heirOf(this.reading, citation));
    return known.heirs.get(key);
  }

  /** The paths and symbols that are no longer there. */
  private async lostAmong(ids: readonly string[]): Promise<Set<string>> {
    const { graph } = this.reading;
    const missing = new Set(ids.filter((id) => !/^[a-z-]+:(?!:)/.test(id)));
    for (const { id } of await graph.nodes([...missing])) missing.delete(id);
    for (const id of [...missing].filter(isFolder))
      if ((await graph.find({ kinds: ['File'], under: id.slice(0, -1), limit: 1 })).length > 0) missing.delete(id);
    return missing;
  }
}
