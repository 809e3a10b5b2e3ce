import * as z from 'zod/mini';
import { limit, within } from '../fields.ts';
import { type Brief, brief, leftOut, plural, row } from '../format.ts';
import { defineQuestion } from '../question.ts';
import { byPlace, scopeOf } from '../subject.ts';

export const routes = defineQuestion({
  name: 'routes',
  summary: 'The HTTP routes that the code serves',
  example: '--in api',
  input: z.object({ in: within, limit: limit(60) }),

  async ask(input, { graph, evidence }): Promise<{ routes: Brief[]; total: number }> {
    const all = await graph.find({ ...(await scopeOf(graph, input.in)), kinds: ['Route'] });
    const shown = all.sort((a, b) => Number(!!a.role) - Number(!!b.role) || byPlace(a, b)).slice(0, input.limit);
    evidence.add(shown);
    return { routes: shown.map(brief), total: all.length };
  },

  render: ({ routes: shown, total }, input) =>
    total === 0
      ? `No route is declared in ${input.in ?? 'this repository'}.`
      : [
          `${plural(total, 'route')}:`,
          ...shown.map((each) => row(each, each.role)),
          ...leftOut(total - shown.length, 'name a folder'),
        ].join('\n'),
});
