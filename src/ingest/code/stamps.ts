// Tells from a file's size and times whether it may have changed, without reading it.
import { type Dirent, readdirSync, type Stats } from 'node:fs';
import { hashText } from '../../graph/hash.ts';
import { INDEX_FOLDER } from '../../platform/paths.ts';

/** Stored for what changed so lately that a second change could leave the same times. It equals no real stamp. */
export const UNSETTLED = 0;
const ABSENT = -1;

/** File times lag the clock by up to one tick of the kernel, and on some file systems count in steps of two seconds. */
const FINE_TICK_MS = 25;
const COARSE_TICK_MS = 2100;

/** The change time is in it because tools can set the modification time back. */
export function stampOf(stats: Stats | undefined): number {
  if (!stats) return ABSENT;
  const times = Math.trunc(stats.ctimeMs * 1000) + Math.trunc((stats.mtimeMs % 2 ** 41) * 1000);
  return times + (stats.size % 2 ** 30) * 1_000_003 + (stats.ino % 2 ** 32);
}

/** The stamp to remember for something whose content was read at `readAt` or later. */
export function settledStamp(stats: Stats | undefined, readAt: number): number {
  if (!stats) return ABSENT;
  const tick = stats.ctimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  return stats.ctimeMs > readAt - tick ? UNSETTLED : stampOf(stats);
}

/** Stays the same when an editor saves by replacing a file. */
export function hashNames(entries: readonly Dirent[]): number {
  let hash = 0;
  for (const entry of entries) {
    const type = entry.isDirectory() ? '/' : entry.isFile() ? '' : '\0';
    if (entry.name !== INDEX_FOLDER) hash += hashText(entry.name + type) >>> 0;
  }
  return hash;
}

export function entriesOf(folder: string): Dirent[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return undefined;
  }
}
