import { type HistorySummary, repoId } from '../../graph/history.ts';
import type { GraphNode } from '../../graph/model.ts';
import { addCommits, addTouches } from './authorship.ts';
import { addCoChanges } from './co-change.ts';
import { addDiscussions } from './discussions.ts';
import { addActualOwners, addDeclaredOwners } from './ownership.ts';
import { pullsOf } from './pulls.ts';
import { addReleases } from './releases.ts';
import type { Repository } from './repository.ts';
import { addReverts } from './reverts.ts';
import { Reviews } from './reviews.ts';
import { type Roster, rosterOf } from './roster.ts';
import { plainNode, Rows } from './rows.ts';
import { type Timeline, timelineOf } from './timeline.ts';

/** Everything in the graph of history but the commits' own nodes, which never change and are written as they are read. */
export function deriveHistory(repositories: readonly Repository[]): { rows: Rows; summary: HistorySummary } {
  const rows = new Rows();
  const roster = rosterOf(repositories);
  const reviews = new Reviews();
  const timelines = repositories.map((repository) => timelineOf(repository, roster));
  for (const timeline of timelines) {
    const pulls = pullsOf(timeline, roster);
    addRepository(rows, timeline);
    addCommits(rows, timeline);
    addTouches(rows, timeline);
    addCoChanges(rows, timeline);
    addDiscussions(rows, timeline, pulls, roster, reviews);
    addReverts(rows, timeline, pulls);
    addReleases(rows, timeline, pulls);
    addDeclaredOwners(rows, timeline, roster);
    addActualOwners(rows, timeline);
  }
  reviews.addTo(rows);
  const latest = timelines.reduce((time, timeline) => Math.max(time, latestTime(timeline)), 0);
  addPeople(rows, timelines, roster);
  const summary: HistorySummary = {
    latest,
    repositories: repositories.map(({ name, scope, url }) => ({ name, scope, url })),
    files: timelines.flatMap(({ files }) => [...files]),
    deleted: timelines.flatMap(deletedPaths),
    gaps: repositories.flatMap(({ gaps, scope }) => gaps.map((gap) => (scope ? `${scope.slice(0, -1)}: ${gap}` : gap))),
  };
  return { rows, summary };
}

/** Of the last few commits, so that neither an old patch at the head nor one wrong clock long ago decides it. */
function latestTime({ steps, repository }: Timeline): number {
  const committed = steps.slice(-20).reduce((time, { commit }) => Math.max(time, commit.time), 0);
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

/** A person's `time` is that of their own latest commit, comment or review. */
function addPeople(rows: Rows, timelines: readonly Timeline[], roster: Roster): void {
  const activity = new Map(roster.people.map((person) => [person, { commits: 0, time: 0 }]));
  function note(person: GraphNode, time: number, commits: number): void {
    const own = activity.get(person) as { commits: number; time: number };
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
  for (const [person, { commits, time }] of activity) {
    rows.node({ ...person, time: time || undefined, props: { ...person.props, commits } });
  }
}
