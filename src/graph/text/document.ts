import type { GraphNode, NodeKind } from '../model.ts';
import { type Field, inField, type Term, words, wordTerms } from './terms.ts';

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
const COMMENT_LINE = /^\s*(?:\/\/|\/?\*|#)/;

/** Each line counts for the innermost symbol around it, and a comment for the symbol below it. */
export function fileTerms(path: string, text: string, symbols: readonly GraphNode[]): TermDocument {
  const sections = Array.from({ length: symbols.length + 1 }, (): Counts => new Map());
  const section = (index: number | undefined): Counts => sections[index ?? 0] as Counts;
  const lines = text.split('\n');
  const owners = lineOwners(lines, symbols);
  for (let start = 0, end = 1, offset = 0, length = 0; end <= lines.length; end++) {
    length += (lines[end - 1] as string).length + 1;
    if (owners[end] === owners[start]) continue;
    count(section(owners[start]), text.slice(offset, length), 'body');
    start = end;
    offset = length;
  }
  count(section(0), path.replace(/\.\w+$/, ''), 'path');
  for (const [index, symbol] of symbols.entries()) count(section(index + 1), symbol.name, 'name');
  return { symbols: symbols.map((symbol) => symbol.id.slice(path.length + 2)), entries: pack(sections) };
}

/** The terms of a node that is not code. */
export function proseTerms(node: GraphNode): TermDocument {
  const counts: Counts = new Map();
  // Where there is a title, the name is only a hash or a number.
  count(counts, `${node.signature ?? node.name}\n${node.doc?.slice(0, LONGEST_PROSE) ?? ''}`, 'body');
  count(counts, node.path, 'path');
  return { symbols: [], entries: pack([counts]) };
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

function lineOwners(lines: readonly string[], symbols: readonly GraphNode[]): Uint32Array {
  const owners = new Uint32Array(lines.length);
  const span = (symbol: GraphNode): number => symbol.endLine - symbol.line;
  for (const [index, symbol] of [...symbols.entries()].sort(([, a], [, b]) => span(b) - span(a))) {
    let first = Math.max(symbol.line - 1, 0);
    const around = owners[first];
    while (first > 0 && owners[first - 1] === around && COMMENT_LINE.test(lines[first - 1] ?? '')) first--;
    owners.fill(index + 1, first, symbol.endLine);
  }
  return owners;
}

function count(counts: Counts, text: string, field: Field): void {
  for (const word of words(text)) {
    for (const bodyTerm of wordTerms(word)) {
      const term = field === 'body' ? bodyTerm : inField(bodyTerm, field);
      counts.set(term, (counts.get(term) ?? 0) + 1);
    }
  }
}

function pack(sections: readonly Counts[]): Uint32Array {
  const entries = new Uint32Array(sections.reduce((sum, counts) => sum + 1 + 2 * counts.size, 0));
  let at = 0;
  for (const counts of sections) {
    entries[at++] = counts.size;
    counts.forEach((times, term) => {
      entries[at++] = term;
      entries[at++] = times;
    });
  }
  return entries;
}
