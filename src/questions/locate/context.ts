import * as z from 'zod/mini';
import { text, within } from '../fields.ts';
import { type Brief, brief, fitting, oneLine, title } from '../format.ts';
import { defineQuestion } from '../question.ts';
import { type Located, rank } from './rank.ts';

export interface MapEntry extends Brief {
  reason: string;
  /** Its row of the map. */
  text: string;
}

export interface TaskMap {
  /** From 0 to 1: how surely the task is about this code at all. */
  strength: number;
  /** True when the map is too likely to mislead to be offered unasked. */
  weak: boolean;
  entries: MapEntry[];
}

const TOKENS = 220;
const MOST_FILES = 5;
const MOST_ENTRIES = 8;
const WEAK_BELOW = 0.3;

export const context = defineQuestion({
  name: 'context',
  summary: 'A 200-token map of where to work on a task: path:lines, each with a reason',
  example: '"redirects lose the query string"',
  input: z.object({ query: text('The task, or an issue’s text'), in: within }),
  subject: 'query',

  async ask(input, asking): Promise<TaskMap> {
    const { located, strength } = await rank(asking, input.query, input.in);
    const chosen = choose(located);
    const kept = chosen.slice(0, fitting(chosen.map(rowOf), TOKENS).length);
    // Rows of one file stand together, and files keep their order.
    const paths = kept.map(({ node }) => node.path);
    kept.sort((a, b) => paths.indexOf(a.node.path) - paths.indexOf(b.node.path));
    asking.evidence.add(kept.map(({ node }) => node));
    const entries = kept.map((place) => ({ ...brief(place.node), reason: place.reason, text: rowOf(place) }));
    return { strength, weak: strength < WEAK_BELOW, entries };
  },

  render({ weak, entries }) {
    if (entries.length === 0) return 'No code matches this task.';
    return [weak ? 'Weak matches only:' : 'Likeliest code, best first:', ...entries.map((entry) => entry.text)].join(
      '\n',
    );
  },
});

/** The best place in each of the best files comes before a second place in any. */
function choose(located: readonly Located[]): Located[] {
  const firsts = new Map<string, Located>();
  for (const place of located) {
    if (firsts.size < MOST_FILES && !firsts.has(place.node.path)) firsts.set(place.node.path, place);
  }
  const chosen = [...firsts.values()];
  for (const place of located) {
    const { path, line, endLine } = place.node;
    const overlaps = chosen.some(({ node }) => node.path === path && node.line <= endLine && line <= node.endLine);
    if (chosen.length < MOST_ENTRIES && firsts.has(path) && !overlaps) chosen.push(place);
  }
  return chosen;
}

function rowOf({ node, reason }: Located): string {
  const name = node.kind === 'File' ? '' : ` ${oneLine(title(node), 60)}`;
  return `${node.path}:${node.line}-${node.endLine}${name} (${reason})`;
}
