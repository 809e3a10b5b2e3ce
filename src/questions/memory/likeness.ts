// What a citation keeps of the code's text. Notes hold these numbers for years, so the rules here are a stored format.
import type { GraphNode } from '../../graph/model.ts';
import type { Context } from '../question.ts';

export type Reading = Pick<Context, 'graph' | 'source'>;

const SKETCH_SIZE = 12;
const WORD = /[\p{L}\d_$]+/gu;

const crc32 = (text: string): number => process.getBuiltinModule('node:zlib').crc32(text);

/** Reads nodes' lines without their layout or their own names, so that neither a formatter nor a rename changes them. */
export function lineReader({
  source,
}: Reading): (node: GraphNode, formerName?: string) => Promise<string[] | undefined> {
  const files = new Map<string, string[] | undefined>();
  return async ({ kind, name, path, line, endLine }, formerName) => {
    if (!files.has(path)) files.set(path, path === '' ? undefined : (await source(path))?.split('\n'));
    const lines = files.get(path);
    if (!lines) return undefined;
    const unnamed = (text: string): string =>
      text.replace(WORD, (word) => (word === name || word === formerName ? '' : word));
    const own = kind === 'File' ? lines : lines.slice(line - 1, endLine).map(unnamed);
    return own.map((text) => text.replace(/\s+/g, ''));
  };
}

export function digestOf(lines: readonly string[]): string {
  return crc32(lines.join('')).toString(16);
}

/** A line of brackets alone is in all code. */
const hashesOf = (lines: readonly string[]): Set<number> =>
  new Set(lines.filter((line) => /[\p{L}\d]/u.test(line)).map(crc32));

/** The least hashes are a fair sample of the lines. */
export function sketchOf(lines: readonly string[]): number[] {
  return [...hashesOf(lines)].sort((a, b) => a - b).slice(0, SKETCH_SIZE);
}

const hashReaders = new WeakMap<Reading, (node: GraphNode) => Promise<Set<number>>>();

/** Many citations are compared with the same candidates, which are read once. */
function hashReader(reading: Reading): (node: GraphNode) => Promise<Set<number>> {
  const linesOf = lineReader(reading);
  const known = new Map<string, Set<number>>();
  return async (node) => {
    const hashes = known.get(node.id) ?? hashesOf((await linesOf(node)) ?? []);
    known.set(node.id, hashes);
    return hashes;
  };
}

/** The share of the sketched lines that a node has. */
export async function likeness(reading: Reading, sketch: readonly number[], node: GraphNode): Promise<number> {
  const read = hashReaders.get(reading) ?? hashReader(reading);
  hashReaders.set(reading, read);
  const hashes = await read(node);
  return sketch.filter((hash) => hashes.has(hash)).length / Math.max(sketch.length, 1);
}
