import * as z from 'zod/mini';
import { groupBy } from '../../platform/collections.ts';
import { limit } from '../fields.ts';
import { plural } from '../format.ts';
import { nodesById, type Someone, someone, summaryOf } from '../history/past.ts';
import { defineQuestion } from '../question.ts';
import { idsOf } from './atlas.ts';

export interface People {
  people: (Someone & { commits: number })[];
  /** How many commits were counted. */
  outOf: number;
}

const LATEST_COMMITS = 500;

// `who_knows` weighs every commit there ever was, which for a whole large repository takes seconds.
export const people = defineQuestion({
  name: 'people',
  summary: 'Who made most of the latest commits',
  example: '',
  needs: ['history'],
  input: z.object({ limit: limit(5) }),

  async ask(input, { graph }): Promise<People> {
    const summary = await summaryOf(graph);
    const latest = await graph.find({ kinds: ['Commit'], order: 'time', limit: LATEST_COMMITS });
    const commits = idsOf(latest.filter(({ props }) => !props?.merge));
    const edges = (await graph.edges(commits, 'in', ['AUTHORED'])).filter(({ from }) => !summary.bots.includes(from));
    const busiest = [...groupBy(edges, ({ from }) => from)].sort((a, b) => b[1].length - a[1].length);
    const counts = new Map(busiest.slice(0, input.limit).map(([id, own]) => [id, own.length]));
    const nodes = [...(await nodesById(graph, counts.keys())).values()];
    return {
      people: nodes.map((node) => ({ ...someone(node, summary), commits: counts.get(node.id) ?? 0 })),
      outOf: commits.length,
    };
  },

  render: (data) => data.people.map(({ name, commits }) => `${name} (${plural(commits, 'commit')})`).join('\n'),
});
