import type { GraphNode, NodeKind } from '../model.ts';
import { countedText, TermCounter } from './counter.ts';
import type { Term } from './terms.ts';

/** The kinds of node that are searched by their text. A symbol is found through its file. */
export const TEXT_KINDS = [
  'File',
  'Commit',
  'PullRequest',
  'Issue',
  'Comment',
  'Release',
  'Doc',
  'Person',
  'Feature',
] as const satisfies readonly NodeKind[];
export type TextKind = (typeof TEXT_KINDS)[number];

/** The terms of one node, in sections: first its own, then one for each symbol of a file. */
export interface TermDocument {
  /** The ids of the symbols, without the file's path and the separator. */
  symbols: string[];
  /** For each section, how many distinct terms it has, and then each of them followed by its count. */
  entries: Uint32Array;
}

type Counts = Map<Term, number>;

/** The rest of a long message is mostly a pasted log or a list of changes. */
const LONGEST_PROSE = 20_000;
const COMMENT_LINE = /[^\S\n]*(?:\/\/|\/?\*|#)/y;

/** Each line counts for the innermost symbol around it, and a comment for the symbol below it. */
export function fileTerms(path: string, text: string, symbols: readonly GraphNode[]): TermDocument {
  const counter = new TermCounter();
  const body = countedText(text);
  const names = countedText(symbols.map(({ name }) => name).join(''));
  let nameEnd = 0;
  stretchesBySection(text, symbols).forEach((stretches, section) => {
    counter.startSection();
    for (let at = 0; at < stretches.length; at += 2) counter.count(body, 'body', stretches[at], stretches[at + 1]);
    const nameStart = nameEnd;
    nameEnd += symbols[section - 1]?.name.length ?? 0;
    if (section === 0) counter.count(countedText(path.replace(/\.\w+$/, '')), 'path');
    else counter.count(names, 'name', nameStart, nameEnd);
  });
  return { symbols: symbols.map((symbol) => symbol.id.slice(path.length + 2)), entries: counter.finish() };
}

/** The terms of a node that is not code. */
export function proseTerms(node: GraphNode): TermDocument {
  const counter = new TermCounter();
  counter.startSection();
  // Where there is a title, the name is only a hash or a number.
  counter.count(countedText(`${node.signature ?? node.name}\n${node.doc?.slice(0, LONGEST_PROSE) ?? ''}`), 'body');
  counter.count(countedText(node.path), 'path');
  return { symbols: [], entries: counter.finish() };
}

/** Calls `visit` for each term of each section. Section 0 is the node's own, and section n is that of symbol n - 1. */
export function eachTerm(entries: Uint32Array, visit: (term: Term, count: number, section: number) => void): void {
  for (let at = 0, section = 0; at < entries.length; section++) {
    const end = at + 1 + 2 * (entries[at] as number);
    for (at++; at < end; at += 2) visit(entries[at] as number, entries[at + 1] as number, section);
  }
}

/** How often each term occurs in all sections together, and the sum of those counts. */
export function totalCounts(entries: Uint32Array): { counts: Counts; length: number } {
  const counts: Counts = new Map();
  let length = 0;
  eachTerm(entries, (term, times) => {
    counts.set(term, (counts.get(term) ?? 0) + times);
    length += times;
  });
  return { counts, length };
}

/** For each section, the offsets at which its stretches of the text start and end. */
function stretchesBySection(text: string, symbols: readonly GraphNode[]): number[][] {
  const lineStarts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lineStarts.push(at + 1);
  const owners = lineOwners(text, lineStarts, symbols);
  const stretches = Array.from({ length: symbols.length + 1 }, (): number[] => []);
  for (let first = 0, end = 1; end <= owners.length; end++) {
    if (end < owners.length && owners[end] === owners[first]) continue;
    stretches[owners[first] as number]?.push(lineStarts[first] as number, lineStarts[end] ?? text.length);
    first = end;
  }
  return stretches;
}

function lineOwners(text: string, lineStarts: readonly number[], symbols: readonly GraphNode[]): Uint32Array {
  const owners = new Uint32Array(lineStarts.length);
  const spans = symbols.map((symbol) => symbol.endLine - symbol.line);
  const widestFirst = spans.map((_, index) => index).sort((a, b) => (spans[b] as number) - (spans[a] as number));
  function isComment(line: number): boolean {
    COMMENT_LINE.lastIndex = lineStarts[line] ?? text.length;
    return COMMENT_LINE.test(text);
  }
  for (const index of widestFirst) {
    const { line, endLine } = symbols[index] as GraphNode;
    let first = Math.max(line - 1, 0);
    const around = owners[first];
    while (first > 0 && owners[first - 1] === around && isComment(first - 1)) first--;
    owners.fill(index + 1, first, endLine);
  }
  return owners;
}
