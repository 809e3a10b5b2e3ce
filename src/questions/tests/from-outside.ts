// Tests that run the product as a whole, in a process or a browser, so that no path leads from them to its code.
import { SPAWNS } from '../../graph/coverage.ts';
import { familyOf, isRunnable } from '../../graph/layout.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { derived } from '../../graph/remembering.ts';
import { wordTerms } from '../../graph/text/terms.ts';
import { Links } from './links.ts';
import type { Sources } from './sources.ts';
import { wholeReach } from './static-reach.ts';

interface Sign {
  pattern: RegExp;
  /** Every match has one of these, so the text index can say which files are worth reading. */
  words: string[];
}

const STARTS_A_PROCESS: Sign = {
  pattern: SPAWNS,
  words: ['executable', 'subprocess', 'exec', 'execa', 'fork', 'spawn', 'command', 'builder'],
};
const DRIVES_A_BROWSER: Sign = {
  pattern: /\b(?:from|import|require\()\s*['"]?[\w@./]*\b(?:playwright|puppeteer|selenium)\b|\bcy\.visit\(/,
  words: ['playwright', 'puppeteer', 'selenium', 'cy'],
};

async function testFilesWith(
  { pattern, words }: Sign,
  graph: GraphReader,
  sources: Sources,
  family: string,
): Promise<GraphNode[]> {
  const postings = await graph.postings(
    'File',
    words.flatMap((word) => wordTerms(word)),
  );
  const paths = new Set(postings.lists.flatMap(({ keys }) => [...keys].map((key) => postings.idOf(key))));
  const found: GraphNode[] = [];
  for (const file of await graph.nodes([...paths].filter((path) => familyOf(path) === family).sort())) {
    if (file.role === 'test' && pattern.test(await sources.text(file))) found.push(file);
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
    for (const file of await testFilesWith(STARTS_A_PROCESS, graph, sources, family))
      seeds.push(...(await spawnersIn(file, graph, sources)));
    const reach = await wholeReach(new Links(graph, sources, new Set()), seeds);
    return [...reach.values()].map(({ node }) => node).filter(({ kind }) => kind === 'Test');
  });
}

export async function hasBrowserTests(graph: GraphReader, sources: Sources, family: string): Promise<boolean> {
  return (await testFilesWith(DRIVES_A_BROWSER, graph, sources, family)).length > 0;
}
