import * as z from 'zod/mini';
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import { count, text, within } from '../fields.ts';
import { type Brief, brief, fitting, place, row, some, title } from '../format.ts';
import { type Context, defineQuestion } from '../question.ts';
import { byImportance } from '../subject.ts';
import { excerpt } from './excerpt.ts';
import { type Located, type Ranking, rank } from './rank.ts';

export interface Location extends Brief {
  reason: string;
  /** Numbered lines, for the few that are shown. */
  source?: string[];
}

export interface Exploration {
  /** From 0 to 1: how surely the text is about this code at all. */
  strength: number;
  locations: Location[];
  /** How the shown symbols call each other, and what else calls them. */
  calls: { callee: Brief; callers: (Brief & { at: number })[] }[];
  tests: Brief[];
}

/** In characters, for each unit of `limit`. The rest of the answer takes about 1,200 more. */
const ROOM_EACH = 820;
/** The most that one symbol takes of the room that is left. */
const GREEDIEST = 0.36;
const LEAST_ROOM = 300;
/** Source that trails the best match by more than this is not worth its tokens. */
const FURTHEST_SHOWN = 7;
const LEADING = 3;
const MOST_CONNECTED = 4;
const MOST_TESTS = 4;
const MOST_CALLERS_READ = 60;
const FOOTER = 'node gives the whole source of any symbol. For more matches raise limit, or narrow with in.';

export const explore = defineQuestion({
  name: 'explore',
  summary: 'Start here. For a topic, question or issue text: the source that matters, its callers and its tests',
  example: '"how are redirects handled"',
  input: z.object({
    query: text('A question, names, or an issue’s text'),
    in: within,
    limit: count('About how many symbols to show', 8, 40),
  }),
  subject: 'query',

  async ask(input, context): Promise<Exploration> {
    const ranking = await rank(context, input.query, input.in);
    const sources = await excerpts(context, ranking, input.limit * ROOM_EACH);
    const nodes = ranking.located.map(({ node }) => node);
    context.evidence.add(nodes);
    return {
      strength: ranking.strength,
      locations: ranking.located.map(({ node, reason }) => ({ ...brief(node), reason, source: sources.get(node.id) })),
      ...(await connections(context, ranking)),
    };
  },

  render({ locations, calls, tests }) {
    if (locations.length === 0) return 'No code matches. Try other words, or search for a name.';
    const shown = locations.filter(({ source }) => source);
    const others = locations.filter(({ id, source }) => !source && !tests.some((test) => test.id === id));
    const listed = fitting(
      others.map((location) => row(location)),
      shown.length > 0 ? 80 : 400,
    );
    const callRows = calls.map(({ callee, callers }) => {
      const sites = callers.map((caller) => (caller.qualname ? `${title(caller)} ` : '') + place(caller, caller.at));
      return `${title(callee)} ← ${some(sites, 2)}`;
    });
    return [
      ...shown.map(({ source = [], ...location }) => [heading(location), ...source]),
      titled('Called by:', fitting(callRows, 100)),
      titled(
        'Tests:',
        fitting(
          tests.map((test) => row(test)),
          70,
        ),
      ),
      titled('Also matching:', listed),
      [FOOTER],
    ]
      .filter((block) => block.length > 0)
      .map((block) => block.join('\n'))
      .join('\n\n');
  },
});

function heading(location: Location): string {
  const name = location.kind === 'File' ? '' : ` ${title(location)}`;
  return `${location.path}:${location.line}-${location.endLine}${name} (${location.reason})`;
}

function titled(label: string, rows: readonly string[]): string[] {
  return rows.length > 0 ? [label, ...rows] : [];
}

/** Spends `room` characters on the best symbols, and never shows a line twice. */
async function excerpts(context: Context, { located, weights }: Ranking, room: number): Promise<Map<string, string[]>> {
  const sources = new Map<string, string[]>();
  const files = new Map<string, { lines: string[]; shown: Set<number> }>();
  let left = room;
  for (const { node, reason, lag } of worthShowing(located)) {
    if (left < LEAST_ROOM || lag > FURTHEST_SHOWN) break;
    const file = files.get(node.path) ?? {
      lines: (await context.source(node.path))?.split(/\r?\n/) ?? [],
      shown: new Set<number>(),
    };
    files.set(node.path, file);
    const inner = await bodiesWithin(context, node);
    const hidden = (line: number): boolean => file.shown.has(line) || inner.has(line);
    const label = heading({ ...brief(node), reason }).length + 2;
    const allowed = Math.min(Math.max(left * GREEDIEST, 3 * LEAST_ROOM), left - label);
    const rows = excerpt(file.lines, [Math.max(node.line, 1), node.endLine], allowed, weights, hidden);
    if (rows.length === 0) continue;
    for (const shown of rows) file.shown.add(Number.parseInt(shown, 10));
    sources.set(node.id, rows);
    left -= label + rows.join('\n').length;
  }
  return sources;
}

/** Tests and examples that trail the product's own source are only listed, and so are a trailing file's imports. */
function worthShowing(located: readonly Located[]): Located[] {
  const leading = located[0]?.node.role;
  return located.filter(
    ({ node }, index) => (!node.role || node.role === leading) && (node.kind !== 'File' || index < LEADING),
  );
}

/** The lines of a class's or a file's members after their first, since members are ranked by themselves. */
async function bodiesWithin({ graph }: Context, node: GraphNode): Promise<Set<number>> {
  const lines = new Set<number>();
  if (node.kind !== 'Class' && node.kind !== 'File') return lines;
  const defines = await graph.edges([node.id], 'out', ['DEFINES']);
  for (const member of await graph.nodes(defines.map(({ to }) => to))) {
    if (member.path !== node.path || member.kind === 'Variable') continue;
    for (let line = member.line + 1; line <= member.endLine; line++) lines.add(line);
  }
  return lines;
}

async function connections(
  { graph, evidence }: Context,
  { located, matchingTests }: Ranking,
): Promise<Pick<Exploration, 'calls' | 'tests'>> {
  const ranked = located.map(({ node }) => node);
  const best = ranked.filter((node) => node.kind !== 'File').slice(0, MOST_CONNECTED);
  const positions = new Map(ranked.map(({ id }, index) => [id, index]));
  const position = (id: string): number => positions.get(id) ?? ranked.length;
  const incoming = await graph.edges(
    best.map(({ id }) => id),
    'in',
    ['CALLS'],
  );
  const calls: Exploration['calls'] = [];
  const tests = new Map<string, GraphNode>();
  for (const callee of best) {
    const edges = new Map<string, GraphEdge>();
    for (const edge of incoming) if (edge.to === callee.id && edge.from !== callee.id) edges.set(edge.from, edge);
    const likeliest = [...edges.keys()].sort((a, b) => position(a) - position(b)).slice(0, MOST_CALLERS_READ);
    const callers = (await graph.nodes(likeliest)).sort(
      (a, b) => position(a.id) - position(b.id) || byImportance(a, b),
    );
    const own = callers.filter((node) => node.role !== 'test');
    const direct = callers.filter((node) => node.kind === 'Test').slice(0, 2);
    const cited = [...own.slice(0, 2), ...direct];
    evidence.add(
      cited,
      cited.flatMap(({ id }) => edges.get(id) ?? []),
    );
    for (const test of direct) tests.set(test.id, test);
    const sites = own.map((caller) => ({ ...brief(caller), at: edges.get(caller.id)?.lines?.[0] ?? caller.line }));
    if (sites.length > 0) calls.push({ callee: brief(callee), callers: sites });
  }
  // Most tests reach a helper only through the public interface.
  if (tests.size < MOST_TESTS) for (const test of await matchingTests()) tests.set(test.id, test);
  const chosen = [...tests.values()].slice(0, MOST_TESTS);
  evidence.add(chosen);
  return { calls, tests: chosen.map(brief) };
}
