import * as z from 'zod/mini';
import { foldersAround, type HistorySummary, isPullId, recency } from '../../graph/history.ts';
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import { groupBy } from '../../platform/collections.ts';
import { limit, text, within } from '../fields.ts';
import { leftOut, plural, some, withNotes } from '../format.ts';
import { type Context, defineQuestion } from '../question.ts';
import { compareText, isWithin } from '../subject.ts';
import { bestLink, type Event, eventsOf, headline } from './events.ts';
import {
  nameOf,
  nodesById,
  numberIn,
  quietNote,
  type Someone,
  shortHash,
  someone,
  sources,
  summaryOf,
  targets,
} from './past.ts';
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
    const others = (await graph.edges(targets(own), 'in', ['TOUCHES'])).filter(({ from }) => !absent.has(from));
    const shared = new Set(targets(others));
    const folders = [...groupBy(own, ({ to }) => foldersAround(to).at(-1) ?? '')]
      .map(([folder, edges]) => ({ folder, edges, sole: edges.filter(({ to }) => !shared.has(to)) }))
      .sort(
        (a, b) => b.sole.length - a.sole.length || b.edges.length - a.edges.length || compareText(a.folder, b.folder),
      );
    const candidates = successors(context, summary, absent, others);
    const shown = folders.slice(0, input.limit).map(async ({ folder, edges, sole }): Promise<Handover> => {
      evidence.add([], sole.length > 0 ? sole.slice(0, 20) : [newest(edges)]);
      const hash = shortHash(String(newest(edges).props?.latest));
      return { folder, fileCount: edges.length, soleFiles: targets(sole), hash, successor: await candidates(folder) };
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

/** Finds the active person with the most recent work in a folder, or failing that in the nearest folder around it. */
function successors(
  { graph, evidence }: Context,
  summary: HistorySummary,
  absent: ReadonlySet<string>,
  known: readonly GraphEdge[],
): (folder: string) => Promise<Handover['successor']> {
  const knownPaths = new Set(targets(known));
  const found = new Map<string, Promise<Handover['successor']>>();

  async function best(folder: string): Promise<Handover['successor']> {
    const lead = folder ? `${folder}/` : '';
    const unread = summary.files.filter((path) => path.startsWith(lead) && !knownPaths.has(path));
    const more = (await graph.edges(unread, 'in', ['TOUCHES'])).filter(({ from }) => !absent.has(from));
    const byPerson = groupBy([...known.filter(({ to }) => to.startsWith(lead)), ...more], ({ from }) => from);
    const weigh = (edges: GraphEdge[]): number =>
      edges.reduce((sum, edge) => sum + numberIn(edge, 'weight') * recency(summary.latest - numberIn(edge, 'last')), 0);
    const ranked = [...byPerson]
      .map(([id, edges]) => ({ id, edges, weight: weigh(edges) }))
      .sort((a, b) => b.weight - a.weight);
    const people = await nodesById(
      graph,
      ranked.slice(0, 20).map(({ id }) => id),
    );
    const person = [...people.values()].find((node) => !someone(node, summary).quiet);
    if (!person) return folder ? nearest(foldersAround(folder).at(-1) ?? '') : undefined;
    const edges = byPerson.get(person.id) ?? [];
    evidence.add([person], [newest(edges)]);
    return {
      ...someone(person, summary),
      folder,
      files: edges.length,
      hash: shortHash(String(newest(edges).props?.latest)),
    };
  }

  function nearest(folder: string): Promise<Handover['successor']> {
    if (!found.has(folder)) found.set(folder, best(folder));
    return found.get(folder) as Promise<Handover['successor']>;
  }
  return nearest;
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
