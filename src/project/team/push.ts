import { UsageError } from '../../platform/errors.ts';
import { findRoot } from '../../platform/paths.ts';
import type { OnProgress } from '../../platform/progress.ts';
import { readSettings } from '../../platform/settings.ts';
import type { GraphClient } from '../../store/falkordb/client.ts';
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
import { codeOf, publicationOf, publish } from './publication.ts';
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
  const send = options.brain === undefined ? fromClone(findRoot(folder), options) : fromBrain(options.brain, options);
  // A wrong password or graph is reported before the slow work.
  await prepareGraph(client);
  const result = await send(client);
  const { name } = result.pushed;
  await linkRepositories(client, name, options.onProgress);
  return { ...result, graph: client.graph, notes: await syncNotes(folder, { ...options, repo: name }) };
}

export async function removeFromTeam(name: string, graph: string | undefined): Promise<void> {
  const team = teamGraph(graph);
  await remove(team.client, named(await team.current(), name).pushed.name);
}

type Sending = (client: GraphClient) => Promise<PushResult>;

const SENDING = 'Sending what changed';

function fromClone(root: string, { repo, source, onProgress }: PushOptions): Sending {
  return (client) =>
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
        onProgress?.(SENDING);
        return project.read(async (graph) =>
          publish(client, graph, {
            ...extras,
            code: await codeOf(graph),
            source: source ? contextOf(folder, graph).source : undefined,
          }),
        );
      }),
    );
}

function fromBrain(owner: string, { repo, onProgress }: PushOptions): Sending {
  const brain = Brain.open(owner);
  const name = owner.toLowerCase();
  const extras = { name: repo ?? name, origin: `brain/${name}`, firstCommit: 'none' };
  // A journal would slow every sync of the brain, so it is compared whole.
  return (client) =>
    brain
      .read((graph) => {
        onProgress?.(SENDING);
        return push(client, extras.name, () => publicationOf(graph, extras));
      }, onProgress)
      .finally(() => brain.close());
}
