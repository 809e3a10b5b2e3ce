// What hooks remember within one session. It holds paths and signatures, and no text of a prompt.
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../platform/atomic.ts';
import { readSmallFile, statOf } from '../platform/files.ts';
import { dataHome, folderKey } from '../platform/paths.ts';
import type { UsedSymbol } from '../questions/agent/left-behind.ts';
import type { Note } from '../questions/agent/note.ts';
import type { HookEvent } from './event.ts';

export interface Memory {
  /** The keys of the notes given, by agent: a subagent knows nothing of what its parent was told. */
  told: Record<string, string[]>;
  edited: string[];
  /** The map for the latest prompt. */
  map: Note[];
  /** Maps for subagents that are about to start, whose own event has no prompt. */
  delegated: { agentType: string; map: Note[] }[];
}

const KEPT_MS = 7 * 24 * 3600_000;

export const memoryFolder = (): string => join(dataHome(), 'hooks');

const fileOf = (root: string, ...keys: string[]): string =>
  join(memoryFolder(), `${folderKey(root, keys.join('\0'))}.json`);

function read<Value>(file: string): Value | undefined {
  try {
    return JSON.parse(readSmallFile(file) ?? '');
  } catch {
    return undefined;
  }
}

function write(file: string, value: object): void {
  mkdirSync(memoryFolder(), { recursive: true, mode: 0o700 });
  writeAtomically(file, JSON.stringify(value));
}

function recall(root: string, { session }: HookEvent): Memory {
  return { told: {}, edited: [], map: [], delegated: [], ...read<Memory>(fileOf(root, session)) };
}

/** Reads again first, because with no daemon to order them, hooks of one session run side by side. */
export function update<Result>(root: string, event: HookEvent, change: (memory: Memory) => Result): Result {
  const memory = recall(root, event);
  const result = change(memory);
  write(fileOf(root, event.session), memory);
  return result;
}

export function keepBeforeEdit(root: string, event: HookEvent, path: string, symbols: UsedSymbol[]): void {
  write(fileOf(root, event.session, path), symbols);
}

export function takeBeforeEdit(root: string, event: HookEvent, path: string): UsedSymbol[] {
  const file = fileOf(root, event.session, path);
  const symbols = read<UsedSymbol[]>(file);
  rmSync(file, { force: true });
  return symbols ?? [];
}

/** Clearing or compacting takes what the agent was told out of its context. Also drops the memory of old sessions. */
export function startSession(root: string, event: HookEvent): void {
  update(root, event, (memory) => {
    if (event.source === 'compact' || event.source === 'clear') memory.told = {};
  });
  for (const name of readdirSync(memoryFolder())) {
    const file = join(memoryFolder(), name);
    if (Date.now() - (statOf(file)?.mtimeMs ?? 0) > KEPT_MS) rmSync(file, { force: true });
  }
}
