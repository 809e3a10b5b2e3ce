import * as z from 'zod/mini';
import { communities, type Tie } from '../../graph/communities.ts';
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import { groupBy } from '../../platform/collections.ts';
import { limit, within } from '../fields.ts';
import { leftOut, plural, some } from '../format.ts';
import { defineQuestion } from '../question.ts';
import { isWithin } from '../subject.ts';
import { commitRef } from './events.ts';
import {
  everybody,
  listIn,
  nameOf,
  nodesById,
  numberIn,
  remembered,
  type Someone,
  someone,
  summaryOf,
} from './past.ts';

export interface Team {
  /** The busiest first. */
  members: Someone[];
  areas: string[];
  /** How often its members have reviewed each other, and the latest case. */
  reviews: number;
  latestReview?: string;
}

/** A passer-by belongs to no team. */
const FEWEST_CONTRIBUTIONS = 3;
/** Within one folder, everybody is tied to its few leading people rather than to everybody else. */
const AREA_LEADERS = 5;

const effort = (person: GraphNode): number => numberIn(person, 'commits') + numberIn(person, 'reviews');

function areasOf(person: GraphNode): { area: string; id: string; share: number; work: number }[] {
  return listIn(person, 'areas').map((area, at) => {
    const share = Number(listIn(person, 'areaShares')[at]) / 100;
    return { area, id: person.id, share, work: share * Math.sqrt(effort(person)) };
  });
}

function areaTies(people: readonly GraphNode[]): Tie[] {
  return [...groupBy(people.flatMap(areasOf), ({ area }) => area).values()].flatMap((workers) => {
    const leaders = workers.toSorted((a, b) => b.work - a.work).slice(0, AREA_LEADERS);
    return workers.flatMap((one) =>
      leaders.map((to) => ({ from: one.id, to: to.id, weight: Math.min(one.share, to.share) })),
    );
  });
}

/** A review ties two people as much as it is a share of all that the reviewer reviews. */
function reviewTies(people: ReadonlyMap<string, GraphNode>, reviews: readonly GraphEdge[]): Tie[] {
  return reviews.map((edge) => {
    const weight = Math.sqrt(numberIn(edge, 'reviews') / numberIn(people.get(edge.from) as GraphNode, 'reviews'));
    return { from: edge.from, to: edge.to, weight };
  });
}

const grouping = remembered(async (graph, summary) => {
  const active = (await everybody(graph, summary)).filter(
    (person) => !person.props?.bot && !someone(person, summary).quiet,
  );
  const regulars = active.filter((person) => effort(person) >= FEWEST_CONTRIBUTIONS);
  const people = new Map((regulars.length > 1 ? regulars : active).map((person) => [person.id, person]));
  const reviews = (await graph.edges([...people.keys()], 'out', ['REVIEWED_FOR'])).filter(({ to }) => people.has(to));
  return { people, reviews, groups: communities([...areaTies([...people.values()]), ...reviewTies(people, reviews)]) };
});

export const teams = defineQuestion({
  name: 'teams',
  summary: 'The groups of active people who review each other and work on the same folders',
  example: '--limit 5',
  input: z.object({ in: within, limit: limit(8) }),
  needs: ['history'],

  async ask(input, { graph, evidence }): Promise<{ teams: Team[]; teamCount: number; notes: string[] }> {
    const summary = await summaryOf(graph);
    const { people, reviews, groups: all } = await grouping(graph, summary);
    const worksHere = (id: string): boolean =>
      listIn(people.get(id) as GraphNode, 'areas').some(
        (area) => isWithin(area, input.in) || isWithin(input.in ?? '', area),
      );
    const groups = input.in ? all.filter((ids) => ids.some(worksHere)) : all;

    async function describe(ids: string[]): Promise<Team> {
      const members = ids.map((id) => people.get(id) as GraphNode).sort((a, b) => effort(b) - effort(a));
      const inside = new Set(ids);
      const own = reviews
        .filter(({ from, to }) => inside.has(from) && inside.has(to))
        .sort((a, b) => numberIn(b, 'last') - numberIn(a, 'last'));
      const [latest] = (
        await nodesById(
          graph,
          own.slice(0, 1).map(({ props }) => String(props?.latest)),
        )
      ).values();
      evidence.add(latest ? [...members, latest] : members, own.slice(0, 50));
      const areas = [...groupBy(members.flatMap(areasOf), ({ area }) => area)]
        .map(([area, workers]) => ({ area, work: workers.reduce((sum, { work }) => sum + work, 0) }))
        .sort((a, b) => b.work - a.work);
      return {
        members: members.map((person) => someone(person, summary)),
        areas: areas.slice(0, 4).map(({ area }) => area),
        reviews: own.reduce((sum, edge) => sum + numberIn(edge, 'reviews'), 0),
        latestReview: latest?.kind === 'Commit' ? commitRef(latest.id) : latest?.name,
      };
    }
    return {
      teams: await Promise.all(groups.slice(0, input.limit).map(describe)),
      teamCount: groups.length,
      notes: summary.gaps,
    };
  },

  render({ teams: shown, teamCount, notes }) {
    if (teamCount === 0) return ['No two active people work together here.', ...notes].join(' ');
    const rows = shown.flatMap(({ members, areas, reviews, latestReview }, at) => [
      `${at + 1}. ${areas.map((area) => `${area}/`).join(', ') || 'Reviewing'}: ${plural(members.length, 'person', 'people')}${reviews > 0 ? `, ${plural(reviews, 'review')} of each other, latest ${latestReview}` : ''}`,
      `  ${some(members.map(nameOf), 6)}`,
    ]);
    return [
      `${plural(teamCount, 'team')}, from reviews and shared folders:`,
      ...rows,
      ...leftOut(teamCount - shown.length),
      ...notes,
    ].join('\n');
  },
});
