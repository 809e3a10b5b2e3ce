// Finds what cited code has become after a rename or a move, committed or not, by what the citation kept of it.
import { posix } from 'node:path';
import { pathInId } from '../../graph/ids.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { Citation } from '../../graph/notes.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { addTo, largestFirst } from '../../platform/collections.ts';
import { summaryOf } from '../history/past.ts';
import { likeness, type Reading } from './likeness.ts';

const MOST_NAMESAKES = 200;
const MOST_COMPARED = 20;
/** Under its old name, code is recognised by less of its text. */
const SAME_NAME_BONUS = 0.25;
const LEAST_LIKENESS = 0.55;
/** Several names together identify a file however much its text has changed. One name, such as `main`, does not. */
const TELLING_NAMES = 3;

export const isFolder = (id: string): boolean => id.endsWith('/');

/** A symbol's own name, without its file, its owners, or the suffix that tells overloads apart. */
export function nameInId(id: string): string {
  const qualname = id.slice(pathInId(id).length + 2).replace(/(?<!^|\.)#.*/, '');
  return qualname.slice(qualname.lastIndexOf('.') + 1);
}

/** The present id of what a citation has lost. Git's word on a rename holds however much the text has changed. */
export async function heirOf(reading: Reading, citation: Citation): Promise<string | undefined> {
  const path = pathInId(citation.id);
  const [, renamed] = (await summaryOf(reading.graph)).renamed.find(([former]) => former === path) ?? [];
  const home = renamed ?? (await movedFile(reading.graph, citation)) ?? path;
  const moved = (id: string): string => (pathInId(id) === path ? home + id.slice(path.length) : id);
  const [node] = await reading.graph.nodes([moved(citation.id)]);
  if (node) return node.id;
  return (await lookalikes(reading, { ...citation, id: moved(citation.id), unlike: citation.unlike?.map(moved) }))[0];
}

/** Where a symbol's file has gone, if it has, and had names enough to tell. */
async function movedFile(graph: GraphReader, { id, defines = [], unlike = [] }: Citation): Promise<string | undefined> {
  const path = pathInId(id);
  if (id === path || defines.length < TELLING_NAMES || (await graph.nodes([path])).length > 0) return undefined;
  return (await filesDefining(graph, defines)).find((file) => !unlike.some((twin) => pathInId(twin) === file));
}

/** The ids of everything else that could be taken for the cited code, likeliest first. */
export async function lookalikes(reading: Reading, citation: Citation): Promise<string[]> {
  const { id, unlike = [] } = citation;
  const find = isFolder(id) ? foldersLike : id.includes('::') ? symbolsLike : filesLike;
  return (await find(reading, citation)).filter((found) => found !== id && !unlike.includes(found));
}

/** The keys that were met for more than half of `wanted`. */
function heldByMost(met: readonly string[], wanted: number): string[] {
  const counts = new Map<string, number>();
  for (const key of met) addTo(counts, key, 1);
  return largestFirst(counts).flatMap(([key, count]) => (2 * count > wanted ? [key] : []));
}

async function foldersLike({ graph }: Reading, { defines = [] }: Citation): Promise<string[]> {
  const files = await graph.find({ kinds: ['File'], names: defines.map((path) => posix.basename(path)) });
  const folders = files.flatMap(({ path }) =>
    defines.filter((inner) => path.endsWith(`/${inner}`)).map((inner) => path.slice(0, -inner.length)),
  );
  return heldByMost(folders, defines.length);
}

async function filesDefining(graph: GraphReader, names: readonly string[] = []): Promise<string[]> {
  const found = names.length > 0 ? await graph.find({ names }) : [];
  const outermost = new Map(
    found.filter(({ name, qualname }) => name === qualname).map((node) => [node.id, node.path]),
  );
  return heldByMost([...outermost.values()], names.length);
}

async function filesLike(reading: Reading, citation: Citation): Promise<string[]> {
  const { graph } = reading;
  const { id, defines = [] } = citation;
  const [name, folder] = [posix.basename(id), posix.dirname(id)];
  const defining = (await filesDefining(graph, defines)).slice(0, MOST_COMPARED);
  // A file that defines nothing is looked for under its name, and in its folder.
  const near =
    defines.length > 0 ? [] : await graph.find({ kinds: ['File'], under: folder === '.' ? undefined : folder });
  const candidates = [
    ...(await graph.nodes(defining)),
    ...(await graph.find({ kinds: ['File'], names: [name], limit: MOST_COMPARED })),
    ...near
      .filter(({ path }) => posix.dirname(path) === folder && posix.extname(path) === posix.extname(id))
      .slice(0, MOST_NAMESAKES),
  ];
  const byNames = (node: GraphNode): number => (defining.includes(node.id) ? namesBonus(defines) : 0);
  return ranked(reading, citation, candidates, (node) => byNames(node) + (node.name === name ? SAME_NAME_BONUS : 0));
}

const namesBonus = (defines: readonly string[]): number =>
  defines.length >= TELLING_NAMES ? LEAST_LIKENESS : SAME_NAME_BONUS;

async function symbolsLike(reading: Reading, citation: Citation): Promise<string[]> {
  const { graph } = reading;
  const { id, kind, defines = [] } = citation;
  const path = pathInId(id);
  const localId = id.slice(path.length + 2);
  const name = nameInId(id);
  const kinds = kind && [kind];
  const homes = [path, ...(await filesDefining(graph, defines)).slice(0, MOST_COMPARED)];
  const candidates = [
    ...(await graph.find({ kinds, names: [name], limit: MOST_NAMESAKES })),
    ...(await graph.find({ kinds, paths: homes })),
  ];
  const movedWithFile = (node: GraphNode): boolean =>
    homes.includes(node.path) && node.id === `${node.path}::${localId}`;
  const bonus = (node: GraphNode): number =>
    movedWithFile(node) ? namesBonus(defines) : node.name === name ? SAME_NAME_BONUS : 0;
  return ranked(reading, citation, candidates, bonus);
}

async function ranked(
  reading: Reading,
  { sketch = [] }: Citation,
  candidates: readonly GraphNode[],
  bonus: (node: GraphNode) => number,
): Promise<string[]> {
  const scores = new Map<string, number>();
  // Of two that hold the same lines, one is within the other, and the inner one is meant.
  for (const node of candidates.toSorted((a, b) => a.endLine - a.line - (b.endLine - b.line))) {
    if (!scores.has(node.id)) scores.set(node.id, (await likeness(reading, sketch, node)) + bonus(node));
  }
  return largestFirst(scores).flatMap(([id, score]) => (score >= LEAST_LIKENESS ? [id] : []));
}
