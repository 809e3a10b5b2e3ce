// Replays a repository's last commits. Before each, it asks who knows the files that the commit will change, and counts how
// often its author is among the first three, beside a ranking by the number of commits to those files.
// usage: node bench/history/replay.mjs FOLDER [--commits 300]
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { borrow, git, load, scratch } from './harness.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { commits: { type: 'string', default: '300' } },
});
const folder = resolve(positionals[0] ?? '.');
const { readHistory, SqliteStore, expertsOn, topicOfPaths } = await load(
  'ingest/git/read.ts',
  'store/sqlite/store.ts',
  'questions/history/experts.ts',
  'questions/history/topic.ts',
);
const { root, moveTo } = borrow(folder);
const store = await SqliteStore.open(join(scratch, 'graph.db'));
const readAt = (commit) => {
  moveTo(commit);
  return readHistory({ root, store });
};

// Authors are told by all of the emails that they have by the end, for both rankings alike. Bots' commits are skipped.
await readAt('HEAD');
const tasks = [];
for (const line of git(folder, 'rev-list', '--no-merges', '--min-parents=1', '--parents', '--topo-order', 'HEAD').split(
  '\n',
)) {
  if (tasks.length === Number(values.commits)) break;
  const [commit, parent] = line.split(' ');
  const { from } = (await store.edges([`commit:${commit}`], 'in', ['AUTHORED'])).find(({ props }) => !props.coauthor);
  const [author] = await store.nodes([from]);
  const paths = git(folder, 'diff-tree', '-r', '-z', '--name-only', '--diff-filter=MD', parent, commit)
    .split('\0')
    .filter(Boolean);
  if (!author.props.bot && paths.length > 0) tasks.unshift({ parent, paths, emails: author.props.emails });
}

async function byCommitCount({ commits, summary }) {
  const counts = new Map();
  for (const { from } of await store.edges([...commits.keys()], 'in', ['AUTHORED'])) {
    if (!summary.bots.includes(from)) counts.set(from, (counts.get(from) ?? 0) + 1);
  }
  return [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a)).slice(0, 3);
}

const hits = { whoKnows: 0, commitCount: 0 };
for (const { parent, paths, emails } of tasks) {
  await readAt(parent);
  const topic = await topicOfPaths(store, paths);
  const { people } = await expertsOn({ graph: store, evidence: { add() {} } }, topic, 3);
  const holdsAuthor = async (ids) =>
    (await store.nodes(ids)).some(({ props }) => props.emails.some((email) => emails.includes(email)));
  hits.whoKnows += await holdsAuthor(people.map(({ id }) => id));
  hits.commitCount += await holdsAuthor(await byCommitCount(topic));
}
const percent = (count) => Math.round((1000 * count) / tasks.length) / 10;
console.log(
  JSON.stringify({ commits: tasks.length, whoKnows: percent(hits.whoKnows), commitCount: percent(hits.commitCount) }),
);
