import * as z from 'zod/mini';
import type { NodeKind } from '../../graph/model.ts';
import { kind, limit, within } from '../fields.ts';
import { type Brief, brief, plural, row } from '../format.ts';
import { type Context, defineQuestion } from '../question.ts';
import { kindsOf, scopeOf } from '../subject.ts';

export interface Pillar extends Brief {
  rank: number;
  /** Direct callers, tests included. */
  callers: number;
}

export const loadBearing = defineQuestion({
  name: 'load_bearing',
  summary: 'The code that most other code rests on, by PageRank over calls',
  example: '--in src --limit 10',
  subject: 'in',
  needs: ['ranks'],
  input: z.object({ in: within, kind, limit: limit(15) }),

  ask: async (input, context) => ({ symbols: await pillars(context, input.in, input.limit, kindsOf(input.kind)) }),

  render: ({ symbols }, input) =>
    symbols.length === 0
      ? `Nothing in ${input.in ?? 'this repository'} has a known caller.`
      : [
          `Load-bearing code${input.in ? ` in ${input.in}` : ''}, by PageRank over calls:`,
          ...symbols.map(pillarRow),
        ].join('\n'),
});

export function pillarRow(pillar: Pillar): string {
  return row(pillar, `rank ${pillar.rank.toPrecision(2)}`, plural(pillar.callers, 'caller'));
}

/** The highest-ranked symbols. Tests, examples and generated code count only where there is nothing else. */
export async function pillars(
  { graph, evidence }: Context,
  folder: string | undefined,
  most: number,
  kinds: readonly NodeKind[] = ['Function', 'Class'],
): Promise<Pillar[]> {
  const ranked = await graph.find({ ...(await scopeOf(graph, folder)), kinds, order: 'rank', limit: most * 4 + 50 });
  const own = ranked.filter(({ role }) => role === undefined);
  const top = (own.length > 0 ? own : ranked).slice(0, most);
  const callers = await graph.countEdges(
    top.map(({ id }) => id),
    'in',
    ['CALLS'],
  );
  const called = top.filter(({ id }) => callers.has(id));
  evidence.add(called);
  return called.map((node) => ({ ...brief(node), rank: node.rank ?? 0, callers: callers.get(node.id) ?? 0 }));
}
