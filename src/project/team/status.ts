import { sumOf } from '../../platform/collections.ts';
import { type Pushed, readPushed } from '../../store/falkordb/layout.ts';
import { cloneAround } from './clone.ts';
import { teamGraph } from './connect.ts';
import { waitingNotes } from './outbox.ts';

export interface TeamStatus {
  graph: string;
  server: string;
  /** Of the server's memory, where it tells. */
  megabytes?: number;
  /** Notes on this machine that were written while the server was away, and are not yet stored. */
  waiting: number;
  repositories: (Pick<Pushed, 'name' | 'commit' | 'time' | 'hasSource' | 'edges'> & { nodes: number })[];
}

export async function teamStatus(graph: string | undefined): Promise<TeamStatus> {
  const { client } = teamGraph(graph);
  const repositories = (await readPushed(client)).map(({ name, commit, time, hasSource, counts, edges }) => {
    return { name, commit, time, hasSource, nodes: sumOf(Object.values(counts), (count) => count), edges };
  });
  return {
    graph: client.graph,
    server: client.place,
    megabytes: await client.megabytes(),
    waiting: waitingNotes(client).length,
    repositories,
  };
}

/** The one that `folder` is a clone of comes first. */
export async function repositoryNames(folder: string): Promise<string[]> {
  const { readers } = await teamGraph().current();
  const own = cloneAround(folder)?.among(readers);
  return [...new Set([...(own ? [own] : []), ...readers])].map(({ pushed }) => pushed.name);
}
