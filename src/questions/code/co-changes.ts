import * as z from 'zod/mini';
import { isCodeFile } from '../../graph/architecture.ts';
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import { limit, subject, within } from '../fields.ts';
import { brief, leftOut, plural } from '../format.ts';
import { type Context, defineQuestion } from '../question.ts';
import { compareText, isWithin } from '../subject.ts';
import { share } from './links.ts';
import { answerApart, renderApart } from './targets.ts';

export interface Companion {
  path: string;
  commits: number;
  /** About the share of the subject's commits that also changed this file. */
  weight: number;
  /** False for a file that is not indexed as code, such as a change log. */
  isCode: boolean;
}

interface Companions {
  shown: Companion[];
  total: number;
}

export const coChanges = defineQuestion({
  name: 'co_changes',
  summary: 'Files that commits usually change together with a file',
  example: 'src/itsdangerous/signer.py',
  subject: 'symbol',
  needs: ['history'],
  input: z.object({ ...subject, limit: limit(12), in: within }),

  async ask(input, context) {
    // History also knows files that have no node, such as manifests.
    const path = input.symbol;
    const file: GraphNode = { id: path, kind: 'File', name: path, qualname: '', path, line: 0, endLine: 0 };
    const companions = await companionsOf(context, [file], input.in, input.limit);
    if (companions.total > 0) return { results: [{ subject: brief(file), companions }], otherNamesakes: [] };
    return answerApart(context.graph, input, async ({ nodes }, sharers) => ({
      companions: await companionsOf(context, nodes, input.in, share(input.limit, sharers)),
    }));
  },

  render: (data) =>
    renderApart(data, ({ subject, companions: { shown, total } }) => {
      const what = subject.path || subject.name;
      if (total === 0) return [`No file has changed with ${what} often enough to tell.`];
      return [
        `${plural(total, 'file')} changed with ${what}:`,
        ...shown.flatMap(({ path, commits, weight, isCode }, index) => [
          ...(!isCode && shown[index - 1]?.isCode ? ['Not code:'] : []),
          `${path} (${plural(commits, 'commit')}, ${Math.round(weight * 100)}%)`,
        ]),
        ...leftOut(total - shown.length),
      ];
    }),
});

/** What changes with the files of these nodes: code first, each part by the number of shared commits. */
export async function companionsOf(
  { graph, evidence }: Context,
  nodes: readonly GraphNode[],
  folder: string | undefined,
  most: number,
): Promise<Companions> {
  const paths = new Set(nodes.map(({ path }) => path));
  const commitsOf = (edge: GraphEdge | undefined): number => Number(edge?.props?.commits ?? 0);
  const strongest = new Map<string, GraphEdge>();
  for (const edge of await graph.edges([...paths], 'out', ['CO_CHANGED'])) {
    if (paths.has(edge.to) || !isWithin(edge.to, folder)) continue;
    if (commitsOf(edge) > commitsOf(strongest.get(edge.to))) strongest.set(edge.to, edge);
  }
  const files = new Map((await graph.nodes([...strongest.keys()])).filter(isCodeFile).map((file) => [file.id, file]));
  const all = [...strongest.values()].map((edge) => ({
    path: edge.to,
    commits: commitsOf(edge),
    weight: Number(edge.props?.weight ?? 0),
    isCode: files.has(edge.to),
  }));
  all.sort((a, b) => Number(b.isCode) - Number(a.isCode) || b.commits - a.commits || compareText(a.path, b.path));
  const code = all.filter(({ isCode }) => isCode);
  // A long list of code must not hide the change log that nearly every commit edits.
  const usual = all.filter(({ isCode, weight }) => !isCode && weight >= 0.25).slice(0, Math.floor(most / 4));
  const shown =
    code.length > most - usual.length ? [...code.slice(0, most - usual.length), ...usual] : all.slice(0, most);
  const edges = shown.flatMap(({ path }) => strongest.get(path) ?? []);
  evidence.add(await graph.nodes([...new Set(edges.flatMap(({ from, to }) => [from, to]))]), edges);
  return { shown, total: all.length };
}
