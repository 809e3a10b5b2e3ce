import * as z from 'zod/mini';
import { type Cluster, readArchitecture } from '../../graph/architecture.ts';
import { limit, within } from '../fields.ts';
import { leftOut, plural, some, withNotes } from '../format.ts';
import { defineQuestion } from '../question.ts';
import { isWithin } from '../subject.ts';
import { size } from './groups.ts';

const FILES_SHOWN = 3;

export const clusters = defineQuestion({
  name: 'clusters',
  summary: 'Communities of files that refer to each other more than to the rest, whatever their folders',
  example: '--in packages',
  subject: 'in',
  needs: ['architecture'],
  input: z.object({ in: within, limit: limit(12) }),

  async ask(input, { graph, evidence }): Promise<{ clusters: Cluster[]; total: number }> {
    const all = (await readArchitecture(graph, 'clusters')) ?? [];
    const kept = all.filter(({ files }) => files.some((path) => isWithin(path, input.in)));
    const shown = kept.slice(0, input.limit);
    evidence.add(await graph.nodes(shown.flatMap(({ files }) => central(files, input.in).slice(0, FILES_SHOWN))));
    return { clusters: shown, total: kept.length };
  },

  render({ clusters, total }, input) {
    if (total === 0) return `No files in ${input.in ?? 'this repository'} form a cluster.`;
    return [
      `${plural(total, 'cluster')}, largest first, each with its most connected files:`,
      ...clusters.flatMap(({ name, files, lines, cohesion }) => [
        withNotes(name, size({ files: files.length, lines }), `${Math.round(cohesion * 100)}% of ties inside`),
        `  ${some(central(files, input.in), FILES_SHOWN)}`,
      ]),
      ...leftOut(total - clusters.length),
    ].join('\n');
  },
});

function central(files: readonly string[], folder: string | undefined): string[] {
  return files.filter((path) => isWithin(path, folder));
}
