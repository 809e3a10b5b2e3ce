// Follows a repository's last commits by updates, and compares each graph with one built from nothing.
import { cloneOf, codelore, exportHash, folderArgument, git, removeIndex } from './runs.mjs';

const folder = folderArgument('bench/replay.mjs REPOSITORY [COMMITS]');
const [updated, fresh] = [cloneOf(folder, 'a/clone'), cloneOf(folder, 'b/clone')];
const count = Number(process.argv[3] ?? 20);
const [first, ...commits] = git(updated, 'rev-list', '--first-parent', '--reverse', `-${count + 1}`, 'HEAD').split(
  '\n',
);

git(updated, 'checkout', '--quiet', first);
codelore(updated, 'index');
for (const commit of commits) {
  for (const clone of [updated, fresh]) git(clone, 'checkout', '--quiet', commit);
  const { stdout, cost } = codelore(updated, 'index', '--no-history', '--json');
  const { parsed, resolved } = JSON.parse(stdout);
  removeIndex(fresh);
  const equal = exportHash(updated) === exportHash(fresh);
  if (!equal) process.exitCode = 1;
  console.log(JSON.stringify({ commit: commit.slice(0, 7), equal, parsed, resolved, ...cost }));
}
