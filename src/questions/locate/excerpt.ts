// Chooses which lines of a symbol to show when all of them would not fit.
import { type Term, words, wordTerms } from '../../graph/text/terms.ts';

const LONGEST_LINE = 200;
/** How many lines away a matching line still speaks for its neighbours, at half strength. */
const REACH = 4;
/** A gap this short costs no more to show than to mark. */
const SHORTEST_GAP = 3;
const LONGEST_SIGNATURE = 5;
const OPENS_BODY = /[:{]\s*$/;
const TEXT_BLOCK = /^\s*r?("""|''')/;

/**
 * Lines `from` to `to`, numbered and in about `room` characters: the head, and then what lies nearest to the query's
 * words. `hidden` lines are left out, as is most of a long doc string.
 */
export function excerpt(
  lines: readonly string[],
  [from, to]: readonly [number, number],
  room: number,
  weights: ReadonlyMap<Term, number>,
  hidden: (line: number) => boolean,
): string[] {
  const own = lines.slice(from - 1, to);
  const indent = /^[ \t]*/.exec(own[0] ?? '')?.[0] ?? '';
  const rowAt = (at: number): string => {
    const line = (own[at] ?? '').trimEnd();
    const text = line.startsWith(indent) ? line.slice(indent.length) : line;
    return `${from + at}\t${text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text}`;
  };
  const [docStart, docEnd] = restOfDocString(own);
  const open = [...own.keys()].filter((at) => own[at]?.trim() && !hidden(from + at) && (at < docStart || at >= docEnd));
  const closeness = closenessOf(
    open.map((at) => own[at] ?? ''),
    weights,
  );
  const kept: number[] = [];
  let left = room;
  for (const index of [...open.keys()].sort((a, b) => (closeness[b] ?? 0) - (closeness[a] ?? 0) || a - b)) {
    left -= rowAt(open[index] ?? 0).length + 1;
    if (left < 0 && kept.length > 0) break;
    kept.push(open[index] ?? 0);
  }
  kept.sort((a, b) => a - b);
  return kept.flatMap((at, index) => {
    const skipped = own.slice(at + 1, kept[index + 1] ?? own.length);
    if (skipped.every((line) => !line.trim())) return [rowAt(at)];
    if (skipped.length >= SHORTEST_GAP) return [rowAt(at), '…'];
    return [rowAt(at), ...skipped.flatMap((line, offset) => (line.trim() ? rowAt(at + 1 + offset) : []))];
  });
}

/** The range of a leading doc string's lines after its first two, without the line that closes it. */
function restOfDocString(own: readonly string[]): [start: number, end: number] {
  const start = own.slice(0, 30).findIndex((line) => TEXT_BLOCK.test(line));
  const quotes = TEXT_BLOCK.exec(own[start] ?? '')?.[1];
  if (quotes === undefined || own[start]?.split(quotes).length !== 2) return [0, 0];
  return [start + 2, own.findIndex((line, at) => at > start && line.includes(quotes))];
}

function closenessOf(lines: readonly string[], weights: ReadonlyMap<Term, number>): number[] {
  const termsOf = lines.map(
    (line) =>
      new Set(
        words(line)
          .flatMap(wordTerms)
          .filter((term) => weights.has(term)),
      ),
  );
  const holders = new Map<Term, number>();
  for (const terms of termsOf) for (const term of terms) holders.set(term, (holders.get(term) ?? 0) + 1);
  // A word that is on every line of a function tells none of them apart.
  const values = termsOf.map((terms) =>
    [...terms].reduce((sum, term) => sum + (weights.get(term) ?? 0) / Math.sqrt(holders.get(term) ?? 1), 0),
  );
  const closeness = values.map(() => 0);
  const fade = 0.5 ** (1 / REACH);
  for (const order of [[...values.keys()], [...values.keys()].reverse()]) {
    let carried = 0;
    for (const at of order) {
      carried = carried * fade + (values[at] ?? 0);
      closeness[at] = (closeness[at] ?? 0) + carried - (values[at] ?? 0) / 2;
    }
  }
  return closeness.fill(Number.MAX_VALUE, 0, headLength(lines));
}

/** The lines that always show: decorators, and the signature where it is short enough to show whole. */
function headLength(lines: readonly string[]): number {
  const first = lines.findIndex((line) => !line.trimStart().startsWith('@'));
  const last = lines.slice(first, first + LONGEST_SIGNATURE).findIndex((line) => OPENS_BODY.test(line));
  return first + Math.max(last, 0) + 1;
}
