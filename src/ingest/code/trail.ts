// A native parser can end the whole process. Each thread therefore notes which file it is parsing, and the next update
// tries the files that a dead one left behind in a process of their own.
import { closeSync, constants, openSync, readdirSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { INDEX_WORKER } from '../../platform/code-cache.ts';
import { readSmallFile } from '../../platform/files.ts';
import { WORKER_FILE } from './crew.ts';

const PREFIX = 'parsing-';
const TRIAL_MS = 60_000;

export class Trail {
  private readonly descriptor: number | undefined;

  constructor(folder: string, thread: number) {
    try {
      this.descriptor = openSync(
        join(folder, PREFIX + thread),
        constants.O_WRONLY | constants.O_CREAT | constants.O_NOFOLLOW,
      );
    } catch {
      // Whatever is wrong with the folder will be named when the graph is written.
    }
  }

  note(path: string): void {
    try {
      if (this.descriptor !== undefined) writeSync(this.descriptor, `${path}\0`, 0);
    } catch {
      // As above.
    }
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }
}

function trailsIn(folder: string): string[] {
  return readdirSync(folder).flatMap((name) => (name.startsWith(PREFIX) ? join(folder, name) : []));
}

export function clearTrails(folder: string): void {
  for (const file of trailsIn(folder)) rmSync(file, { force: true });
}

/** The files that were being parsed when an update died, and those already proved to be the cause of an earlier death. */
export function leftBehind(folder: string): Set<string> {
  return new Set(trailsIn(folder).map((file) => readSmallFile(file)?.split('\0')[0] ?? ''));
}

/** Keeps the verdict until the update ends, in case another file ends this one too. */
export function crashesParser(root: string, path: string, folder: string, number: number): boolean {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { signal, status } = spawnSync(process.execPath, [WORKER_FILE, INDEX_WORKER, root, path], {
    stdio: 'ignore',
    timeout: TRIAL_MS,
  });
  // Windows reports a crash as a large status.
  if (!signal && (status ?? 0) < 128) return false;
  const trail = new Trail(folder, -1 - number);
  trail.note(path);
  trail.close();
  return true;
}
