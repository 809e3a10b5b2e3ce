import * as z from 'zod/mini';
import { isCodeFile } from '../../graph/architecture.ts';
import { pathInId } from '../../graph/ids.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { bestDocuments } from '../../graph/text/bm25.ts';
import { splitWord, words } from '../../graph/text/terms.ts';
import { addTo, largestFirst } from '../../platform/collections.ts';
import { closest } from '../../platform/spelling.ts';
import { limit, text, within } from '../fields.ts';
import { type Brief, brief, leftOut, oneLine, plural, row, some, withNotes } from '../format.ts';
import { matchFiles } from '../locate/file-text.ts';
import { parseQuery } from '../locate/query.ts';
import { type Context, defineQuestion } from '../question.ts';
import { isWithin } from '../subject.ts';
import { type Group, groupsIn, ownerText, size, withOwners } from './groups.ts';

const MOST_ENTRANCES = 6;
const MOST_BY_TEXT = 6;
/** Of a large feature, only the largest files are searched for ways in. */
const MOST_FILES_READ = 25;

interface Detail extends Group {
  /** Largest first. */
  members: (Brief & { helper: boolean })[];
  memberCount: number;
  /** What the rest of the code calls most. */
  entrances: (Brief & { callers: number })[];
  tests: string[];
}

export interface Features {
  /** The one that was asked for. */
  feature?: Detail;
  /** All of them when none was asked for, and else the others that match. */
  features: Group[];
  total: number;
  /** When no feature matches: the files whose text does. */
  byText: Brief[];
}

export const feature = defineQuestion({
  name: 'feature',
  summary: "A feature's files, ways in, tests, docs and owners; with no name, the list of features",
  example: 'streaming',
  subject: 'query',
  needs: ['history', 'architecture'],
  input: z.object({ query: z.optional(text("A feature's name")), in: within, limit: limit(20) }),

  async ask(input, context): Promise<Features> {
    const all = await groupsIn(context.graph, 'Feature', input.in);
    if (input.query === undefined) {
      return { features: await withOwners(context, all.slice(0, input.limit)), total: all.length, byText: [] };
    }
    const [best, ...others] = await withOwners(context, matching(all, input.query).slice(0, 5));
    return {
      feature: best && (await detailOf(context, best, input.in, input.limit)),
      features: others,
      total: all.length,
      byText: best ? [] : await filesAbout(context, input.query, input.in),
    };
  },

  render({ feature, features, total, byText }, input) {
    if (feature) return detailRows(feature, features).join('\n');
    if (input.query !== undefined) {
      const none = `No feature is called "${oneLine(input.query, 80)}".`;
      if (byText.length === 0) return `${none} Ask feature with no name for the list.`;
      return [`${none} These files speak of it most, and explore says more:`, ...byText.map((file) => row(file))].join(
        '\n',
      );
    }
    if (total === 0) return 'No feature stands out here. codelore.json can declare some.';
    return [
      `${plural(total, 'feature')}, largest first:`,
      ...features.map((each) => withNotes(each.name, size(each), each.owners[0] && ownerText(each.owners[0]))),
      ...leftOut(total - features.length),
    ].join('\n');
  },
});

/** The name itself, then names inside the query, longest first, then names near it. */
function matching(features: readonly GraphNode[], query: string): GraphNode[] {
  const plain = (name: string): string[] =>
    words(name)
      .flatMap(splitWord)
      .map((word) => word.replace(/s$/, ''));
  const asked = plain(query);
  const near = closest(
    query.replaceAll(' ', ''),
    features.map(({ name }) => name.replaceAll(' ', '')),
  );
  return [
    ...new Set([
      ...features.filter(({ id, name }) => id === query || plain(name).join('') === asked.join('')),
      ...features
        .filter(({ name }) => plain(name).length > 0 && plain(name).every((word) => asked.includes(word)))
        .sort((a, b) => b.name.length - a.name.length),
      ...near.flatMap((name) => features.filter((each) => each.name.replaceAll(' ', '') === name)),
    ]),
  ];
}

async function detailOf(context: Context, group: Group, folder: string | undefined, most: number): Promise<Detail> {
  const { graph, evidence } = context;
  const edges = await graph.edges([group.id], 'in', ['IMPLEMENTS']);
  const paths = new Set(edges.map(({ from }) => from));
  const helpers = new Set(edges.filter(({ props }) => props?.helper).map(({ from }) => from));
  const files = (await graph.nodes([...paths])).filter(({ path }) => isWithin(path, folder));
  files.sort((a, b) => Number(helpers.has(a.id)) - Number(helpers.has(b.id)) || b.endLine - a.endLine);
  const shown = files.slice(0, most);
  evidence.add(
    shown,
    edges.filter(({ from }) => shown.some(({ id }) => id === from)),
  );
  const { callers, tests } = await usesOf(graph, files.slice(0, MOST_FILES_READ), paths);
  const entrances = await graph.nodes(callers.slice(0, MOST_ENTRANCES).map(([id]) => id));
  evidence.add(entrances);
  return {
    ...group,
    members: shown.map((file) => ({ ...brief(file), helper: helpers.has(file.id) })),
    memberCount: files.length,
    entrances: entrances.map((node) => ({ ...brief(node), callers: new Map(callers).get(node.id) ?? 0 })),
    tests,
  };
}

/** How often each top-level symbol of these files is called from outside the feature, and by which test files. */
async function usesOf(
  graph: GraphReader,
  files: readonly GraphNode[],
  inside: ReadonlySet<string>,
): Promise<{ callers: [id: string, count: number][]; tests: string[] }> {
  const defined = await graph.edges(
    files.map(({ id }) => id),
    'out',
    ['DEFINES'],
  );
  const counts = await graph.countEdges(
    defined.map(({ to }) => to),
    'in',
    ['CALLS'],
  );
  const called = largestFirst(counts)
    .slice(0, 3 * MOST_ENTRANCES)
    .map(([id]) => id);
  const callers = new Map<string, number>();
  const sources = new Map<string, number>();
  for (const { from, to } of await graph.edges(called, 'in', ['CALLS'])) {
    if (inside.has(pathInId(from))) continue;
    addTo(callers, to, 1);
    addTo(sources, pathInId(from), 1);
  }
  const users = await graph.nodes(largestFirst(sources).map(([path]) => path));
  return { callers: largestFirst(callers), tests: users.filter(({ role }) => role === 'test').map(({ path }) => path) };
}

async function filesAbout({ graph, evidence }: Context, query: string, folder: string | undefined): Promise<Brief[]> {
  const { postings, scores } = await matchFiles(graph, parseQuery(query).terms);
  const total = scores.body.map((score, key) => score + (scores.name[key] ?? 0) + (scores.path[key] ?? 0));
  const best = bestDocuments(postings, total, 5 * MOST_BY_TEXT, (path) => isWithin(path, folder));
  const found = await graph.nodes(best.map(({ id }) => id));
  const files = found.filter((file) => isCodeFile(file) && !file.role).slice(0, MOST_BY_TEXT);
  evidence.add(files);
  return files.map(brief);
}

function detailRows(feature: Detail, others: readonly Group[]): string[] {
  const { name, members, memberCount, entrances, tests, docs = [], owners } = feature;
  const line = (label: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`${label}: ${some(items, 4)}`] : [];
  return [
    `${name} (${size(feature)}):`,
    ...members.map((file) => row(file, plural(file.endLine, 'line'), file.helper && 'helper')),
    ...leftOut(memberCount - members.length),
    ...(entrances.length > 0 ? ['Ways in:'] : []),
    ...entrances.map((symbol) => row(symbol, plural(symbol.callers, 'outside caller'))),
    ...line('Tests', tests),
    ...line('Docs', docs),
    ...line('Owners', owners.map(ownerText)),
    ...line(
      'Other features that match',
      others.map((other) => other.name),
    ),
  ];
}
