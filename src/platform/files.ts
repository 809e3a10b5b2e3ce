import { lstatSync, readFileSync, realpathSync, type Stats } from 'node:fs';
import { join } from 'node:path';

/** Undefined for whatever cannot be seen. A link is not followed. */
export function statOf(file: string): Stats | undefined {
  try {
    return lstatSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The text of a small plain file, or undefined if there is none to read. */
export function readSmallFile(file: string): string | undefined {
  const stats = statOf(file);
  if (!stats?.isFile() || stats.size > 2 ** 20) return undefined;
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return undefined;
  }
}

/** UTF-8, or UTF-16 where a byte-order mark says so. The mark is dropped, and every line ends in `\n` alone. */
export function decodeText(bytes: Uint8Array): string {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  const encoding = mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes).replaceAll('\r\n', '\n');
}

/** The text of a plain file that is reached from `root`, a real path, through no link. */
export function readInside(root: string, path: string, maxBytes: number): string | undefined {
  const file = join(root, path);
  const stats = statOf(file);
  if (!stats?.isFile() || stats.size > maxBytes || path.split(/[\\/]/).includes('..')) return undefined;
  try {
    return realpathSync(file) === file ? decodeText(readFileSync(file)) : undefined;
  } catch {
    return undefined;
  }
}
