// Questions for an empty chat, each made of something that this graph holds.
import * as z from 'zod/mini';
import { foldersAround, isCommitId } from '../../graph/history.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { addTo, largestFirst } from '../../platform/collections.ts';
import { groupsIn } from '../architecture/groups.ts';
import { pillars } from '../code/load-bearing.ts';
import { commitRef } from '../history/events.ts';
import { summaryOf, targets } from '../history/past.ts';
import { type Context, defineQuestion } from '../question.ts';
import { findSubject } from '../subject.ts';

const RECENT_COMMITS = 200;
const MOST_SUGGESTED = 6;
const MOST_PILLARS = 12;

export const suggestions = defineQuestion({
  name: 'suggestions',
  summary: 'Questions to start a chat with',
  example: '',
  input: z.object({}),
  needs: ['history', 'ranks', 'architecture'],
  hasOwnNotes: true,

  async ask(_, context): Promise<{ suggestions: string[] }> {
    const { graph } = context;
    const [first, second = first] = await namedPillars(context);
    const [feature] = await groupsIn(graph, 'Feature');
    const { folder, person } = await busiest(graph);
    const reverts = await graph.nodes((await summaryOf(graph)).reverts.filter(isCommitId));
    const [revert] = reverts.sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
    const undone = targets(await graph.edges(revert ? [revert.id] : [], 'out', ['REVERTS'])).filter(isCommitId);
    const [commit] = await graph.nodes(undone);
    const { Test: tests } = await graph.counts();
    const all = [
      first && `What could break if I change \`${first}\`?`,
      second && tests && `Which tests reach \`${second}\`?`,
      folder && `Who should review changes under \`${folder}\`?`,
      feature && `Where is the "${feature.name}" feature implemented?`,
      commit && `Why was \`${commitRef(commit.id)}\` reverted?`,
      person && `What happens if ${person} leaves?`,
      'Give me an overview of the architecture',
      person && 'What changed recently?',
    ];
    return { suggestions: all.filter((each) => typeof each === 'string').slice(0, MOST_SUGGESTED) };
  },

  render: (data) => data.suggestions.join('\n'),
});

/** Load-bearing code that has several callers, and a name of its own. */
async function namedPillars(context: Context): Promise<string[]> {
  const names: string[] = [];
  for (const { qualname, callers } of await pillars(context, undefined, MOST_PILLARS))
    if (callers > 1 && (await findSubject(context.graph, { symbol: qualname })).length === 1) names.push(qualname);
  return names;
}

/** The folder and the person with the most of the latest commits. */
async function busiest(graph: GraphReader): Promise<{ folder?: string; person?: string }> {
  const { bots, files } = await summaryOf(graph);
  const commits = await graph.find({ kinds: ['Commit'], order: 'time', limit: RECENT_COMMITS });
  const authored = await graph.edges(
    commits.map(({ id }) => id),
    'in',
    ['AUTHORED'],
  );
  const byPeople = authored.filter(({ from }) => !bots.includes(from));
  const touched = await graph.edges(targets(byPeople), 'out', ['TOUCHED']);
  const asides = new Set((await graph.nodes(targets(touched))).filter(({ role }) => role).map(({ id }) => id));
  const present = new Set(files);
  const [people, folders] = [new Map<string, number>(), new Map<string, number>()];
  for (const { from } of byPeople) addTo(people, from, 1);
  for (const { to } of touched)
    if (present.has(to) && !asides.has(to)) addTo(folders, foldersAround(to).at(-1) ?? '', 1);
  const [person] = await graph.nodes(
    largestFirst(people)
      .slice(0, 1)
      .map(([id]) => id),
  );
  return { folder: largestFirst(folders).find(([path]) => /^[^.]/.test(path))?.[0], person: person?.name };
}
