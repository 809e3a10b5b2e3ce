// Tests that run the product as a whole, in a process or a browser, so that no path leads from them to its code.
import { SPAWNS } from '../../graph/coverage.ts';
import { familyOf, isRunnable } from '../../graph/layout.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { derived } from '../../graph/remembering.ts';
import { Links } from './links.ts';
import type { Sources } from './sources.ts';
import { wholeReach } from './static-reach.ts';

const DRIVES_A_BROWSER =
  /\b(?:from|import|require\()\s*['"]?[\w@./]*\b(?:playwright|puppeteer|selenium)\b|\bcy\.visit\(/;

async function testFilesWith(
  pattern: RegExp,
  graph: GraphReader,
  sources: Sources,
  family: string,
): Promise<GraphNode[]> {
  const found: GraphNode[] = [];
  for (const file of await graph.find({ kinds: ['File'] })) {
    if (file.role !== 'test' || familyOf(file.path) !== family) continue;
    if (pattern.test(await sources.text(file))) found.push(file);
  }
  return found;
}

/** The innermost function around each line that starts a process, or else the file. */
async function spawnersIn(file: GraphNode, graph: GraphReader, sources: Sources): Promise<GraphNode[]> {
  const functions = (await graph.find({ paths: [file.path] })).filter(isRunnable).sort((a, b) => b.line - a.line);
  return (await sources.lines(file.path)).flatMap((text, at) =>
    SPAWNS.test(text) ? (functions.find(({ line, endLine }) => line <= at + 1 && at < endLine) ?? file) : [],
  );
}

/** The tests of one family of languages that start a process, themselves or through a helper. */
export function spawningTests(graph: GraphReader, sources: Sources, family: string): Promise<GraphNode[]> {
  return derived(graph, `spawning tests ${family}`, async () => {
    const seeds: GraphNode[] = [];
    for (const file of await testFilesWith(SPAWNS, graph, sources, family))
      seeds.push(...(await spawnersIn(file, graph, sources)));
    const reach = await wholeReach(new Links(graph, sources, new Set()), seeds);
    return [...reach.values()].map(({ node }) => node).filter(({ kind }) => kind === 'Test');
  });
}

export async function hasBrowserTests(graph: GraphReader, sources: Sources, family: string): Promise<boolean> {
  return (await testFilesWith(DRIVES_A_BROWSER, graph, sources, family)).length > 0;
}
