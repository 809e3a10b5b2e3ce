import * as z from 'zod/mini';
import { dependents } from '../../graph/dependents.ts';
import type { EdgeKind, GraphNode } from '../../graph/model.ts';
import { depth, includeCode, limit, subject, within } from '../fields.ts';
import { numbered, plural } from '../format.ts';
import { type Context, defineQuestion } from '../question.ts';
import { isWithin } from '../subject.ts';
import {
  byDistance,
  dependentRow,
  guessedRows,
  type Link,
  pickLinks,
  share,
  unresolvedBeside,
  unresolvedRows,
} from './links.ts';
import { answerApart, cutShort, named, renderApart, startOf } from './targets.ts';
import { templateMentions, templateRows } from './templates.ts';

const KINDS: EdgeKind[] = ['CALLS', 'USES', 'EXTENDS', 'HANDLES', 'REQUESTS'];
const MOST_WALKED = 3000;

export const callers = defineQuestion({
  name: 'callers',
  summary: 'What calls or uses a symbol, with call lines, also through base classes and interfaces',
  example: 'Signer.derive_key --depth 2',
  subject: 'symbol',
  input: z.object({ ...subject, depth: depth(1), limit: limit(25), includeCode, in: within }),

  ask: (input, context) =>
    answerApart(context.graph, input, async ({ subject, nodes }, sharers) => {
      const start = nodes[0]?.qualname === '' ? await startOf(context.graph, nodes) : undefined;
      const seeds = start?.seeds ?? nodes;
      context.evidence.add(nodes.slice(0, 1));
      const most = Math.max(MOST_WALKED / sharers, input.limit);
      const walk = {
        depth: input.depth,
        kinds: KINDS,
        guesses: true,
        overriders: true,
        most,
        ownFiles: start?.ownFiles,
      };
      const { reached, truncated } = await dependents(context.graph, seeds, walk);
      const kept = reached.filter(({ node }) => isWithin(node.path, input.in));
      const certain = kept.filter(({ guessed }) => !guessed);
      const guessed = kept.filter(({ guessed }) => guessed);
      const rows = share(input.limit, sharers);
      const links = pickLinks(context, subject, certain, rows);
      const own = seeds.length === 1 ? await context.graph.edges([subject.id], 'out', ['CALLS']) : [];
      return {
        callers: { ...links, shown: input.includeCode ? await withCallLines(context, links.shown) : links.shown },
        direct: certain.filter(({ hops }) => hops === 1).length,
        inTests: certain.filter(({ node }) => node.role === 'test' || node.kind === 'Test').length,
        guesses: pickLinks(context, subject, guessed, Math.ceil(rows / 3)),
        unresolved: await unresolvedBeside(context, start && truncated ? [] : seeds, kept, input.in),
        templates: await templateMentions(context, nodes[0] as GraphNode, input.in),
        recursive: own.some((edge) => edge.to === subject.id),
        truncated: truncated || start?.isPart === true,
      };
    }),

  render: (data, input) =>
    renderApart(data, ({ subject, callers, direct, inTests, guesses, unresolved, templates, recursive, truncated }) => {
      const further = callers.total - direct;
      const headline = [
        `${named(subject)} ${recursive ? 'calls itself, and ' : ''}has ${truncated && further === 0 ? 'at least ' : ''}`,
        direct === 0 ? 'no known callers' : plural(direct, 'caller'),
        input.in ? ` in ${input.in}` : '',
        further > 0 ? `, and ${truncated ? 'at least ' : ''}${plural(further, 'more', 'more')} further off` : '',
        inTests > 0 ? ` (${inTests} in tests)` : '',
        direct === 0 ? '.' : ':',
      ];
      return [
        truncated && callers.total === 0 ? cutShort(subject) : headline.join(''),
        ...byDistance(callers, (link: Link & { code?: string }) => [
          dependentRow(link),
          ...(link.code ? [`    ${link.code}`] : []),
        ]),
        ...guessedRows(guesses, dependentRow),
        ...unresolvedRows(unresolved),
        ...templateRows(templates),
      ];
    }),
});

function withCallLines(context: Context, links: Link[]): Promise<(Link & { code?: string })[]> {
  return Promise.all(
    links.map(async (link) => {
      const line = link.lines[0] ?? link.line;
      const [code] = numbered((await context.source(link.path)) ?? '', line, line);
      return { ...link, code: code?.replace(/^\d+\s*/, '') };
    }),
  );
}
