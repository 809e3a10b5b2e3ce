// The server only passes notes on. Each machine keeps its own copy, which it searches, and from which a lost server is refilled.
import { randomUUID } from 'node:crypto';
import type { Note, NoteStore } from '../../graph/notes.ts';
import type { GraphClient } from './client.ts';
import { keyOf } from './layout.ts';

const AT_ONCE = 1000;

const isPrivate = ({ kind, chat }: Note): boolean => kind === 'chat' || chat !== undefined;

/** Of two copies of a note, the one with the higher number `replaces` the other. */
const precedence = ({ revision, forgotten }: Note): number => 2 * revision + Number(!!forgotten);

export interface Exchange {
  received: number;
  /** What the server lacks. */
  unsent: Note[];
}

/** Takes into `store` what is newer on the server. */
export async function receiveNotes(client: GraphClient, repository: string, store: NoteStore): Promise<Exchange> {
  const listing = 'MATCH (n:Note {kindKey: $key}) RETURN collect([n.id, n.precedence])';
  const theirs = new Map(await client.read<[string, number][]>(listing, { key: keyOf(repository, 'Note') }));
  const all = await store.find({ also: 'forgotten' });
  const ours = new Map(all.map((note) => [note.id, precedence(note)]));
  const keys = [...theirs].filter(([id, order]) => order > (ours.get(id) ?? 0)).map(([id]) => keyOf(repository, id));
  const cypher = 'UNWIND $keys AS key MATCH (n:Note {key: key}) WITH n ORDER BY n.time, id(n) RETURN collect(n.data)';
  const newer = keys.length > 0 ? await client.read<string[]>(cypher, { keys }) : [];
  const received = await store.put(newer.map((data) => JSON.parse(data)));
  const unsent = all.filter((note) => !isPrivate(note) && precedence(note) > (theirs.get(note.id) ?? 0));
  return { received: received.length, unsent: unsent.reverse() };
}

export async function sendNotes(client: GraphClient, repository: string, notes: readonly Note[]): Promise<void> {
  const cypher = `MATCH (m:Codelore), (p:Pushed {name: $repository}) SET m.version = $version, p.notes = $version
    WITH m UNWIND $rows AS row MERGE (n:Note {key: row.key})
    WITH n, row WHERE coalesce(n.precedence, 0) < row.precedence SET n = row`;
  for (let at = 0; at < notes.length; at += AT_ONCE) {
    const rows = notes.slice(at, at + AT_ONCE).map((note) => ({
      key: keyOf(repository, note.id),
      kindKey: keyOf(repository, 'Note'),
      precedence: precedence(note),
      data: JSON.stringify(note),
      ...{ id: note.id, repo: repository, text: note.text, time: note.time, author: note.author },
      cites: note.cites.map(({ id }) => id),
    }));
    await client.write(cypher, { repository, version: randomUUID(), rows });
  }
}
