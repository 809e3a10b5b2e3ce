import * as z from 'zod/mini';
import type { GraphReader } from '../../graph/ports.ts';
import { HISTORY_VERSION } from '../../ingest/git/read.ts';
import { defineQuestion } from '../question.ts';

export interface Version {
  /** Differs between any two states of one graph. */
  version: string;
}

export async function versionOf(graph: GraphReader): Promise<string> {
  return `${await graph.meta('generation')} ${await graph.meta(HISTORY_VERSION)}`;
}

export const version = defineQuestion({
  name: 'version',
  summary: 'A value that changes whenever the graph does',
  example: '',
  needs: ['history'],
  input: z.object({}),
  ask: async (_, { graph }): Promise<Version> => ({ version: await versionOf(graph) }),
  render: (data) => data.version,
});
