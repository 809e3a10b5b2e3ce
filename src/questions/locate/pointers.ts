// Finds the places that a text points at: paths, links and stack frames.
import { posix } from 'node:path';
import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';

interface Written {
  path: string;
  line?: number;
  /** The function that a frame names. Line numbers drift between versions, and names do not. */
  name?: string;
  isFrame: boolean;
}

export interface Pointer {
  file: GraphNode;
  symbol?: GraphNode;
  isFrame: boolean;
  /** Up to 1. Less for a frame further from the failure, and for a path that fits several files. */
  weight: number;
}

const MOST_WRITTEN = 100;
const MOST_POINTERS = 12;
/** Finding the symbol reads all of the file's nodes. */
const MOST_SYMBOLS = 4;

const PATH = /(?<![\w./\\@-])([\w./\\@-]+\.[A-Za-z]{1,5})\b(?:(?:", line |:|#L)(\d+))?/g;
const OUTERMOST_FIRST_FRAME = /^\s*File "[^"]+", line \d+, in (\w+)|^\S+\.\w+(?::\d+:)? in (\w+)/;
const INNERMOST_FIRST_FRAME = /^\s+at (?:[^\s(]*?([\w$]+) ?\()?.*:\d|^\t\S+:\d+(?: \+0x\w+)?$/;

export async function pointersIn(graph: GraphReader, lines: readonly string[]): Promise<Pointer[]> {
  const written = writtenIn(lines);
  if (written.length === 0) return [];
  const files = await graph.find({ kinds: ['File'], names: written.map(({ path }) => posix.basename(path)) });
  const pointers: Pointer[] = [];
  let depth = 0;
  let symbols = 0;
  for (const place of written) {
    const meant = filesMeant(place.path, files);
    if (meant.length === 0 || pointers.length + meant.length > MOST_POINTERS) continue;
    const weight = 1 / meant.length / (place.isFrame ? ++depth : 1);
    for (const file of meant) {
      const hasSymbol = (place.line ?? place.name) !== undefined && symbols++ < MOST_SYMBOLS;
      const symbol = hasSymbol ? symbolAt(place, await graph.find({ paths: [file.path] })) : undefined;
      pointers.push({ file, symbol, isFrame: place.isFrame, weight });
    }
  }
  return pointers;
}

/** Paths in their order, and then frames from the failure outwards. */
function writtenIn(lines: readonly string[]): Written[] {
  const paths = new Map<string, Written>();
  const frames: Written[] = [];
  for (const text of lines) {
    const outermostFirst = OUTERMOST_FIRST_FRAME.exec(text);
    const frame = outermostFirst ?? INNERMOST_FIRST_FRAME.exec(text);
    for (const [whole, path = '', digits] of text.matchAll(PATH)) {
      const line = digits === undefined ? undefined : Number(digits);
      const place = { path: path.replaceAll('\\', '/'), line, name: frame?.[1] ?? frame?.[2], isFrame: frame !== null };
      if (!frame) paths.set(whole, place);
      else if (outermostFirst) frames.unshift(place);
      else frames.push(place);
    }
  }
  return [...[...paths.values()].slice(0, MOST_WRITTEN), ...frames.slice(0, MOST_WRITTEN)];
}

/** A path from another machine, or from an installed copy, shares only its end with ours. */
function filesMeant(path: string, files: readonly GraphNode[]): GraphNode[] {
  const segments = path.split('/').filter((segment) => !/^\.*$/.test(segment));
  const shared = files.map((file) => {
    const own = file.path.split('/');
    let count = 0;
    while (count < own.length && own.at(-1 - count) === segments.at(-1 - count)) count++;
    return count >= Math.min(2, own.length, segments.length) ? count : 0;
  });
  const longest = shared.reduce((most, count) => Math.max(most, count), 1);
  return files.filter((_, index) => shared[index] === longest);
}

function symbolAt({ line = 0, name }: Written, nodes: readonly GraphNode[]): GraphNode | undefined {
  const distance = (node: GraphNode): number => Math.max(node.line - line, line - node.endLine, 0);
  const symbols = nodes.filter((node) => node.kind !== 'File');
  const named = symbols.filter((node) => node.name === name);
  const candidates = named.length > 0 ? named : symbols.filter((node) => distance(node) === 0);
  return candidates.sort((a, b) => distance(a) - distance(b) || b.line - a.line)[0];
}
