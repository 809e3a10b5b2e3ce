import * as z from 'zod/mini';
import { type HistorySummary, shareOfCommit } from '../../graph/history.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import type { TextKind } from '../../graph/text/document.ts';
import { roleOf } from '../../ingest/code/kinds.ts';
import { languageOf } from '../../languages/registry.ts';
import { addTo, groupBy, largestFirst } from '../../platform/collections.ts';
import { UserError } from '../../platform/errors.ts';
import { described, limit, text, within } from '../fields.ts';
import { type Brief, brief, title } from '../format.ts';
import { commitRef, type Event, eventsOf } from '../history/events.ts';
import { type Expert, expertsOn } from '../history/experts.ts';
import { type Declared, declaredOwners } from '../history/owners.ts';
import { summaryOf } from '../history/past.ts';
import { findEvent, topicOfPaths } from '../history/topic.ts';
import { context as taskMap } from '../locate/context.ts';
import { matchProse } from '../locate/prose.ts';
import { parseQuery, type QueryTerm } from '../locate/query.ts';
import { type Remembered, rememberedAbout } from '../memory/unasked.ts';
import { type Context, defineQuestion } from '../question.ts';
import { isWithin } from '../subject.ts';
import { markdown, renderReport } from './report.ts';
import { eventRow, notesSection, peopleSection } from './rows.ts';

export interface Suspect extends Brief {
  reason: string;
}

export interface Triage extends Remembered {
  /** True when the text is too unlike the code to be sure of any of this. */
  weak: boolean;
  code: Suspect[];
  people: Expert[];
  declared: Declared[];
  /** Issues, then pull requests, then commits. */
  related: Event[];
  gaps: string[];
}

const MOST_PEOPLE = 3;
const MOST_FILES_FOR_PEOPLE = 3;
const MOST_PRECEDENTS = 30;
/** Tests and examples, beside the product's own source. */
const ASIDE_WEIGHT = 0.3;
const MOST_RELATED: [TextKind, number][] = [
  ['Issue', 3],
  ['PullRequest', 2],
  ['Commit', 2],
];
/** The share of the title's words that a related thread must hold. */
const LEAST_COVERAGE = 0.45;

export const triage = defineQuestion({
  name: 'triage',
  summary: 'For an issue’s text: the likely code, whom to ask, related issues and notes',
  example: '"The pager hangs when it is closed early"',
  subject: 'query',
  input: z.object({
    query: text('The issue’s title and text, or #12'),
    number: z.optional(described(z.int(), 'Its own number, so that it is not found related')),
    notes: z._default(described(z.boolean(), 'Show notes'), true),
    markdown,
    in: within,
    limit: limit(5),
  }),
  needs: ['history'],
  hasOwnNotes: true,

  async ask(input, context): Promise<Triage> {
    const { graph } = context;
    const summary = await summaryOf(graph);
    const issue = await issueNamed(graph, input.query, summary);
    const query = issue ? `${issue.signature ?? ''}\n${issue.doc ?? ''}` : input.query;
    const { terms } = parseQuery(query);
    const hasCode = !summary.repositories[0]?.scope;
    const map = hasCode ? await taskMap.ask({ query, in: input.in }, context) : undefined;
    const found = map?.entries ?? (await filesOfLikeCommits(context, terms, summary, input.in));
    const code = bestOfEachFile(found).slice(0, input.limit);
    const weak = map?.weak ?? code.length === 0;
    const isOwn = (node: GraphNode): boolean =>
      node.id === issue?.id || (input.number !== undefined && node.props?.number === input.number);
    const about = { text: query, places: weak ? [] : found.map(({ id }) => id) };
    return {
      weak,
      code,
      ...(await peopleFor(context, code)),
      related: await relatedTo(context, terms, summary, isOwn, input.in),
      ...(await rememberedAbout(context, about, input.notes ? undefined : 0)),
      gaps: summary.gaps,
    };
  },

  render(data, input) {
    const { weak, code, people, declared, related, gaps } = data;
    const rows = code.map((node) => ({
      code: node.line > 0 ? `${node.path}:${node.line}${node.qualname && ` ${title(node)}`}` : node.path,
      text: `(${node.reason})`,
    }));
    const sections = [
      { title: weak ? 'Weak matches only' : 'Likely code', rows },
      peopleSection(people, declared, !weak),
      { title: 'Related', rows: related.map(eventRow) },
      notesSection(data),
    ];
    return renderReport([...(code.length === 0 ? ['No code matches.'] : []), ...gaps], sections, input.markdown);
  },
});

async function issueNamed(graph: GraphReader, query: string, summary: HistorySummary): Promise<GraphNode | undefined> {
  if (!/^(?:[\w./-]*#\d+|issue:\S+)$/.test(query)) return undefined;
  const issue = await findEvent(graph, query, summary);
  if (issue) return issue;
  throw new UserError(`${query} has not been fetched: give its text, or run \`codelore brain build\` or \`sync\`.`);
}

/** Every file has its best place shown before any has a second. */
function bestOfEachFile(found: readonly Suspect[]): Suspect[] {
  const byFile = [...groupBy(found, ({ path }) => path).values()];
  const ordered = [...byFile.flatMap((places) => places.slice(0, 1)), ...byFile.flatMap((places) => places.slice(1))];
  return ordered.map((place) => ({ ...brief(place), reason: place.reason }));
}

/** A brain holds no code, so the files that commits with like messages changed stand in for it. */
async function filesOfLikeCommits(
  { graph, evidence }: Context,
  terms: readonly QueryTerm[],
  summary: HistorySummary,
  folder: string | undefined,
): Promise<Suspect[]> {
  const matches = await matchProse(graph, 'Commit', terms, (folder ? 10 : 1) * MOST_PRECEDENTS);
  const ids = matches.map(({ id }) => id);
  const touches = groupBy(await graph.edges(ids, 'out', ['TOUCHED']), ({ from }) => from);
  const present = new Set(summary.files);
  const scores = new Map<string, number>();
  const firsts = new Map<string, string>();
  for (const { id, score } of matches
    .filter(({ id }) => touches.get(id)?.some(({ to }) => isWithin(to, folder)))
    .slice(0, MOST_PRECEDENTS)) {
    const edges = touches.get(id) ?? [];
    for (const edge of edges.filter(({ to }) => present.has(to) && isWithin(to, folder) && languageOf(to))) {
      addTo(
        scores,
        edge.to,
        score ** 2 * shareOfCommit(edges.length) * (roleOf(edge.to, '', languageOf(edge.to)) ? ASIDE_WEIGHT : 1),
      );
      if (firsts.has(edge.to)) continue;
      firsts.set(edge.to, id);
      evidence.add([], [edge]);
    }
  }
  return largestFirst(scores).map(([path]) => ({
    ...{ id: path, kind: 'File', name: path, qualname: '', path, line: 0, endLine: 0 },
    reason: `changed by ${commitRef(firsts.get(path) ?? '')}, a like commit`,
  }));
}

async function peopleFor(context: Context, code: readonly Suspect[]): Promise<Pick<Triage, 'people' | 'declared'>> {
  const paths = [...new Set(code.map(({ path }) => path))].slice(0, MOST_FILES_FOR_PEOPLE);
  const topic = await topicOfPaths(context.graph, paths);
  // Work on the likeliest file counts most.
  for (const [id, edges] of groupBy(topic.touches, ({ from }) => from))
    if (topic.commits.has(id)) topic.commits.set(id, 1 / (1 + Math.min(...edges.map(({ to }) => paths.indexOf(to)))));
  const { people } = await expertsOn(context, topic, MOST_PEOPLE);
  return { people, declared: (await declaredOwners(context, topic)).slice(0, MOST_PEOPLE) };
}

async function relatedTo(
  context: Context,
  terms: readonly QueryTerm[],
  summary: HistorySummary,
  isOwn: (node: GraphNode) => boolean,
  folder: string | undefined,
): Promise<Event[]> {
  const { graph } = context;
  // In a brain, a folder keeps threads to its repository.
  const scope = summary.repositories.find((each) => `${folder}/`.startsWith(each.scope))?.scope ?? '';
  const titleTerms = terms.filter(({ inTitle, isCompound }) => inTitle && !isCompound);
  const ids: string[] = [];
  for (const [kind, most] of MOST_RELATED) {
    const alike = (await matchProse(graph, kind, titleTerms, 200)).filter(({ coverage }) => coverage >= LEAST_COVERAGE);
    const wanted = new Set(alike.map(({ id }) => id).filter((id) => id.startsWith(scope, id.indexOf(':') + 1)));
    const best = (await matchProse(graph, kind, terms, 100)).flatMap(({ id }) => (wanted.has(id) ? id : []));
    const nodes = (await graph.nodes(best.slice(0, most + 1))).filter((node) => !isOwn(node));
    ids.push(...nodes.slice(0, most).map(({ id }) => id));
  }
  const events = [...(await eventsOf(context, ids, summary)).values()];
  return events.filter(({ pull }) => !pull || !ids.includes(pull.id));
}
