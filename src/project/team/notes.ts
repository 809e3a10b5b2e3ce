// This machine's copy of a team's notes.
import { join } from 'node:path';
import type { NoteStore } from '../../graph/notes.ts';
import { UserError } from '../../platform/errors.ts';
import { dataHome, folderKey } from '../../platform/paths.ts';
import type { GraphClient } from '../../store/falkordb/client.ts';
import { receiveNotes, sendNotes } from '../../store/falkordb/notes.ts';
import { notesIn } from '../../store/lasting/notes.ts';

export function teamFolder({ graph, place }: GraphClient): string {
  return join(dataHome(), 'teams', folderKey(encodeURIComponent(graph), place));
}

export interface Exchanged {
  sent: number;
  received: number;
}

export async function exchangeNotes(client: GraphClient, repository: string, store: NoteStore): Promise<Exchanged> {
  const { received, unsent } = await receiveNotes(client, repository, store);
  await sendNotes(client, repository, unsent);
  return { sent: unsent.length, received };
}

/** A server that may not be written to is not asked again with every question. */
const RESEND_MS = 10_000;

export class NotesCopy {
  private static readonly copies = new WeakMap<GraphClient, Map<string, NotesCopy>>();
  readonly store: NoteStore;
  private last: { version: string; until: number } | undefined;

  private constructor(
    private readonly client: GraphClient,
    private readonly repository: string,
    folder: string,
  ) {
    this.store = notesIn(join(teamFolder(client), folder, folderKey(repository)));
  }

  /** What is served to others has a copy of its own, in which this machine's private chats are not. */
  static of(client: GraphClient, repository: string, isServed = false): NotesCopy {
    const folder = isServed ? 'served' : 'own';
    const copies = NotesCopy.copies.get(client) ?? new Map<string, NotesCopy>();
    const copy = copies.get(`${folder}/${repository}`) ?? new NotesCopy(client, repository, folder);
    NotesCopy.copies.set(client, copies.set(`${folder}/${repository}`, copy));
    return copy;
  }

  /** Makes it as new as the server's `version`, which is empty while that has no notes. */
  async catchUp(version: string): Promise<void> {
    if (this.last?.version === version && Date.now() < this.last.until) return;
    const isIdle = version === '' && (await this.store.isEmpty());
    const unsent = isIdle ? [] : (await receiveNotes(this.client, this.repository, this.store)).unsent;
    const refusal = await refusalOf(sendNotes(this.client, this.repository, unsent));
    this.last = { version, until: refusal ? Date.now() + RESEND_MS : Number.POSITIVE_INFINITY };
  }

  /** Gives the reason if the server did not take them. They then go with a later question. */
  async send(): Promise<string | undefined> {
    const refusal = await refusalOf(exchangeNotes(this.client, this.repository, this.store));
    this.last = undefined;
    return refusal;
  }
}

async function refusalOf(work: Promise<unknown>): Promise<string | undefined> {
  try {
    await work;
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}
