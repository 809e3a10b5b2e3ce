// Times a first push of an indexed clone, and then a push for each of its last commits.
// usage: node bench/team/push.mjs REPOSITORY [--commits 3]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { git, milliseconds, scratch } from '../history/harness.mjs';
import { codelore, ownServer } from './common.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { commits: { type: 'string', default: '3' } },
});
const server = await ownServer();
const clone = join(scratch, 'clone');
git('.', 'clone', '--quiet', '--shared', positionals[0], clone);
const commits = git(clone, 'rev-list', '--first-parent', `--max-count=${Number(values.commits) + 1}`, 'HEAD').split(
  '\n',
);
for (const [at, commit] of commits.reverse().entries()) {
  git(clone, 'checkout', '--quiet', commit);
  // The same work on this machine's own graph, which a push has to do as well.
  const localMs = await milliseconds(() => codelore(clone, 'overview'));
  let report;
  const pushMs = await milliseconds(async () => {
    report = await codelore(clone, 'team', 'push');
  });
  const { nodes, edges, sent } = report;
  console.log(JSON.stringify({ push: at === 0 ? 'first' : 'one more commit', pushMs, localMs, nodes, edges, sent }));
}
await server.remove();
