// The rows of `callers`, `callees` and `impact`: a node, and the step that ties it to the subject.
import { pathParts, type Reached } from '../../graph/dependents.ts';
import { countSites, unresolvedCalls } from '../../graph/guesses.ts';
import { pathInId, unresolvedName } from '../../graph/ids.ts';
import type { Confidence, EdgeKind, GraphNode } from '../../graph/model.ts';
import { type Brief, brief, leftOut, place, plural, some, title, withNotes } from '../format.ts';
import type { Context } from '../question.ts';
import { byImportance, isWithin } from '../subject.ts';

export interface Link extends Brief {
  hops: number;
  edge?: EdgeKind;
  /** `guess` when any step on the way is one. */
  confidence?: Confidence;
  /** Where the calls are, in the caller's file. */
  lines: number[];
  /** The name of the next node towards the subject, unless that is the subject. */
  next?: string;
  /** The base method, override or class through which the call goes. */
  via?: string;
}

/** The first rows of a list, and how long the whole list is. */
export interface Links {
  shown: Link[];
  total: number;
}

const CALLS_FIRST: Partial<Record<EdgeKind, number>> = { CALLS: -1 };

function byRelevance(a: Reached, b: Reached): number {
  const weight = ({ node, edge }: Reached): number =>
    (node.role || node.kind === 'Test' ? 2 : 0) + (CALLS_FIRST[edge?.kind ?? 'USES'] ?? 0);
  return a.hops - b.hops || weight(a) - weight(b) || byImportance(a.node, b.node);
}

/** Picks the rows that matter most, and records them as evidence. */
export function pickLinks(context: Context, subject: Brief, reached: readonly Reached[], limit: number): Links {
  const picked = reached.toSorted(byRelevance).slice(0, limit);
  context.evidence.add(...pathParts(picked));
  // Node 20 is many times slower at adding to a spread object, and this is in every answer.
  const shown = picked.map(({ node, hops, edge, next, via, guessed }) =>
    Object.assign(brief(node), {
      hops,
      edge: edge?.kind,
      confidence: guessed ? 'guess' : edge?.confidence,
      lines: edge?.lines ?? [],
      next: next && next.node.id !== subject.id ? title(next.node) : undefined,
      via: via && title(via.node),
    }),
  );
  return { shown, total: reached.length };
}

/** A share of `limit` for one of several namesakes. */
export function share(limit: number, sharers: number): number {
  return Math.min(limit, Math.max(5, Math.ceil(limit / sharers)));
}

const VERBS: Partial<Record<EdgeKind, string>> = {
  USES: 'uses',
  EXTENDS: 'extends',
  IMPORTS: 'imports',
  HANDLES: 'routes to',
  REQUESTS: 'requests',
  DEFINES: 'holds',
  OVERRIDES: 'overrides',
};

/** A dependent, placed at the lines where it depends. */
export function dependentRow(link: Link): string {
  const lines = link.lines.slice(1, 4).map((line) => `,${line}`);
  const where = place(link, link.lines[0]) + lines.join('') + (link.lines.length > 4 ? ',…' : '');
  const verb = link.edge && VERBS[link.edge];
  const step = link.next ? `${verb ?? 'calls'} ${link.next}` : verb && `${verb} it`;
  return withNotes(link.kind === 'File' ? where : `${where} ${title(link)}`, step, link.via && `via ${link.via}`);
}

/** Rows under a heading for each distance past the first. */
export function byDistance({ shown, total }: Links, toRow: (link: Link) => string[]): string[] {
  const rows = shown.flatMap((link, index) => {
    const isFirst = link.hops > 1 && link.hops !== shown[index - 1]?.hops;
    return isFirst ? [`${link.hops} hops:`, ...toRow(link)] : toRow(link);
  });
  return [...rows, ...leftOut(total - shown.length)];
}

export function guessedRows({ shown, total }: Links, toRow: (link: Link) => string): string[] {
  if (total === 0) return [];
  return [
    'Guessed by name, as the known types do not settle it:',
    ...shown.map(toRow),
    ...leftOut(total - shown.length),
  ];
}

/** Calls that may reach the subject unseen: they have its name, and too many methods share it for a guess. */
export interface Unresolved {
  count: number;
  names: string[];
  /** The first few, as `path:line`. */
  places: string[];
}

export async function unresolvedBeside(
  { graph }: Context,
  seeds: readonly GraphNode[],
  reached: readonly Reached[],
  folder: string | undefined,
): Promise<Unresolved> {
  const listed = new Set(reached.filter(({ hops }) => hops === 1).map(({ node }) => node.id));
  const calls = (await unresolvedCalls(graph, seeds)).filter(
    ({ from }) => !listed.has(from) && isWithin(pathInId(from), folder),
  );
  return {
    count: countSites(calls),
    names: [...new Set(calls.map(({ to }) => unresolvedName(to)))],
    places: calls.slice(0, 3).map(({ from, lines }) => `${pathInId(from)}:${lines?.[0] ?? 1}`),
  };
}

export function unresolvedRows({ count, names, places }: Unresolved): string[] {
  if (count === 0) return [];
  const calls = `${plural(count, 'more call')} named ${some(names, 3)} ${count === 1 ? 'has' : 'have'}`;
  return [`This is a minimum: ${calls} an unknown receiver, as at ${places.join(', ')}`];
}
