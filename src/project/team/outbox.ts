// A note's citations are looked up in the graph, so while the server is away the request itself is kept.
import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSmallFile, statOf } from '../../platform/files.ts';
import { redact } from '../../platform/redact.ts';
import type { GraphClient } from '../../store/falkordb/client.ts';
import { teamFolder } from './notes.ts';

export interface Waiting {
  input: { text: string; cites?: string[]; supersedes?: string };
  folder: string;
  repo?: string;
  /** Set where the note came from a client of this machine's server. */
  guest?: string;
}

const outboxOf = (client: GraphClient): string => join(teamFolder(client), 'outbox');

export function keepForLater(client: GraphClient, waiting: Waiting): void {
  const input = { ...waiting.input, text: redact(waiting.input.text) };
  mkdirSync(outboxOf(client), { recursive: true, mode: 0o700 });
  const file = join(outboxOf(client), `${Date.now()}-${randomUUID()}.json`);
  writeFileSync(file, `${JSON.stringify({ ...waiting, input })}\n`, { flush: true });
}

/** Oldest first. */
export function waitingNotes(client: GraphClient): { waiting: Waiting; remove(): void }[] {
  const folder = outboxOf(client);
  return (statOf(folder) ? readdirSync(folder).sort() : []).flatMap((name) => {
    const text = readSmallFile(join(folder, name));
    // Another process may be writing or removing it.
    if (!text?.endsWith('}\n')) return [];
    return { waiting: JSON.parse(text), remove: () => rmSync(join(folder, name), { force: true }) };
  });
}
