// The uses that a change leaves behind: of symbols that it removes, and of those whose number of parameters it changes.

import { pathInId } from '../../graph/ids.ts';
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { wordTerms } from '../../graph/text/terms.ts';
import type { FormerCode } from '../../ingest/code/former.ts';
import { blobsAt, readBlobs } from '../../ingest/git/libraries.ts';
import { languageOf } from '../../languages/registry.ts';
import { groupBy } from '../../platform/collections.ts';
import type { FileChange, Hunk } from '../../platform/diff.ts';
import { leftBehind, type Site, spells, usedSymbols } from '../agent/left-behind.ts';
import { takesOtherCount } from '../agent/signatures.ts';
import { plural, some } from '../format.ts';
import type { Context } from '../question.ts';

export interface Stranded {
  /** One sentence for each symbol. */
  sentences: string[];
  /** The ids of the symbols that are gone. */
  removed: string[];
}

type Changes = ReadonlyMap<string, FileChange>;

/** Of the files that hold a removed symbol's name, so many are resolved as they were. */
const MOST_RESOLVED = 400;
const MOST_SITES = 6;
/** A call's arguments may run on for so many lines. */
const CALL_LINES = 6;
const USES = ['CALLS', 'USES', 'EXTENDS'] as const;
/** An import, or a line of a long one. */
const IMPORT = /\b(?:import|use|using|require|include)\b|^\s*(?:type )?[\w$]+,?\s*$/;

export async function strandedBy(
  context: Context,
  root: string,
  from: string,
  files: readonly FileChange[],
): Promise<Stranded> {
  const changes: Changes = new Map(files.filter(({ path }) => languageOf(path)).map((file) => [file.path, file]));
  const former = changes.size > 0 && (await context.formerCode?.(await textsAt(root, from, [...changes.keys()])));
  if (!former) return { sentences: [], removed: [] };
  const gone: GraphNode[] = [];
  const sentences: string[] = [];
  for (const { path, status } of changes.values()) {
    const now = await context.graph.find({ paths: [path] });
    // A file that is not in the graph, as an excluded one, has lost nothing.
    if (now.length === 0 && status !== 'deleted') continue;
    const names = new Set(now.map(({ qualname }) => qualname));
    gone.push(...former.symbolsOf(path).filter(({ kind, qualname }) => kind !== 'Test' && !names.has(qualname)));
    sentences.push(...(await staleCalls(context, path, former, changes)));
  }
  return {
    sentences: [...(await remainingUses(context.graph, gone, former, changes)), ...sentences],
    removed: gone.map(({ id }) => id),
  };
}

async function textsAt(
  root: string,
  commit: string,
  paths: readonly string[],
): Promise<Map<string, string | undefined>> {
  const blobs = await blobsAt(root, commit);
  const texts = await readBlobs(
    root,
    paths.flatMap((path) => blobs.get(path) ?? []),
    commit,
  );
  return new Map(paths.map((path) => [path, texts.get(blobs.get(path) ?? '')?.replace(/^\ufeff/, '')]));
}

async function staleCalls(context: Context, path: string, former: FormerCode, changes: Changes): Promise<string[]> {
  const byName = groupBy(former.symbolsOf(path), ({ qualname }) => qualname);
  const before = (await usedSymbols(context.graph, path)).flatMap((used) => {
    const [was, overload] = byName.get(used.qualname) ?? [];
    const signature = was?.signature ?? '';
    return was && !overload && takesOtherCount(was.name, signature, used.signature) ? { ...used, signature } : [];
  });
  const isWritten = ({ path: user, line }: Site): boolean =>
    changes.get(user)?.status === 'added' ||
    !!changes.get(user)?.hunks.some(({ start, added }) => start <= line + CALL_LINES && line < start + added.length);
  return before.length > 0 ? (await leftBehind(context, path, before, isWritten)).map(({ text }) => text) : [];
}

/** Where a line that the change left alone stands now. */
function lineNow(line: number, hunks: readonly Hunk[]): number | undefined {
  let shift = 0;
  for (const { start, added, removed } of hunks) {
    if (line + shift < start) break;
    if (line + shift < start + removed.length) return undefined;
    shift += added.length - removed.length;
  }
  return line + shift;
}

/** The lines that led to a removed symbol, were not touched, and now lead to nothing of that name. */
async function remainingUses(
  graph: GraphReader,
  gone: readonly GraphNode[],
  former: FormerCode,
  changes: Changes,
): Promise<string[]> {
  const byId = new Map(gone.map((symbol) => [symbol.id, symbol]));
  const sites = new Map<GraphNode, string[]>();
  for (const path of await holdersOf(graph, gone)) {
    const { status, hunks = [] } = changes.get(path) ?? {};
    const edges = status === 'added' ? [] : former.edgesOf(path).filter(({ to }) => byId.has(to));
    for (const [id, uses] of groupBy(edges, ({ to }) => to)) {
      const symbol = byId.get(id) as GraphNode;
      const spelled = spells(symbol.name);
      // The name has been given another meaning here.
      const rebinds = (text: string): boolean => spelled.test(text) && (path === symbol.path || IMPORT.test(text));
      if (hunks.some(({ added }) => added.some(rebinds))) continue;
      const served = await linesUsing(graph, path, symbol.name);
      const lines = linesOf(uses)
        .flatMap((line) => lineNow(line, hunks) ?? [])
        .filter((line) => !served.includes(line));
      if (lines.length > 0)
        sites.set(symbol, [...(sites.get(symbol) ?? []), ...lines.map((line) => `${path}:${line}`)]);
    }
  }
  return [...sites].map(
    ([{ qualname, path }, places]) =>
      `${qualname} is no longer defined in ${path}, and has ${plural(places.length, 'remaining use')}: ${some(places, MOST_SITES)}.`,
  );
}

const linesOf = (edges: readonly GraphEdge[]): number[] =>
  [...new Set(edges.flatMap(({ lines = [] }) => lines))].sort((a, b) => a - b);

/** The files that hold the symbols' names, those of the rarest names first. */
async function holdersOf(graph: GraphReader, symbols: readonly GraphNode[]): Promise<string[]> {
  const terms = new Set(symbols.flatMap(({ name }) => wordTerms(name).slice(0, 1)));
  const { lists, idOf } = await graph.postings('File', [...terms]);
  const keys = new Set(lists.sort((a, b) => a.keys.length - b.keys.length).flatMap((list) => [...list.keys]));
  return [...keys].slice(0, MOST_RESOLVED).map(idOf).sort();
}

async function linesUsing(graph: GraphReader, path: string, name: string): Promise<number[]> {
  const namesakes = (await graph.find({ names: [name] })).map(({ id }) => id);
  const edges = await graph.edges(namesakes, 'in', USES);
  return linesOf(edges.filter(({ from }) => pathInId(from) === path));
}
