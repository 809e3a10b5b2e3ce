import * as z from 'zod/mini';
import { foldersAround, type HistorySummary, isPullId, recency } from '../../graph/history.ts';
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import { addTo, groupBy, largestFirst } from '../../platform/collections.ts';
import { limit, text, within } from '../fields.ts';
import { leftOut, plural, some, withNotes } from '../format.ts';
import { type Context, defineQuestion } from '../question.ts';
import { compareText, isWithin } from '../subject.ts';
import { bestLink, type Event, eventsOf, headline } from './events.ts';
import { nameOf, numberIn, quietNote, type Someone, shortHash, someone, sources, summaryOf, targets } from './past.ts';
import { resolvePerson } from './person.ts';

export interface Handover {
  folder: string;
  /** The files here that the person has changed, and those that nobody else has. */
  fileCount: number;
  soleFiles: string[];
  /** The person's latest commit here. */
  hash: string;
  /** `folder` is where they have worked: this one, or the nearest around it. */
  successor?: Someone & { folder: string; files: number; hash: string };
}

export interface Leaving {
  person: Someone;
  fileCount: number;
  soleCount: number;
  /** The files for which CODEOWNERS names them. */
  declaredCount: number;
  folders: Handover[];
  folderCount: number;
  openWork: Event[];
  openPulls: number;
  assigned: number;
  notes: string[];
}

const MOST_OPEN = 5;
const MOST_CANDIDATES = 20;

export const impactOfLeaving = defineQuestion({
  name: 'impact_of_leaving',
  summary: 'If somebody left: the files only they know, their open work, and a successor for each folder',
  example: '"David Lord"',
  subject: 'person',
  input: z.object({ person: text('Name, login or email'), in: within, limit: limit(8) }),
  needs: ['history'],

  async ask(input, context): Promise<Leaving> {
    const { graph, evidence } = context;
    const summary = await summaryOf(graph);
    const person = await resolvePerson(graph, input.person);
    evidence.add([person]);
    const own = (await graph.edges([person.id], 'out', ['TOUCHES'])).filter(({ to }) => isWithin(to, input.in));
    const absent = new Set([person.id, ...summary.bots]);
    const shared = await sharedFiles(
      context,
      own,
      summary.bots.filter((id) => id !== person.id),
    );
    const folders = [...groupBy(own, ({ to }) => foldersAround(to).at(-1) ?? '')]
      .map(([folder, edges]) => ({ folder, edges, sole: edges.filter(({ to }) => !shared.has(to)) }))
      .sort(
        (a, b) => b.sole.length - a.sole.length || b.edges.length - a.edges.length || compareText(a.folder, b.folder),
      );
    const shown = folders.slice(0, input.limit).map(async ({ folder, edges, sole }): Promise<Handover> => {
      evidence.add([], sole.length > 0 ? sole.slice(0, 20) : [newest(edges)]);
      const hash = shortHash(String(newest(edges).props?.latest));
      return {
        folder,
        fileCount: edges.length,
        soleFiles: targets(sole),
        hash,
        successor: await successorIn(context, summary, absent, folder),
      };
    });
    const claims = await graph.edges([person.id], 'in', ['OWNED_BY', 'ASSIGNED_TO']);
    return {
      person: someone(person, summary),
      fileCount: own.length,
      soleCount: own.length - shared.size,
      declaredCount: claims.filter(({ from, props }) => props?.rule && isWithin(from, input.in)).length,
      folders: await Promise.all(shown),
      folderCount: folders.length,
      ...(await openWorkOf(
        context,
        summary,
        person,
        claims.filter(({ kind }) => kind === 'ASSIGNED_TO'),
      )),
      notes: summary.gaps,
    };
  },

  render({ person, fileCount, soleCount, declaredCount, folders, folderCount, openWork, openPulls, assigned, notes }) {
    const declared = declaredCount > 0 ? ` CODEOWNERS names them for ${plural(declaredCount, 'file')}.` : '';
    const open = `Open work (${plural(openPulls, 'pull request')}, ${assigned} assigned):`;
    return [
      `${withNotes(nameOf(person), quietNote(person))} has changed ${plural(fileCount, 'file')}, and nobody else has changed ${soleCount} of them.${declared}`,
      ...folders.flatMap(handoverRows),
      ...leftOut(folderCount - folders.length),
      ...(openWork.length > 0 ? [open] : []),
      ...openWork.map((event) => `  ${headline({ ...event, author: undefined })} ${bestLink(event) ?? ''}`),
      ...leftOut(openPulls + assigned - openWork.length, 'ask recent, by this person'),
      ...notes,
    ].join('\n');
  },
});

function handoverRows({ folder, fileCount, soleFiles, hash, successor }: Handover): string[] {
  const where = successor && successor.folder !== folder ? ` in ${successor.folder || 'the repository'}` : '';
  const next = successor
    ? `successor ${nameOf(successor)} (${plural(successor.files, 'file')}${where}; ${successor.hash})`
    : 'no active successor';
  const names = soleFiles.map((path) => path.slice(folder ? folder.length + 1 : 0));
  const first = `${folder || '.'}/: ${soleFiles.length} of ${plural(fileCount, 'file')} theirs alone (${hash}); ${next}`;
  return names.length > 0 ? [first, `  ${some(names, 4)}`] : [first];
}

const newest = (edges: GraphEdge[]): GraphEdge =>
  edges.reduce((a, b) => (numberIn(b, 'last') > numberIn(a, 'last') ? b : a));

/** Those of somebody's files that another person has changed too. Counting spares reading everybody's edges. */
async function sharedFiles(
  { graph }: Context,
  own: readonly GraphEdge[],
  bots: readonly string[],
): Promise<Set<string>> {
  const authors = await graph.countEdges(targets(own), 'in', ['TOUCHES']);
  for (const { to } of await graph.edges(bots, 'out', ['TOUCHES'])) addTo(authors, to, -1);
  return new Set(targets(own).filter((path) => (authors.get(path) ?? 0) > 1));
}

/** The active person with the most recent work on a folder's own files, or else under it or the nearest folder around it. */
async function successorIn(
  { graph, evidence }: Context,
  summary: HistorySummary,
  absent: ReadonlySet<string>,
  start: string,
): Promise<Handover['successor']> {
  const lead = (folder: string): string => (folder ? `${folder}/` : '');
  const around = foldersAround(lead(start)).reverse();
  for (const [step, folder] of [start, ...around].entries()) {
    const prefix = lead(folder);
    const paths = summary.files.filter(
      (path) => path.startsWith(prefix) && (step > 0 || !path.includes('/', prefix.length)),
    );
    const touches = (await graph.edges(paths, 'in', ['TOUCHES'])).filter(({ from }) => !absent.has(from));
    const weights = new Map<string, number>();
    for (const edge of touches)
      addTo(weights, edge.from, numberIn(edge, 'weight') * recency(summary.latest - numberIn(edge, 'last')));
    const people = await graph.nodes(
      largestFirst(weights)
        .slice(0, MOST_CANDIDATES)
        .map(([id]) => id),
    );
    const person = people.find((node) => !someone(node, summary).quiet);
    if (!person) continue;
    const edges = touches.filter(({ from }) => from === person.id);
    evidence.add([person], [newest(edges)]);
    return {
      ...someone(person, summary),
      folder,
      files: edges.length,
      hash: shortHash(String(newest(edges).props?.latest)),
    };
  }
  return undefined;
}

async function openWorkOf(
  context: Context,
  summary: HistorySummary,
  person: GraphNode,
  assignments: readonly GraphEdge[],
): Promise<Pick<Leaving, 'openWork' | 'openPulls' | 'assigned'>> {
  const { graph, evidence } = context;
  const stillOpen = async (ids: string[]): Promise<string[]> =>
    (await graph.nodes(ids)).filter(({ props }) => props?.state === 'open').map(({ id }) => id);
  const opened = await stillOpen(targets(await graph.edges([person.id], 'out', ['AUTHORED'])).filter(isPullId));
  const assigned = (await stillOpen(sources(assignments))).filter((id) => !opened.includes(id));
  const ids = [...opened.slice(0, MOST_OPEN), ...assigned.slice(0, MOST_OPEN)];
  evidence.add(
    [],
    assignments.filter(({ from }) => ids.includes(from)),
  );
  return {
    openWork: [...(await eventsOf(context, ids, summary)).values()],
    openPulls: opened.length,
    assigned: assigned.length,
  };
}
