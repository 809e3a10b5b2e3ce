import { UsageError } from '../../platform/errors.ts';
import { findRoot } from '../../platform/paths.ts';
import type { OnProgress } from '../../platform/progress.ts';
import { readSettings } from '../../platform/settings.ts';
import type { Publication } from '../../store/falkordb/entries.ts';
import { prepareGraph } from '../../store/falkordb/layout.ts';
import { type PushResult, push, remove } from '../../store/falkordb/push.ts';
import { withProject } from '../ask.ts';
import { Brain } from '../brain.ts';
import { contextOf } from '../context.ts';
import { readRecording } from '../coverage.ts';
import { withCheckout } from './checkout.ts';
import { Clone } from './clone.ts';
import { teamGraph } from './connect.ts';
import { linkRepositories } from './dependencies.ts';
import { named } from './pick.ts';
import { codeOf, publicationOf } from './publication.ts';
import { type Synced, syncNotes, type Target } from './sharing.ts';

export interface PushOptions extends Target {
  source?: boolean;
  onProgress?: OnProgress;
}

export interface PushReport extends PushResult {
  graph: string;
  notes: Synced;
}

export async function pushToTeam(folder: string, options: PushOptions): Promise<PushReport> {
  if (options.repo !== undefined && !/^[^/\s]+$/.test(options.repo))
    throw new UsageError('--repo takes a name without spaces or slashes.');
  const { client } = teamGraph(options.graph);
  const read = options.brain === undefined ? fromClone(findRoot(folder), options) : fromBrain(options.brain, options);
  // A wrong password or graph is reported before the slow work.
  await prepareGraph(client);
  const result = await read((publication) => {
    options.onProgress?.('Sending what changed');
    return push(client, publication);
  });
  const { name } = result.pushed;
  await linkRepositories(client, name, options.onProgress);
  return { ...result, graph: client.graph, notes: await syncNotes(folder, { ...options, repo: name }) };
}

export async function removeFromTeam(name: string, graph: string | undefined): Promise<void> {
  const team = teamGraph(graph);
  await remove(team.client, named(await team.current(), name).pushed.name);
}

type Reading = (send: (publication: Publication) => Promise<PushResult>) => Promise<PushResult>;

function fromClone(root: string, { repo, source, onProgress }: PushOptions): Reading {
  return (send) =>
    withCheckout(root, (folder, commit) =>
      withProject(folder, async (project) => {
        await project.refresh({ onProgress });
        await project.satisfy(['history', 'ranks', 'architecture'], { onProgress });
        const clone = new Clone(root);
        const { name, origin, firstCommit = clone.firstCommit() } = clone.identity;
        const { alwaysRunTests } = readSettings(folder);
        const extras = {
          name: repo ?? name,
          origin,
          firstCommit,
          commit,
          alwaysRunTests,
          recording: await readRecording(root),
        };
        return project.read(async (graph) =>
          send(
            await publicationOf(graph, {
              ...extras,
              code: await codeOf(graph),
              source: source ? contextOf(folder, graph).source : undefined,
            }),
          ),
        );
      }),
    );
}

function fromBrain(owner: string, { repo, onProgress }: PushOptions): Reading {
  const brain = Brain.open(owner);
  const name = owner.toLowerCase();
  const extras = { name: repo ?? name, origin: `brain/${name}`, firstCommit: 'none' };
  return (send) =>
    brain.read(async (graph) => send(await publicationOf(graph, extras)), onProgress).finally(() => brain.close());
}
