import { setImmediate } from 'node:timers/promises';
import { type HistorySummary, QUIET_AFTER, repoId } from '../../graph/history.ts';
import type { GraphNode } from '../../graph/model.ts';
import { addCommits, addTouches } from './authorship.ts';
import { addCoChanges } from './co-change.ts';
import { addDiscussions } from './discussions.ts';
import { addBusFactors, areasOf } from './knowledge.ts';
import { addActualOwners, addDeclaredOwners } from './ownership.ts';
import { pullsOf } from './pulls.ts';
import { addReleases } from './releases.ts';
import type { Repository } from './repository.ts';
import { addReverts } from './reverts.ts';
import { Reviews } from './reviews.ts';
import { type Roster, rosterOf } from './roster.ts';
import { plainNode, Rows } from './rows.ts';
import { type Timeline, timelineOf } from './timeline.ts';

/**
 * Everything in the graph of history but the commits' own nodes, which never change and are written as they are read.
 * It pauses between its passes, so that this process can answer a question or give way to another writer.
 */
export async function deriveHistory(
  repositories: readonly Repository[],
): Promise<{ rows: Rows; summary: HistorySummary }> {
  const rows = new Rows();
  const roster = rosterOf(repositories);
  const reviews = new Reviews();
  const timelines = repositories.map((repository) => timelineOf(repository, roster));
  const latest = timelines.reduce((time, timeline) => Math.max(time, latestTime(timeline)), 0);
  await setImmediate();
  const stakes = new Map(timelines.flatMap((timeline) => [...addTouches(rows, timeline)]));
  const reverts: string[] = [];
  for (const timeline of timelines) {
    const pulls = pullsOf(timeline, roster);
    addRepository(rows, timeline);
    addCommits(rows, timeline);
    await setImmediate();
    addCoChanges(rows, timeline);
    addDiscussions(rows, timeline, pulls, roster, reviews);
    addReleases(rows, timeline, pulls);
    await setImmediate();
    addDeclaredOwners(rows, timeline, roster);
    addActualOwners(rows, timeline);
    reverts.push(...addReverts(rows, timeline, pulls));
  }
  reviews.addTo(rows);

  const activity = activityOf(timelines, roster);
  const isActive = (person: GraphNode): boolean => latest - (activity.get(person)?.time ?? 0) < QUIET_AFTER;
  addBusFactors(rows, stakes, isActive, latest);
  const [standings, areas] = [reviews.standings(), areasOf(stakes, isActive, latest)];
  for (const [person, { commits, time }] of activity) {
    const props = { ...person.props, commits, ...standings.get(person.id), ...areas.get(person) };
    rows.node({ ...person, time: time || undefined, props });
  }

  const summary: HistorySummary = {
    latest,
    repositories: repositories.map(({ name, scope, url }) => ({ name, scope, url })),
    files: timelines.flatMap(({ files }) => [...files]),
    deleted: timelines.flatMap(deletedPaths),
    renamed: timelines.flatMap(({ renamed }) => renamed),
    bots: roster.people.filter((person) => person.props?.bot).map(({ id }) => id),
    reverts,
    gaps: repositories.flatMap(({ gaps, scope }) => gaps.map((gap) => (scope ? `${scope.slice(0, -1)}: ${gap}` : gap))),
  };
  return { rows, summary };
}

/** Of the last few commits, so that neither an old patch at the head nor a wrong clock decides it. */
function latestTime({ steps, repository }: Timeline): number {
  const times = steps.slice(-20).map(({ commit }) => commit.time);
  const committed = Math.max(0, ...times.filter((time) => time < Date.now() / 1000 + QUIET_AFTER));
  return (repository.hosted?.threads ?? []).reduce((time, thread) => Math.max(time, thread.time), committed);
}

function deletedPaths({ steps, files }: Timeline): string[] {
  const deleted = new Set<string>();
  for (const { paths } of steps) for (const path of paths) if (!files.has(path)) deleted.add(path);
  return [...deleted].sort();
}

function addRepository(rows: Rows, { repository, steps, files }: Timeline): void {
  const { name, scope, url } = repository;
  if (!name) return;
  const head = steps.at(-1)?.commit;
  const props = { commits: steps.length, files: files.size, ...(url && { url }), ...(head && { head: head.hash }) };
  rows.node(plainNode('Repo', repoId(name), name, { time: head?.time, props }));
  // Only a work tree's code is indexed, so among several repositories the files have no other source.
  if (!scope) return;
  for (const path of files) {
    rows.node(plainNode('File', path, path.slice(path.lastIndexOf('/') + 1), { path }));
    rows.edge('PART_OF', path, repoId(name));
  }
}

interface Activity {
  commits: number;
  /** Of the person's own latest commit, comment or review. */
  time: number;
}

function activityOf(timelines: readonly Timeline[], roster: Roster): Map<GraphNode, Activity> {
  const activity = new Map(roster.people.map((person) => [person, { commits: 0, time: 0 }]));
  function note(person: GraphNode, time: number, commits: number): void {
    const own = activity.get(person) as Activity;
    own.commits += commits;
    own.time = Math.max(own.time, time);
  }
  for (const { steps, repository } of timelines) {
    for (const { commit, authors } of steps) {
      for (const person of authors) note(person, commit.time, commit.parents.length < 2 ? 1 : 0);
      for (const signature of commit.reviewers ?? []) note(roster.signer(repository, signature), commit.time, 0);
    }
    for (const thread of repository.hosted?.threads ?? []) {
      for (const { author, time } of [thread, ...thread.remarks]) if (author) note(roster.holder(author), time, 0);
      if (thread.merge?.by) note(roster.holder(thread.merge.by), thread.merge.time, 0);
    }
  }
  return activity;
}
