import { setImmediate } from 'node:timers/promises';
import { commitId, HISTORY_SUMMARY } from '../../graph/history.ts';
import type { NodeKind } from '../../graph/model.ts';
import { sumOf } from '../../platform/collections.ts';
import { UserError } from '../../platform/errors.ts';
import type { SqliteStore } from '../../store/sqlite/store.ts';
import { type Step, writeInTurns } from '../../store/sqlite/turns.ts';
import { Ancestry } from './ancestry.ts';
import { type CloneState, isTooLong, MOST_COMMITS, readMailmap, readTree } from './clone.ts';
import type { CommitRecord } from './commit.ts';
import { deriveHistory } from './derive.ts';
import { commitNode, readLog } from './log.ts';
import { type PackedCommits, packCommits, unpackCommits } from './packing.ts';
import type { HistoryProgress, HistorySource } from './read.ts';
import type { Hosted, Repository } from './repository.ts';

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
/** Stands for the caches while a first reading is under way. */
const BEGUN = '';

const HISTORY_NODES: NodeKind[] = ['Repo', 'Commit', 'Person', 'PullRequest', 'Issue', 'Comment', 'Release', 'Fact'];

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

/** Reads the commits that are new, and adds the steps that write and remove the nodes of commits. */
async function updateCommits(
  steps: Step[],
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
      steps.push((changes) => changes.putNodes(batch.map((logged) => commitNode(logged, scope))));
      onRead(batch.length);
    });
  }
  const ancestry = new Ancestry(state.head, known);
  const lost = old.filter(({ hash }) => ancestry.placeOf(hash) === undefined);
  steps.push((changes) => changes.removeNodes(lost.map(({ hash }) => commitId(hash, scope))));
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

/** Removes what a first reading wrote before it was cut short. */
async function removeRemains(store: SqliteStore): Promise<void> {
  const nodes = await store.find({ kinds: HISTORY_NODES });
  // A brain's files are history's too.
  const files = await store.edges(
    nodes.flatMap(({ id, kind }) => (kind === 'Repo' ? id : [])),
    'in',
    ['PART_OF'],
  );
  const ids = [...nodes.map(({ id }) => id), ...files.map(({ from }) => from)];
  await store.write(async (changes) => {
    changes.removeNodes(ids);
    changes.removeEdges(['CO_CHANGED', 'PART_OF']);
    // Modules and features have owners too, which are not history's.
    const owned = await store.allEdges(['OWNED_BY']);
    const groups = new Set((await store.find({ kinds: ['Module', 'Feature'] })).map(({ id }) => id));
    changes.removeEdges(
      ['OWNED_BY'],
      owned.flatMap(({ from }) => (groups.has(from) ? [] : from)),
    );
  });
}

/** Reads git, works out the rows, and adds to `steps` all that must be written. */
async function plan(
  store: SqliteStore,
  clones: readonly Clone[],
  caches: ReadonlyMap<string, Cache>,
  steps: Step[],
  progress?: HistoryProgress,
): Promise<Record<string, string>> {
  let total = 0;
  function onRead(count: number): void {
    total += count;
    progress?.(total);
  }
  // Settled one and all, so that no git is still running after another's failure.
  const outcomes = await Promise.allSettled(
    clones.map(async (clone) =>
      describe(clone, await updateCommits(steps, clone, caches.get(clone.place?.scope ?? ''), onRead)),
    ),
  );
  const repositories = outcomes.map((outcome) => {
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  });
  for (const [scope, { commits }] of caches) {
    if (repositories.some((repository) => repository.scope === scope)) continue;
    steps.push((changes) => changes.removeNodes(unpackCommits(commits).map(({ hash }) => commitId(hash, scope))));
  }

  const { rows, summary } = await deriveHistory(repositories);
  const { writes, checksums } = rows.since(JSON.parse((await store.meta(CHECKSUMS)) ?? '{"ids":[],"sums":[]}'));
  steps.push(...writes);
  await setImmediate();
  const kept = repositories.map(({ scope, ancestry }, at) => [
    scope,
    { basis: basisOf((clones[at] as Clone).state), commits: packCommits(ancestry) } satisfies Cache,
  ]);
  return {
    [CHECKSUMS]: JSON.stringify(checksums),
    [HISTORY_SUMMARY]: JSON.stringify({ ...summary, digest: sumOf(checksums.sums, Math.abs) }),
    [CACHES]: JSON.stringify(kept),
  };
}

/**
 * An update is planned without the write lock, and is then one short transaction. A first reading is too long for that:
 * it writes as it goes and lets other writers in, and no question about history is answered before `done` is written.
 */
export async function updateHistory(
  store: SqliteStore,
  clones: readonly Clone[],
  done: Record<string, string>,
  progress?: HistoryProgress,
): Promise<void> {
  const stored = await store.meta(CACHES);
  if (stored === BEGUN) await removeRemains(store);
  const steps: Step[] = stored ? [] : [(changes) => changes.setMeta(CACHES, BEGUN)];
  const planning = plan(store, clones, new Map(JSON.parse(stored || '[]')), steps, progress).then((meta) => {
    steps.push((changes) => {
      // Another version of the program may have emptied the index meanwhile.
      if (!changes.connection.value('SELECT 1 FROM meta WHERE key = ?', CACHES))
        throw new UserError('the index was rebuilt while history was being read: ask again');
      for (const [key, value] of Object.entries({ ...meta, ...done })) changes.setMeta(key, value);
    });
  });
  if (!stored) return writeInTurns(store, steps, planning);
  await planning;
  await store.write((changes) => {
    for (const step of steps) step(changes);
  });
}
