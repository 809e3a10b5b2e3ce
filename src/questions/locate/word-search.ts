// Finds nodes that hold most of a few words. Unlike the ranker, it guesses at nothing beyond them.
import { type GraphNode, type NodeKind, SYMBOL_KINDS } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { bestDocuments, byScore } from '../../graph/text/bm25.ts';
import { TEXT_KINDS } from '../../graph/text/document.ts';
import { sumOf } from '../../platform/collections.ts';
import { isWithin } from '../subject.ts';
import { matchFiles } from './file-text.ts';
import { matchProse } from './prose.ts';
import { parseQuery, type QueryTerm } from './query.ts';
import { matchSections, nameScore, scoreOf } from './sections.ts';

export interface Scope {
  kinds?: readonly NodeKind[];
  folder?: string;
  /** A search gives more than this many if there are more, so that the asker can tell. */
  limit: number;
}

export const CODE_KINDS: readonly NodeKind[] = ['File', ...SYMBOL_KINDS];

/** The share of the query that a hit must hold. */
const LEAST_COVERAGE = 0.5;
// Beside a word in a symbol's name, the same word in its lines or in a file's path.
const BODY_WEIGHT = 0.2;
const PATH_WEIGHT = 0.5;
/** Tests, examples and generated code, beside the product's own source. */
const ASIDE_WEIGHT = 0.4;
const FEWEST_FILES = 50;
/** Of each other kind, when no kind is asked for. */
const FEW = 2;
/** `get user` most likely means `getUser`. */
const SPACED_NAME = /^\w+(?: \w+){1,2}$/;

export async function searchCode(graph: GraphReader, text: string, scope: Scope): Promise<GraphNode[]> {
  const { kinds = CODE_KINDS } = scope;
  if (!kinds.some((kind) => CODE_KINDS.includes(kind))) return [];
  const { terms } = parseQuery(SPACED_NAME.test(text) ? text.replaceAll(' ', '_') : text);
  const ids = await matchingCode(graph, terms, scope);
  const found: GraphNode[] = [];
  for (let at = 0, step = scope.limit + 1; at < ids.length && found.length <= scope.limit; at += step, step *= 2) {
    found.push(...(await graph.nodes(ids.slice(at, at + step))).filter((node) => kinds.includes(node.kind)));
  }
  return found;
}

async function matchingCode(graph: GraphReader, terms: readonly QueryTerm[], scope: Scope): Promise<string[]> {
  const { postings, scores, weights } = await matchFiles(graph, terms);
  const inPath = (key: number): number => scores.path[key] ?? 0;
  const totals = scores.name.map((score, key) => score + inPath(key) + BODY_WEIGHT * (scores.body[key] ?? 0));
  const most = Math.max(4 * scope.limit, FEWEST_FILES);
  const files = bestDocuments(postings, totals, most, (path) => isWithin(path, scope.folder));
  const paths = files.map(({ id }) => id);
  const documents = await graph.termDocuments(paths);
  const aside = new Set((await graph.nodes(paths)).filter(({ role }) => role).map(({ id }) => id));
  // The whole of `derive_key` is a bonus. Its parts are what a hit must hold.
  const needed = new Map(
    terms.filter(({ isCompound }) => !isCompound).map(({ term }) => [term, weights.get(term) ?? 0]),
  );
  const enough = LEAST_COVERAGE * sumOf(needed.values(), (weight) => weight);
  const matches = files.flatMap(({ id: path, key }) => {
    const document = documents.get(path);
    return (document ? matchSections(path, document, weights) : []).flatMap((section) => {
      const { id, body } = section;
      const byPath = id === path ? inPath(key) : 0;
      if (sumOf(body.terms, (term) => needed.get(term) ?? 0) + byPath < enough) return [];
      const score = nameScore(section, weights) + PATH_WEIGHT * byPath + BODY_WEIGHT * scoreOf(body, weights);
      return { id, score: aside.has(path) ? score * ASIDE_WEIGHT : score };
    });
  });
  return matches.sort(byScore).map(({ id }) => id);
}

export async function searchProse(graph: GraphReader, text: string, scope: Scope): Promise<GraphNode[]> {
  const { terms } = parseQuery(text);
  const kinds = TEXT_KINDS.filter((kind) => kind !== 'File' && (scope.kinds?.includes(kind) ?? true));
  const wanted = scope.kinds ? scope.limit + 1 : FEW;
  const found = await Promise.all(
    kinds.map(async (kind) => {
      const matches = await matchProse(graph, kind, terms, (scope.folder ? 20 : 2) * wanted);
      const nodes = await graph.nodes(matches.filter(({ coverage }) => coverage >= LEAST_COVERAGE).map(({ id }) => id));
      return (await inFolder(graph, nodes, scope.folder)).slice(0, wanted);
    }),
  );
  return found.flat();
}

/** A commit or a pull request is in the folders whose files it changed. */
async function inFolder(graph: GraphReader, nodes: GraphNode[], folder: string | undefined): Promise<GraphNode[]> {
  if (folder === undefined || nodes.length === 0) return nodes;
  const ids = nodes.map(({ id }) => id);
  const changes = await graph.edges(ids, 'out', ['TOUCHED']);
  const changers = new Set(changes.filter(({ to }) => isWithin(to, folder)).map(({ from }) => from));
  return nodes.filter((node) => changers.has(node.id) || isWithin(node.path, folder));
}
