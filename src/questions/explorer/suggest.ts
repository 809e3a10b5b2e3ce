import * as z from 'zod/mini';
import { type GraphNode, type NodeKind, SYMBOL_KINDS } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { query } from '../fields.ts';
import { type Brief, brief, row } from '../format.ts';
import { everybody, summaryOf } from '../history/past.ts';
import { type Hit, search } from '../locate/search.ts';
import { defineQuestion } from '../question.ts';
import { byImportance } from '../subject.ts';

const MOST_SHOWN = 10;
const MOST_COMPARED = 150;
const GROUPS: NodeKind[] = ['Module', 'Feature', 'Repo'];
const CODE: NodeKind[] = ['File', ...SYMBOL_KINDS];

export const suggest = defineQuestion({
  name: 'suggest',
  summary: 'What a half-typed name may become, and then what search finds',
  example: '',
  input: z.object({ query }),

  async ask(input, context): Promise<{ hits: Hit[] }> {
    const hits: Brief[] = (await named(context.graph, input.query.toLowerCase())).slice(0, MOST_SHOWN).map(brief);
    if (hits.length === MOST_SHOWN) return { hits };
    const found = await search.ask({ query: input.query, limit: MOST_SHOWN }, context);
    const others = [...found.hits, ...found.nearest].filter(({ id }) => !hits.some((hit) => hit.id === id));
    return { hits: [...hits, ...others].slice(0, MOST_SHOWN) };
  },

  render: ({ hits }) => hits.map((hit) => row(hit)).join('\n'),
});

/** Whole names first, then their beginnings, then any part. `Signer.der` and `src/sig` work too. */
async function named(graph: GraphReader, text: string): Promise<GraphNode[]> {
  const last = text.split(/[./]/).findLast(Boolean) ?? text;
  const matches = (node: GraphNode): boolean => (node.qualname || node.path || node.name).toLowerCase().includes(text);
  async function codeNamed(part: string): Promise<GraphNode[]> {
    // One letter is a part of most names, and so says nothing.
    const filter = part.length > 1 || part !== text ? { namePart: part } : { names: [part, part.toUpperCase()] };
    return (await graph.find({ kinds: CODE, ...filter, order: 'rank', limit: MOST_COMPARED })).filter(matches);
  }
  const groups = [...(await graph.find({ kinds: GROUPS })), ...(await everybody(graph, await summaryOf(graph)))];
  const byLast = await codeNamed(last);
  // The dot may be a file's own, as in `core.p`.
  const code = byLast.length > 0 || last === text ? byLast : await codeNamed(text);
  function distance(node: GraphNode): number {
    const name = node.name.toLowerCase().replace(/^.*\//, '');
    const isWhole = name === text || name === last || name.startsWith(`${last}.`);
    const isAside = node.role !== undefined || node.kind === 'Person' || node.kind === 'Variable';
    return (isWhole ? 0 : name.startsWith(last) ? 1 : 2) + (isAside ? 1.5 : 0);
  }
  const isGroup = ({ path }: GraphNode): number => Number(path === '');
  return [...groups.filter(matches), ...code].sort(
    (a, b) => distance(a) - distance(b) || isGroup(b) - isGroup(a) || byImportance(a, b),
  );
}
