import { sep } from 'node:path';
import { UserError } from '../platform/errors.ts';
import { findRoot, isTooWide } from '../platform/paths.ts';
import { applyEdits, isApplied, type Outcome, type Run } from './apply.ts';
import { type Client, inHome, type Place } from './client.ts';
import { CLIENTS } from './clients/list.ts';
import type { Edit } from './edit.ts';
import { machineLaunch } from './launch.ts';

export function projectRoot(): string {
  const root = findRoot(process.cwd());
  if (isTooWide(root)) throw new UserError(`${root} is not a project: run this in a repository, or without --project`);
  return root;
}

/** With `dryRun` the place is described, and the program is not yet copied to where it names. */
export function placeFor(root: string | undefined, readOnlyTools: readonly string[], dryRun: boolean): Place {
  return { root, readOnlyTools, launch: machineLaunch(dryRun) };
}

export const isInstalled = (client: Client, place: Place): boolean => isApplied(client.edits(place));

export const hasServer = (client: Client, place: Place): boolean => isApplied(client.edits(place).slice(0, 1));

export interface Report {
  client: Client;
  outcomes: Outcome[];
}

/** Codex and opencode read one AGENTS.md, whose lines stay until both are gone. */
function editsToRemove(client: Client, leaving: readonly Client[], place: Place): Edit[] {
  const staying = CLIENTS.filter((other) => !leaving.includes(other) && hasServer(other, place));
  const shared = new Set(staying.flatMap((other) => other.edits(place).map((edit) => edit.file)));
  return client.edits(place).filter((edit) => !shared.has(edit.file));
}

export function setUp(clients: readonly Client[], place: Place, run: Run): Report[] {
  return clients.map((client) => {
    const edits = run.action === 'add' ? client.edits(place) : editsToRemove(client, clients, place);
    return { client, outcomes: applyEdits(edits, run) };
  });
}

export function shortPath(file: string, root?: string): string {
  if (root && file.startsWith(root + sep)) return file.slice(root.length + 1);
  return file.startsWith(inHome() + sep) ? `~${file.slice(inHome().length)}` : file;
}

export function reportLines({ client, outcomes }: Report, { action, dryRun, root }: Run): string[] {
  if (outcomes.length === 0) return [`${client.name}: it has no project settings; run this without --project`];
  const done = action === 'add' ? 'added' : 'removed';
  const verb = dryRun ? `would ${action}` : done;
  const lines = outcomes.flatMap(({ file, changes, problem }) => {
    if (problem) return `  ${shortPath(file, root)}: left alone, because ${problem}`;
    return changes.length > 0 ? `  ${shortPath(file, root)}: ${verb} ${changes.join(', ')}` : [];
  });
  if (lines.length > 0) return [client.name, ...lines];
  return [`${client.name}: ${action === 'add' ? 'already set up' : 'nothing to remove'}`];
}
