import { existsSync } from 'node:fs';
import { UsageError } from '../../platform/errors.ts';
import type { Client } from '../client.ts';
import { claude } from './claude.ts';
import { claudeDesktop } from './claude-desktop.ts';
import { cline } from './cline.ts';
import { codex } from './codex.ts';
import { cursor } from './cursor.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';
import { vscode } from './vscode.ts';

export const CLIENTS: readonly Client[] = [claude, claudeDesktop, cursor, codex, vscode, gemini, cline, opencode];

export const isDetected = (client: Client): boolean => client.traces().some((path) => existsSync(path));

/** `targets` are ids, each of which may be a list with commas, or `all`. */
export function clientsNamed(targets: readonly string[]): Client[] {
  const ids = targets.flatMap((target) => target.split(',')).map((id) => id.trim());
  const known = CLIENTS.map((client) => client.id);
  const unknown = ids.find((id) => id !== 'all' && !known.includes(id));
  if (unknown !== undefined)
    throw new UsageError(`Unknown target "${unknown}". Choose from: ${known.join(', ')}, all.`);
  return CLIENTS.filter((client) => ids.includes('all') || ids.includes(client.id));
}
