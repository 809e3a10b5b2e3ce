import * as z from 'zod/mini';
import type { GraphNode } from '../../graph/model.ts';
import { kind, limit, query, within } from '../fields.ts';
import { type Brief, brief, oneLine, place, row } from '../format.ts';
import { nearestNodes } from '../nearest.ts';
import { defineQuestion } from '../question.ts';
import { findSubject, isWithin, kindsOf } from '../subject.ts';
import { CODE_KINDS, searchCode, searchProse } from './word-search.ts';

export interface Hit extends Brief {
  /** A symbol's signature, or the title of a commit, pull request or doc. */
  signature?: string;
  time?: number;
}

export interface Hits {
  hits: Hit[];
  /** True when more match than `limit` lets through. */
  more: boolean;
  /** When nothing matches: what may have been meant. */
  nearest: Brief[];
}

/** Anything longer is a sentence, not a name or a path. */
const LONGEST_SUBJECT = 300;
/** The part of the limit that other kinds cannot take from code. */
const CODE_SHARE = 0.6;

export const search = defineQuestion({
  name: 'search',
  summary: 'Find symbols, files, commits, pull requests, issues and docs by name or words',
  example: 'derive key',
  input: z.object({ query, kind, in: within, limit: limit(12) }),
  subject: 'query',

  async ask(input, { graph, evidence }): Promise<Hits> {
    const scope = { kinds: kindsOf(input.kind), folder: input.in, limit: input.limit };
    const isSubject = input.query.length <= LONGEST_SUBJECT;
    const exact = isSubject ? await findSubject(graph, { symbol: input.query, kind: input.kind }) : [];
    const named = exact.filter((node) => isWithin(node.path, scope.folder));
    const code = distinct([...named, ...(await searchCode(graph, input.query, scope))]);
    const prose = await searchProse(graph, input.query, scope);
    const roomForCode = Math.max(scope.limit - prose.length, Math.ceil(scope.limit * CODE_SHARE));
    const found = distinct([...code.slice(0, roomForCode), ...prose]).slice(0, scope.limit);
    const nearest = found.length === 0 && isSubject ? await nearestNodes(graph, input.query) : [];
    evidence.add([...found, ...nearest]);
    return {
      hits: found.map((node) => ({ ...brief(node), signature: node.signature, time: node.time })),
      more: distinct([...code, ...prose]).length > found.length,
      nearest: nearest.map(brief),
    };
  },

  render({ hits, more, nearest }, input) {
    const rest = more ? ['… more; raise limit, or narrow with kind or in'] : [];
    if (hits.length > 0) return [...hits.map(hitRow), ...rest].join('\n');
    const hint = nearest.length > 0 ? ` Nearest: ${nearest.map((node) => row(node)).join(', ')}` : '';
    return `Nothing matches "${oneLine(input.query, 80)}".${hint}`;
  },
});

function hitRow(hit: Hit): string {
  const signature = oneLine(hit.signature ?? '', 100);
  if (CODE_KINDS.includes(hit.kind)) return row(hit, signature || hit.kind.toLowerCase(), hit.role);
  const date = hit.time === undefined ? '' : new Date(hit.time * 1000).toISOString().slice(0, 10);
  const label = hit.path ? place(hit) : hit.kind === 'Commit' ? `commit ${hit.name}` : hit.id;
  return [label, date, signature || hit.name].filter(Boolean).join(' ');
}

function distinct(nodes: readonly GraphNode[]): GraphNode[] {
  return [...new Map(nodes.map((node) => [node.id, node])).values()];
}
