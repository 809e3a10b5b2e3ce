import { commitId, HISTORY_SUMMARY } from '../../graph/history.ts';
import type { GraphChanges, GraphReader } from '../../graph/ports.ts';
import { sumOf } from '../../platform/collections.ts';
import { Ancestry } from './ancestry.ts';
import { type CloneState, isTooLong, MOST_COMMITS, readMailmap, readTree } from './clone.ts';
import type { CommitRecord } from './commit.ts';
import { deriveHistory } from './derive.ts';
import { commitNode, readLog } from './log.ts';
import { type PackedCommits, packCommits, unpackCommits } from './packing.ts';
import type { HistoryProgress, HistorySource } from './read.ts';
import type { Hosted, Repository } from './repository.ts';
import type { Checksums } from './rows.ts';

type Clone = HistorySource & { state: CloneState };

/** The commits of one repository that are in the graph. */
interface Cache {
  /** What, apart from a commit's hash, decides how it was read. */
  basis: string;
  commits: PackedCommits;
}

// The ingester's own notes, which are of no use to a reader of the graph.
const CACHES = 'cache.history.commits';
const CHECKSUMS = 'cache.history.checksums';

const basisOf = ({ boundary, detail }: CloneState): string => `${detail} ${boundary}`;

function gapsOf({ head, boundary, detail }: CloneState, { commits }: Ancestry, hosted: Hosted | undefined): string[] {
  const gaps: string[] = [];
  if (!head) gaps.push('There is no git history here.');
  if (boundary.length > 0)
    gaps.push('The clone is shallow, so older work is missing: `git fetch --unshallow` gets it.');
  if (detail === 'messages') gaps.push('The clone has no trees, so the files that commits changed are unknown.');
  if (head && commits.length === 0)
    gaps.push(`A history of over ${MOST_COMMITS} commits is not read: use a shallow clone.`);
  if (hosted?.isPartial) gaps.push('Fetching from GitHub was interrupted: `codelore brain sync` gets the rest.');
  return gaps;
}

/** Reads the commits that are new, and writes and removes the nodes of commits. */
async function updateCommits(
  changes: GraphChanges,
  { root, state, place }: Clone,
  cache: Cache | undefined,
  onRead: (count: number) => void,
): Promise<Ancestry> {
  const scope = place?.scope ?? '';
  const old = cache ? unpackCommits(cache.commits) : [];
  const usable = cache?.basis === basisOf(state) ? old : [];
  const known = new Map<string, CommitRecord>();
  for (const commit of usable) known.set(commit.hash, commit);
  if (state.head && !known.has(state.head) && (known.size > 0 || !(await isTooLong(root, state.head)))) {
    const range = [state.head, ...usable.slice(-1).map(({ hash }) => `^${hash}`)];
    const boundary = new Set(state.boundary);
    await readLog(root, range, state.detail, (batch) => {
      for (const { record } of batch) {
        // Git shows the oldest commit of a shallow clone as if it had added every file.
        if (boundary.has(record.hash)) record.changes = [];
        known.set(record.hash, record);
      }
      changes.putNodes(batch.map((logged) => commitNode(logged, scope)));
      onRead(batch.length);
    });
  }
  const ancestry = new Ancestry(state.head, known);
  changes.removeNodes(
    old.filter(({ hash }) => ancestry.placeOf(hash) === undefined).map(({ hash }) => commitId(hash, scope)),
  );
  return ancestry;
}

async function describe({ root, state, place, hosted: source }: Clone, ancestry: Ancestry): Promise<Repository> {
  const hosted = source?.load();
  const signatures = new Set<string>();
  for (const { author, coauthors, reviewers } of ancestry.commits) {
    signatures.add(author);
    if (coauthors || reviewers) for (const other of [...(coauthors ?? []), ...(reviewers ?? [])]) signatures.add(other);
  }
  const [tree, mailmap] = await Promise.all([readTree(root, state), readMailmap(root, [...signatures])]);
  return {
    ...(place ?? { name: state.remote?.name ?? '', scope: '', url: state.remote?.url }),
    ...tree,
    ancestry,
    tags: new Map(state.tags),
    mailmap,
    gaps: gapsOf(state, ancestry, hosted),
    hosted,
  };
}

export async function updateHistory(
  graph: GraphReader,
  changes: GraphChanges,
  clones: readonly Clone[],
  progress?: HistoryProgress,
): Promise<void> {
  const caches = new Map<string, Cache>(JSON.parse((await graph.meta(CACHES)) ?? '[]'));
  let total = 0;
  function onRead(count: number): void {
    total += count;
    progress?.(total);
  }
  // Settled one and all, so that none is still writing when another's failure ends the transaction.
  const outcomes = await Promise.allSettled(
    clones.map(async (clone) =>
      describe(clone, await updateCommits(changes, clone, caches.get(clone.place?.scope ?? ''), onRead)),
    ),
  );
  const repositories = outcomes.map((outcome) => {
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  });
  for (const [scope, { commits }] of caches) {
    if (repositories.some((repository) => repository.scope === scope)) continue;
    changes.removeNodes(unpackCommits(commits).map(({ hash }) => commitId(hash, scope)));
  }

  const { rows, summary } = deriveHistory(repositories);
  const checksums: Checksums = JSON.parse((await graph.meta(CHECKSUMS)) ?? '{"ids":[],"sums":[]}');
  const written = rows.write(changes, checksums);
  changes.setMeta(CHECKSUMS, JSON.stringify(written));
  changes.setMeta(HISTORY_SUMMARY, JSON.stringify({ ...summary, digest: sumOf(written.sums, Math.abs) }));
  const kept = repositories.map(({ scope, ancestry }, at) => [
    scope,
    { basis: basisOf((clones[at] as Clone).state), commits: packCommits(ancestry) } satisfies Cache,
  ]);
  changes.setMeta(CACHES, JSON.stringify(kept));
}
