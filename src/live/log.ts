import { appendFileSync, renameSync } from 'node:fs';
import { readSmallFile, statOf } from '../platform/files.ts';
import { daemonFile } from './protocol.ts';

/** The log is this file and the one before it. */
const MAX_BYTES = 512 * 1024;
const MAX_LINE = 2000;

export function log(message: string): void {
  const file = daemonFile('daemon.log');
  const line = `${new Date().toISOString()} ${message.slice(0, MAX_LINE).replace(/\p{Cc}+/gu, ' ')}\n`;
  if (process.stderr.isTTY) process.stderr.write(line);
  try {
    if ((statOf(file)?.size ?? 0) > MAX_BYTES) renameSync(file, daemonFile('daemon.old.log'));
    appendFileSync(file, line);
  } catch {
    // A full disk must not stop the daemon as well.
  }
}

export function lastLogLines(count: number): string[] {
  const text = ['daemon.old.log', 'daemon.log'].map((name) => readSmallFile(daemonFile(name)) ?? '').join('');
  return text.split('\n').slice(0, -1).slice(-count);
}
