import * as z from 'zod/mini';
import { foldersAround, riskFactId } from '../../graph/history.ts';
import { groupBy } from '../../platform/collections.ts';
import { depth, limit } from '../fields.ts';
import { leftOut, plural, some } from '../format.ts';
import { defineQuestion } from '../question.ts';
import { compareText } from '../subject.ts';
import { anyTopic } from './fields.ts';
import { commonFolder } from './owners.ts';
import { nameOf, nodesById, numberIn, type Someone, shortHash, someone, summaryOf, targets } from './past.ts';
import { subjectOf } from './topic.ts';

export interface Risk {
  folder: string;
  /** How many active people would have to leave before most of the files that somebody keeps had no keeper. */
  busFactor: number;
  /** Those people, each with their latest commit there. */
  people: (Someone & { hash: string })[];
  files: number;
  /** Files with one keeper, and files whose authors have all gone quiet. */
  single: number;
  unkept: number;
}

export const busFactor = defineQuestion({
  name: 'bus_factor',
  summary: 'How few people the repository and each folder depend on, riskiest first',
  example: 'src --depth 1',
  subject: 'symbol',
  input: z.object({ ...anyTopic, depth: depth(2), limit: limit(10) }),
  needs: ['history'],

  async ask(
    input,
    { graph, evidence },
  ): Promise<{ overall?: Risk; folders: Risk[]; folderCount: number; notes: string[] }> {
    const summary = await summaryOf(graph);
    const subject = await subjectOf(graph, input, summary);
    const root = commonFolder(subject);
    const level = root ? root.split('/').length : 0;
    const inner = new Set(
      subject.paths.flatMap((path) => foldersAround(path).slice(level + 1, level + 1 + input.depth)),
    );
    const [top] = subject.paths.length > 0 ? await graph.nodes([riskFactId(root)]) : [];
    if (!top) return { folders: [], folderCount: 0, notes: summary.gaps };
    const facts = await graph.nodes([...inner].map(riskFactId));
    const keys = groupBy(
      await graph.edges(
        [top, ...facts].map(({ id }) => id),
        'out',
        ['CITES'],
      ),
      ({ from }) => from,
    );
    const factorOf = (id: string): number => keys.get(id)?.length ?? 0;
    // What is at stake, for each person that it rests on.
    const exposure = (fact: typeof top): number =>
      (numberIn(fact, 'single') + numberIn(fact, 'unkept')) / Math.max(factorOf(fact.id), 1) ** 2;
    const shown = [
      top,
      ...facts.sort((a, b) => exposure(b) - exposure(a) || compareText(a.id, b.id)).slice(0, input.limit),
    ];
    const edges = shown.flatMap(({ id }) => keys.get(id) ?? []);
    const people = await nodesById(graph, targets(edges));
    evidence.add([...shown, ...people.values()], edges);
    const [overall, ...folders] = shown.map(
      (fact): Risk => ({
        folder: String(fact.props?.folder),
        busFactor: factorOf(fact.id),
        people: (keys.get(fact.id) ?? [])
          .sort((a, b) => numberIn(a, 'order') - numberIn(b, 'order'))
          .flatMap(({ to, props }) => {
            const person = people.get(to);
            return person ? { ...someone(person, summary), hash: shortHash(String(props?.latest)) } : [];
          }),
        files: numberIn(fact, 'files'),
        single: numberIn(fact, 'single'),
        unkept: numberIn(fact, 'unkept'),
      }),
    );
    return { overall, folders, folderCount: facts.length, notes: summary.gaps };
  },

  render({ overall, folders, folderCount, notes }, input) {
    if (!overall)
      return [`Nobody's commits are known for ${input.symbol ?? input.in ?? 'this repository'}.`, ...notes].join(' ');
    return [
      `Bus factor of ${overall.folder || 'the whole'}: ${riskRow(overall)}`,
      ...(folders.length > 0 ? ['Folders, riskiest first:'] : []),
      ...folders.map((risk) => `  ${risk.folder}/: ${riskRow(risk)}`),
      ...leftOut(folderCount - folders.length, 'raise limit, or name a folder'),
      ...notes,
    ].join('\n');
  },
});

function riskRow({ busFactor: factor, people, files, single, unkept }: Risk): string {
  const who =
    people.length > 0
      ? ` (${some(
          people.map((person) => `${nameOf(person)} ${person.hash}`),
          3,
        )})`
      : '';
  return `${factor}${who}; ${plural(files, 'file')}, ${single} mostly one person's${unkept > 0 ? `, ${unkept} with no active author` : ''}`;
}
