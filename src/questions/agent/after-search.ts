import { countSites, unresolvedCalls } from '../../graph/guesses.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { place, plural, some, title } from '../format.ts';
import { byImportance } from '../subject.ts';
import type { Note } from './note.ts';

/** With more definitions than this, the search says too little about which one is meant. */
const MOST_DEFINITIONS = 2;
const MOST_CALLERS = 4;

const DECLARING = /^(?:(?:export|async|pub|def|class|function|func|fn|const|let|interface|type|struct|enum|new)\s+)+/;

/** The names that a pattern looks for, as in `def sign`, `\.sign\(` or `sign|unsign`. None for any other text. */
export function namesIn(pattern: string): string[] {
  const names = pattern
    .slice(0, 200)
    .split(/\\?\|/)
    .map((part) =>
      part
        .replace(/\\[b<>]|^\^|\$$/g, '')
        .replace(/\\s[*+]?/g, ' ')
        .replaceAll('\\', '')
        .trim()
        .replace(DECLARING, '')
        .replace(/^(?:self|this)?\.|\s*(?:\(\)?|[=:])$/g, ''),
    );
  return [...new Set(names.filter((name) => /^(?:\w+\.)?[A-Za-z_$][\w$]{2,}$/.test(name)))];
}

async function definitionsOf(graph: GraphReader, name: string): Promise<GraphNode[]> {
  const named = await graph.find({
    names: name.split('.').slice(-1),
    kinds: ['Function', 'Class', 'Type', 'Variable'],
  });
  const found = named.filter(({ qualname }) => `.${qualname}`.endsWith(`.${name}`));
  const source = found.filter(({ role }) => role === undefined);
  const meant = source.length > 0 ? source : found;
  return meant.length > MOST_DEFINITIONS ? [] : meant.sort(byImportance);
}

async function describe(graph: GraphReader, node: GraphNode, output: string): Promise<Note | undefined> {
  const calls = new Map((await graph.edges([node.id], 'in', ['CALLS'])).map((call) => [call.from, call]));
  const callers = (await graph.nodes([...calls.keys()])).sort(byImportance);
  const key = `symbol ${node.id}`;
  const defined = `${title(node)} is defined at ${place(node)}-${node.endLine}`;
  // A search shows lines but not the functions that they are in, so callers always add something.
  if (callers.length === 0) return output === '' || !isShown(node, output) ? { key, text: `${defined}.` } : undefined;
  const rows = callers.map((caller) => {
    const at = place(caller, calls.get(caller.id)?.lines?.[0]);
    return caller.kind === 'Function' || caller.kind === 'Class' ? `${title(caller)} (${at})` : at;
  });
  const unknown = countSites(await unresolvedCalls(graph, [node]));
  const doubt = unknown > 0 ? `; ${plural(unknown, 'more call')} of that name may reach it` : '';
  return { key, text: `${defined}; called by ${some(rows, MOST_CALLERS)}${doubt}.` };
}

const isShown = (node: GraphNode, output: string): boolean =>
  output.includes(node.path) || output.includes((node.signature ?? node.name).slice(0, 30));

/** A line or two on the symbol that a text search looked for, where `output` is what the search printed. */
export async function afterSearch(graph: GraphReader, pattern: string, output: string): Promise<Note[]> {
  const found = await Promise.all(namesIn(pattern).map((name) => definitionsOf(graph, name)));
  const notes = await Promise.all(
    found
      .flat()
      .slice(0, MOST_DEFINITIONS)
      .map((node) => describe(graph, node, output)),
  );
  return notes.filter((note) => note !== undefined);
}
