import { hashText } from '../../graph/hash.ts';
import { commitId, pullId, UNNAMED_COMMIT } from '../../graph/history.ts';
import { type RevertClaim, revertClaim } from './messages.ts';
import { type Pulls, pullMeant } from './pulls.ts';
import type { Rows } from './rows.ts';
import type { Timeline } from './timeline.ts';

/** What each commit and merged pull request undid, and why. Returns the ids of those that undid something. */
export function addReverts(rows: Rows, { steps, ancestry, repository }: Timeline, pulls: Pulls): string[] {
  const reverts = new Set<string>();
  const { scope } = repository;
  const quoted = new Set<number>();
  for (const { commit } of steps) if (commit.revert?.title) quoted.add(hashText(commit.revert.title));
  /** The latest commit or pull request so far with each title that some revert quotes. */
  const titled = new Map<number, string>();

  function named({ hashes, pulls: numbers }: RevertClaim, place = steps.length): string[] {
    const commits = hashes.map((hash) => steps[ancestry.find(hash) ?? -1]?.id ?? commitId(hash, scope));
    return [...commits, ...numbers.map((number) => pullMeant(pulls, number, place)?.id ?? pullId(number, scope))];
  }

  function add(from: string, targets: readonly string[], reason: string): void {
    for (const to of new Set(targets)) {
      if (to === from) continue;
      rows.edge('REVERTS', from, to, reason ? { reason } : undefined);
      reverts.add(from);
    }
  }

  for (const [place, { id, commit }] of steps.entries()) {
    const pull = pulls.byPlace[place];
    if (commit.revert) {
      const targets = named(commit.revert, place);
      const byTitle = titled.get(hashText(commit.revert.title ?? ''));
      // A rebase or squash changes the hash that the message names, and leaves the title.
      const isLost = commit.revert.hashes.every((hash) => ancestry.find(hash) === undefined);
      if (byTitle && isLost && commit.revert.pulls.length === 0) targets.splice(0, targets.length, byTitle);
      // The merge of a revert repeats its message, and changes nothing by itself.
      if (commit.parents.length < 2) add(id, targets.length > 0 ? targets : [UNNAMED_COMMIT], commit.revert.reason);
    }
    const titleKey = pull?.landing === place ? hashText(pull.title) : undefined;
    if (quoted.has(commit.subjectKey)) titled.set(commit.subjectKey, id);
    else if (pull && titleKey && quoted.has(titleKey) && !titled.has(titleKey)) titled.set(titleKey, pull.id);
  }

  for (const { id, thread } of pulls.byNumber.values()) {
    const claim = thread?.state === 'merged' ? revertClaim(thread.title, thread.body, repository.name) : undefined;
    if (claim) add(id, named(claim), claim.reason);
  }
  return [...reverts];
}
