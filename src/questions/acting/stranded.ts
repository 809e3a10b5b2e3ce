// The uses that a change leaves behind: of symbols that it removes, and of those whose number of parameters it changes.
import { posix } from 'node:path';
import type { GraphNode } from '../../graph/model.ts';
import { wordTerms } from '../../graph/text/terms.ts';
import { reasonToSkipText } from '../../ingest/code/kinds.ts';
import { languageOf } from '../../languages/registry.ts';
import type { FileChange } from '../../platform/diff.ts';
import { decodeText } from '../../platform/files.ts';
import { tryGitSync } from '../../platform/git.ts';
import { leftBehind, type Site, spells, type UsedSymbol, usedSymbols } from '../agent/left-behind.ts';
import { takesOtherCount } from '../agent/signatures.ts';
import type { Context } from '../question.ts';

export interface Stranded {
  /** One sentence for each symbol. */
  sentences: string[];
  /** The ids of the symbols that are gone. */
  removed: string[];
}

const MOST_FILES = 200;
const MOST_REMOVED = 30;
const MOST_SEARCHED = 60;
/** A call's arguments may run on for so many lines. */
const CALL_LINES = 6;
/** Far deeper brackets crash a parser, and the process with it. */
const DEEPEST = 1000;

export async function strandedBy(
  context: Context,
  root: string,
  from: string,
  files: readonly FileChange[],
): Promise<Stranded> {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const isUpdated = ({ path, line }: Site): boolean =>
    byPath.get(path)?.status === 'added' ||
    !!byPath.get(path)?.hunks.some(({ start, added }) => start <= line + CALL_LINES && line <= start + added.length);
  const stranded: Stranded = { sentences: [], removed: [] };
  const shrunk = files.filter(({ path, status }) => status !== 'added' && languageOf(path));
  for (const { path, status } of shrunk.slice(0, MOST_FILES)) {
    const now = await context.graph.find({ paths: [path] });
    if (now.length === 0 && status !== 'deleted') continue;
    const former = await formerSymbols(root, from, path);
    const before: UsedSymbol[] = (await usedSymbols(context.graph, path)).flatMap((used) => {
      const namesakes = former.filter(({ qualname }) => qualname === used.qualname);
      const { name = '', signature = '' } = namesakes[0] ?? {};
      return namesakes.length === 1 && takesOtherCount(name, signature, used.signature) ? { ...used, signature } : [];
    });
    const gone = former.filter(({ qualname }) => !now.some((node) => node.qualname === qualname));
    stranded.removed.push(...gone.map(({ id }) => id));
    const isOutermost = ({ qualname }: GraphNode): boolean =>
      !gone.some((other) => qualname.startsWith(`${other.qualname}.`));
    for (const symbol of gone.filter(isOutermost).slice(0, MOST_REMOVED)) {
      const owner = former.find(({ qualname }) => symbol.qualname === `${qualname}.${symbol.name}`);
      if (owner?.kind === 'Function' || owner?.kind === 'Test' || symbol.props?.constructs) continue;
      const users = await formerUsers(context, symbol, owner);
      before.unshift({ qualname: symbol.qualname, name: symbol.name, signature: '', users });
    }
    stranded.sentences.push(...(await leftBehind(context, path, before, isUpdated)).map(({ text }) => text));
  }
  return stranded;
}

async function formerSymbols(root: string, commit: string, path: string): Promise<GraphNode[]> {
  const text = decodeText(Buffer.from(tryGitSync(root, ['cat-file', 'blob', `${commit}:${path}`]) ?? ''));
  if (reasonToSkipText(text, text.split('\n').length, true) || depthOf(text) > DEEPEST) return [];
  const nodes = (await languageOf(path)?.loadExtractor())?.extract(path, text).nodes ?? [];
  return nodes.filter(({ kind }) => kind !== 'Route');
}

function depthOf(text: string): number {
  let [depth, deepest] = [0, 0];
  for (const [bracket] of text.matchAll(/[()[\]{}]/g)) {
    depth = Math.max(depth + ('([{'.includes(bracket) ? 1 : -1), 0);
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}

/** The graph has forgotten who used a removed symbol, so these are the symbols that still spell its name, and could mean it. */
async function formerUsers(
  { graph, source }: Context,
  symbol: GraphNode,
  owner: GraphNode | undefined,
): Promise<string[]> {
  const { name, path, kind } = symbol;
  if (kind === 'Test') return [];
  const postings = await graph.postings('File', wordTerms(name).slice(0, 1));
  const holders = [...(postings.lists[0]?.keys ?? [])].map((key) => postings.idOf(key));
  const importers = new Set((await graph.edges([path], 'in', ['IMPORTS'])).map(({ from }) => from));
  for (const { from } of await graph.edges([...importers], 'in', ['IMPORTS'])) importers.add(from);
  const isNear = (other: string): boolean => importers.has(other) || posix.dirname(other) === posix.dirname(path);
  const home = owner?.name ?? posix.parse(path).name;
  const users = new Set<string>();
  const candidates = holders.filter((other) => languageOf(other) === languageOf(path));
  for (const other of candidates.sort((a, b) => Number(isNear(b)) - Number(isNear(a))).slice(0, MOST_SEARCHED)) {
    const text = (await source(other)) ?? '';
    if (other !== path && !(isNear(other) && !owner) && !spells(home).test(text)) continue;
    const nodes = await graph.find({ paths: [other] });
    if (nodes.some((node) => node.name === name && node.kind !== 'File')) continue;
    const use = spells(name, owner ? 'member' : undefined);
    for (const [at, line] of text.split('\n').entries()) {
      if (!use.test(line)) continue;
      const around = nodes.filter((node) => node.line <= at + 1 && at < node.endLine);
      users.add(around.sort((a, b) => b.qualname.length - a.qualname.length)[0]?.id ?? other);
    }
  }
  return [...users];
}
