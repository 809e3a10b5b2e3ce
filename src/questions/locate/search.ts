import * as z from 'zod/mini';
import { type GraphNode, type NodeKind, SYMBOL_KINDS } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { bestDocuments, byScore } from '../../graph/text/bm25.ts';
import { TEXT_KINDS } from '../../graph/text/document.ts';
import { kind, limit, query, within } from '../fields.ts';
import { type Brief, brief, oneLine, place, row } from '../format.ts';
import { nearestNodes } from '../nearest.ts';
import { defineQuestion } from '../question.ts';
import { findSubject, isWithin, kindsOf } from '../subject.ts';
import { matchFiles } from './file-text.ts';
import { matchProse } from './prose.ts';
import { parseQuery, type QueryTerm } from './query.ts';
import { matchSections, scoreOf } from './sections.ts';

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

interface Scope {
  kinds?: readonly NodeKind[];
  folder?: string;
  limit: number;
}

const CODE_KINDS: readonly NodeKind[] = ['File', ...SYMBOL_KINDS];
/** Anything longer is a sentence, not a name or a path. */
const LONGEST_SUBJECT = 300;
/** The share of the query that a hit must hold. */
const LEAST_COVERAGE = 0.5;
/** A word in a symbol's lines, beside the same word in its name. */
const BODY_WEIGHT = 0.2;
/** Tests, examples and generated code, beside the product's own source. */
const ASIDE_WEIGHT = 0.4;
/** Of each other kind, when no kind is asked for. */
const FEW = 2;

export const search = defineQuestion({
  name: 'search',
  summary: 'Find symbols, files, commits, pull requests, issues and docs by name or words',
  example: 'derive key',
  input: z.object({ query, kind, in: within, limit: limit(12) }),
  subject: 'query',

  async ask(input, { graph, evidence }): Promise<Hits> {
    const scope = { kinds: kindsOf(input.kind), folder: input.in, limit: input.limit };
    const { terms } = parseQuery(input.query);
    const isSubject = input.query.length <= LONGEST_SUBJECT;
    const exact = isSubject ? await findSubject(graph, { symbol: input.query, kind: input.kind }) : [];
    const named = exact.filter((node) => isWithin(node.path, scope.folder));
    const code = distinct([...named, ...(await searchCode(graph, terms, scope))]);
    const prose = await searchProse(graph, terms, scope);
    const roomForCode = Math.max(scope.limit - prose.length, Math.ceil(scope.limit * 0.6));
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
    if (hits.length > 0)
      return [...hits.map(hitRow), ...(more ? ['… more; raise limit, or narrow with kind or in'] : [])].join('\n');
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

/** Names and paths count most. Gives one more than the limit, if there are more. */
async function searchCode(graph: GraphReader, terms: readonly QueryTerm[], scope: Scope): Promise<GraphNode[]> {
  const { kinds = CODE_KINDS } = scope;
  if (!kinds.some((each) => CODE_KINDS.includes(each))) return [];
  const { postings, scores, weights } = await matchFiles(graph, terms);
  const total = scores.name.map(
    (score, key) => score + (scores.path[key] ?? 0) + BODY_WEIGHT * (scores.body[key] ?? 0),
  );
  const files = bestDocuments(postings, total, Math.max(4 * scope.limit, 50), (path) => isWithin(path, scope.folder));
  const paths = files.map(({ id }) => id);
  const documents = await graph.termDocuments(paths);
  const aside = new Set((await graph.nodes(paths)).filter((file) => file.role).map(({ id }) => id));
  // The whole of `derive_key` is a bonus. Its parts are what a hit must hold.
  const needed = terms.filter(({ isCompound }) => !isCompound);
  const weigh = (some: readonly QueryTerm[]): number =>
    some.reduce((sum, { term }) => sum + (weights.get(term) ?? 0), 0);
  const matches = files.flatMap(({ id: path, key }) => {
    const document = documents.get(path);
    return (document ? matchSections(path, document, weights) : []).flatMap(({ id, name, nameShare, body }) => {
      const byPath = id === path ? (scores.path[key] ?? 0) / 2 : 0;
      const isEnough =
        weigh(needed.filter(({ term }) => body.terms.includes(term))) + 2 * byPath >= LEAST_COVERAGE * weigh(needed);
      return isEnough
        ? {
            id,
            score:
              (scoreOf(name, weights) * nameShare + byPath + BODY_WEIGHT * scoreOf(body, weights)) *
              (aside.has(path) ? ASIDE_WEIGHT : 1),
          }
        : [];
    });
  });
  const ids = matches.sort(byScore).map(({ id }) => id);
  const found: GraphNode[] = [];
  for (let at = 0, step = scope.limit + 1; at < ids.length && found.length <= scope.limit; at += step, step *= 2) {
    found.push(...(await graph.nodes(ids.slice(at, at + step))).filter((node) => kinds.includes(node.kind)));
  }
  return found;
}

async function searchProse(graph: GraphReader, terms: readonly QueryTerm[], scope: Scope): Promise<GraphNode[]> {
  const kinds = TEXT_KINDS.filter((each) => each !== 'File' && (scope.kinds?.includes(each) ?? true));
  const wanted = scope.kinds ? scope.limit + 1 : FEW;
  const found = await Promise.all(
    kinds.map(async (each) => {
      const matches = await matchProse(graph, each, terms, (scope.folder ? 20 : 2) * wanted);
      const nodes = await graph.nodes(matches.filter(({ coverage }) => coverage >= LEAST_COVERAGE).map(({ id }) => id));
      return (await inFolder(graph, nodes, scope.folder)).slice(0, wanted);
    }),
  );
  return found.flat();
}

/** A commit or a pull request is in the folders whose files it changed. */
async function inFolder(graph: GraphReader, nodes: GraphNode[], folder: string | undefined): Promise<GraphNode[]> {
  if (folder === undefined || nodes.length === 0) return nodes;
  const changes = await graph.edges(
    nodes.map(({ id }) => id),
    'out',
    ['TOUCHED', 'TOUCHES'],
  );
  const changers = new Set(changes.filter(({ to }) => isWithin(to, folder)).map(({ from }) => from));
  return nodes.filter((node) => changers.has(node.id) || isWithin(node.path, folder));
}
