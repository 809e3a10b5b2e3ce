import { isCodeFile } from '../../graph/architecture.ts';
import type { Tie } from '../../graph/communities.ts';
import { pathInId } from '../../graph/ids.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { addTo, sumOf } from '../../platform/collections.ts';

/** The graph at the level of files. */
export interface CodeMap {
  /** Every file, code or not. */
  paths: string[];
  code: GraphNode[];
  /** The code that the project exists for: no tests, examples, generated code or build tools. */
  product: GraphNode[];
  /** How often one file's code refers to another's. */
  ties: Tie[];
}

const TOOLING =
  /^(\.[^/]+|([^/]+[-_])?(scripts?|tools?|tooling|build|bin|ci|docs?|website|bench(marks?)?|measures|tests?|e2e|release|public)|tests?[-_][^/]+)\/|^[^/]*(\.config|^setup|conftest|noxfile)\.\w+$/;

export async function readCodeMap(graph: GraphReader): Promise<CodeMap> {
  const files = await graph.find({ kinds: ['File'] });
  const code = files.filter(isCodeFile);
  const own = code.filter(({ role }) => role === undefined);
  const core = own.filter(({ path }) => !TOOLING.test(path));
  // A repository may well be a collection of scripts.
  const product = linesOf(core) * 3 >= linesOf(own) ? core : own;
  return { paths: files.map(({ path }) => path), code, product, ties: await readTies(graph, code) };
}

export function linesOf(files: readonly GraphNode[]): number {
  return sumOf(files, (file) => file.endLine);
}

const FILES_A_READ = 500;

/** A few files at a time, so that memory does not grow with the whole graph. */
async function readTies(graph: GraphReader, code: readonly GraphNode[]): Promise<Tie[]> {
  const weights = new Map(code.map(({ path }) => [path, new Map<string, number>()]));
  const definers = new Set<string>();
  const imports: [from: string, to: string][] = [];
  for (let at = 0; at < code.length; at += FILES_A_READ) {
    const files = code.slice(at, at + FILES_A_READ);
    // What tests call says nothing about the design, and they hold most calls. Their imports are enough.
    let ids = files.filter(({ role }) => role !== 'test').map(({ id }) => id);
    for (const { from, to } of await graph.edges(
      files.map(({ id }) => id),
      'out',
      ['IMPORTS'],
    )) {
      imports.push([from, to]);
    }
    while (ids.length > 0) {
      const edges = await graph.edges(ids, 'out', ['DEFINES', 'CALLS', 'USES', 'EXTENDS']);
      ids = [];
      for (const { kind, from, to } of edges) {
        const [source, target] = [pathInId(from), pathInId(to)];
        const row = weights.get(source);
        if (kind !== 'DEFINES') {
          if (row && source !== target && weights.has(target)) addTo(row, target, 1);
        } else if (source === target) {
          ids.push(to);
          if (!to.endsWith('__')) definers.add(source);
        }
      }
    }
  }
  for (const [from, to] of imports) {
    // A file that only passes names on is a door, not a dependency.
    if (from !== to && definers.has(to)) addTo(weights.get(from) as Map<string, number>, to, 1);
  }
  return [...weights].flatMap(([from, row]) => [...row].map(([to, weight]) => ({ from, to, weight })));
}
