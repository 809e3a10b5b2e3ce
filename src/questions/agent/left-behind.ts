// The call sites that an edit strands. The graph forgets a removed symbol's callers, so they are noted beforehand.
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { oneLine, plural, some } from '../format.ts';
import type { Context } from '../question.ts';
import type { Note } from './note.ts';
import { acceptsOldCalls } from './signatures.ts';

type Reader = Pick<Context, 'graph' | 'source'>;

/** A symbol as it stood before an edit, if anything used it. */
export interface UsedSymbol {
  qualname: string;
  /** The name that a use spells: for a constructor, its class's. */
  name: string;
  signature: string;
  /** Ids of the symbols and files that used it. */
  users: string[];
}

const MOST_SYMBOLS = 4;
const MOST_SITES = 6;
/** Beyond this many users, a note says "at least". */
const MOST_USERS = 200;

const symbolsIn = async (graph: GraphReader, path: string): Promise<GraphNode[]> =>
  (await graph.find({ paths: [path] })).filter(({ kind }) => kind !== 'File' && kind !== 'Test' && kind !== 'Route');

/** A call of a constructor is an edge to its class. */
function calledAs(node: GraphNode, symbols: readonly GraphNode[]): GraphNode {
  const owner = node.props?.constructs ? node.qualname.slice(0, -node.name.length - 1) : undefined;
  return (owner && symbols.find(({ qualname }) => qualname === owner)) || node;
}

export async function usedSymbols(graph: GraphReader, path: string): Promise<UsedSymbol[]> {
  const symbols = await symbolsIn(graph, path);
  const uses = new Map<string, GraphEdge[]>(symbols.map(({ id }) => [id, []]));
  for (const edge of await graph.edges([...uses.keys()], 'in', ['CALLS', 'USES', 'EXTENDS']))
    uses.get(edge.to)?.push(edge);
  return symbols.flatMap((node) => {
    const target = calledAs(node, symbols);
    const edges = (uses.get(target.id) ?? []).filter(({ kind }) => target === node || kind === 'CALLS');
    const users = [...new Set(edges.map(({ from }) => from))].slice(0, MOST_USERS);
    const signature = node.kind === 'Function' ? (node.signature ?? '') : '';
    return users.length > 0 ? { qualname: node.qualname, name: target.name, signature, users } : [];
  });
}

export interface Site {
  path: string;
  line: number;
  text: string;
}

/** Gives the lines of a file, read once. */
function lineReader({ source }: Reader): (path: string) => Promise<string[]> {
  const files = new Map<string, string[]>();
  return async (path) => {
    if (!files.has(path)) files.set(path, (await source(path))?.split('\n') ?? []);
    return files.get(path) ?? [];
  };
}

/** Source comes before tests. */
async function inOrder(graph: GraphReader, ids: readonly string[]): Promise<GraphNode[]> {
  return (await graph.nodes(ids)).sort((a, b) => Number(a.role !== undefined) - Number(b.role !== undefined));
}

/** Finds a name as a whole word. */
export const spells = (name: string): RegExp => new RegExp(`(?<![\\w$])${name.replace(/\W/g, '\\$&')}(?![\\w$])`);

/** Where the old users still spell the name, unless it now leads them to another definition, as after a move. */
async function usesOfRemoved(reader: Reader, { name, users }: UsedSymbol): Promise<Site[]> {
  const { graph } = reader;
  const namesakes = (await graph.find({ names: [name] })).map(({ id }) => id);
  const served = new Set((await graph.edges(namesakes, 'in', ['CALLS', 'USES', 'EXTENDS'])).map(({ from }) => from));
  const spelled = spells(name);
  const linesOf = lineReader(reader);
  const sites = new Map<string, Site>();
  for (const { id, path, line: first, endLine } of await inOrder(graph, users)) {
    if (served.has(id)) continue;
    (await linesOf(path)).slice(first - 1, endLine).forEach((text, at) => {
      if (spelled.test(text) && !/^\s*(?:#|\/\/|\*)/.test(text))
        sites.set(`${path}:${first + at}`, { path, line: first + at, text });
    });
  }
  return [...sites.values()];
}

async function callsOf(reader: Reader, targets: readonly GraphNode[], { users }: UsedSymbol): Promise<Site[]> {
  const calls = await reader.graph.edges(
    targets.map(({ id }) => id),
    'in',
    ['CALLS'],
  );
  const linesOf = lineReader(reader);
  const sites: Site[] = [];
  for (const { id, path } of await inOrder(reader.graph, users)) {
    for (const line of calls.filter(({ from }) => from === id).flatMap((call) => call.lines ?? [])) {
      sites.push({ path, line, text: (await linesOf(path))[line - 1] ?? '' });
    }
  }
  return sites;
}

function listed(sites: readonly Site[], symbol: UsedSymbol, noun: string): string {
  const places = some(
    sites.map(({ path, line }) => `${path}:${line}`),
    MOST_SITES,
  );
  return `${symbol.users.length < MOST_USERS ? '' : 'at least '}${plural(sites.length, noun)}: ${places}`;
}

/** `isWritten` tells the calls that the edit itself wrote. Those are up to date, as far as anyone can tell. */
export async function leftBehind(
  reader: Reader,
  path: string,
  before: readonly UsedSymbol[],
  isWritten: (site: Site) => boolean,
): Promise<Note[]> {
  const symbols = await symbolsIn(reader.graph, path);
  const notes: Note[] = [];
  for (const symbol of before) {
    if (notes.length === MOST_SYMBOLS) break;
    const { qualname, signature } = symbol;
    const now = symbols.filter((node) => node.qualname === qualname);
    if (now.length === 0) {
      const isGoneWithOwner = notes.some(({ key }) => `removed ${path} ${qualname}`.startsWith(`${key}.`));
      const sites = isGoneWithOwner ? [] : await usesOfRemoved(reader, symbol);
      const text = `${qualname} is no longer defined in ${path}, and has ${listed(sites, symbol, 'remaining use')}.`;
      if (sites.length > 0) notes.push({ key: `removed ${path} ${qualname}`, text });
    } else if (signature && !now.some((node) => acceptsOldCalls(node.name, signature, node.signature ?? signature))) {
      const calls = await callsOf(
        reader,
        now.map((node) => calledAs(node, symbols)),
        symbol,
      );
      const sites = calls.filter((site) => !isWritten(site));
      const after = oneLine(now[0]?.signature ?? '', 160);
      const text = `${qualname} is now \`${after}\`, and has ${listed(sites, symbol, 'other call')}.`;
      if (sites.length > 0) notes.push({ key: `changed ${path} ${qualname} ${after}`, text });
    }
  }
  return notes;
}
