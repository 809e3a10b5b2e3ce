// Takes what has changed on GitHub into an archive. Every page is stored as it comes, so an interrupted fetch goes on
// from where it stopped.
import { statOf } from '../../platform/files.ts';
import type { Archive } from './archive.ts';
import type { GitHubClient } from './client.ts';
import { commitsByEmail } from './clones.ts';
import { accountsBehind, type Glance, releasesOf } from './repositories.ts';
import { type ThreadKind, threadPages } from './threads.ts';

/** How far the threads of one kind have been fetched. */
interface Progress {
  /** All that was last updated at or before this time is in the archive. */
  since: number;
  /** For a pass that is under way: the newest time when it began, and where it goes on. */
  pass?: { newest: number; after: string };
}

export interface Fetching {
  client: GitHubClient;
  archive: Archive;
  /** Where a repository's commits are. */
  cloneOf(glance: Glance): string;
  /** Brings that clone up to date. Not given for somebody's own work tree. */
  updateClone?(glance: Glance): Promise<void>;
  /** Told of each page, with how many of its threads were new or changed. */
  onThreads(kind: ThreadKind, count: number): void;
}

/** Each clone takes a git process, and GitHub's own limits bound the rest. */
const REPOSITORIES_AT_ONCE = 4;

/** Like `Promise.all`, but nothing is still running when it fails. */
async function settle(work: Promise<unknown>[]): Promise<void> {
  const failed = (await Promise.allSettled(work)).find((outcome) => outcome.status === 'rejected');
  if (failed) throw failed.reason;
}

/** A thread that is updated during a pass moves to the front, where the next pass finds it. */
async function fetchThreads({ client, archive, onThreads }: Fetching, glance: Glance, kind: ThreadKind): Promise<void> {
  const repository = glance.name;
  const { since, pass } = archive.mark<Progress>(repository, kind) ?? { since: 0 };
  if (!pass && glance.updated[kind] <= since) return;
  archive.setUnfinished(true);
  const newest = pass?.newest ?? glance.updated[kind];
  for await (const { threads, next } of threadPages(client, { repository, kind, since, after: pass?.after ?? null })) {
    const progress: Progress = next === null ? { since: newest } : { since, pass: { newest, after: next } };
    onThreads(kind, archive.putThreads(repository, threads, kind, progress));
  }
}

async function fetchAllThreads(fetching: Fetching, glance: Glance, kind: ThreadKind): Promise<void> {
  const wasInterrupted = fetching.archive.mark<Progress>(glance.name, kind)?.pass;
  if (wasInterrupted) await fetchThreads(fetching, glance, kind);
  await fetchThreads(fetching, glance, kind);
}

async function fetchReleases({ client, archive }: Fetching, glances: readonly Glance[]): Promise<void> {
  const changed = glances.filter(({ name, released }) => archive.mark(name, 'releases') !== released);
  for (const [{ name, released }, releases] of await releasesOf(client, changed))
    archive.putReleases(name, releases, released);
}

/** `inTurn` runs one piece of work at a time, so that two repositories do not both look up the authors that they share. */
async function fetchCommits(
  { client, archive, cloneOf, updateClone }: Fetching,
  glance: Glance,
  inTurn: (work: () => Promise<void>) => Promise<void>,
): Promise<void> {
  const isCurrent = archive.mark(glance.name, 'commits') === glance.pushed && statOf(cloneOf(glance));
  // A work tree may have pulled since, whatever GitHub says.
  if (isCurrent && updateClone) return;
  await updateClone?.(glance);
  const commits = await commitsByEmail(cloneOf(glance));
  await inTurn(async () => {
    const known = archive.accounts();
    const unknown = [...commits].filter(([email]) => !known.has(email));
    for await (const accounts of accountsBehind(client, glance, unknown)) archive.putAccounts(accounts);
  });
  if (!isCurrent) archive.markCommits(glance.name, glance.pushed);
}

/** After a failure no further repository is begun, and all that has been fetched stays. */
export async function fetchRepositories(fetching: Fetching, glances: readonly Glance[]): Promise<void> {
  const queue = [...glances];
  let lastTurn = Promise.resolve();
  function inTurn(turn: () => Promise<void>): Promise<void> {
    lastTurn = lastTurn.then(turn);
    return lastTurn;
  }
  async function work(): Promise<void> {
    for (let glance = queue.shift(); glance; glance = queue.shift()) {
      await settle([
        fetchCommits(fetching, glance, inTurn),
        fetchAllThreads(fetching, glance, 'PullRequest'),
        fetchAllThreads(fetching, glance, 'Issue'),
      ]).catch((error) => {
        queue.length = 0;
        throw error;
      });
    }
  }
  await settle([...Array.from({ length: REPOSITORIES_AT_ONCE }, work), fetchReleases(fetching, glances)]);
  fetching.archive.setUnfinished(false);
}
