// Kills builds and updates at random moments. The next graph must be whole, right, and come without a warning.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cloneOf, codelore, env, exportHash, folderArgument, git, program, removeIndex } from './runs.mjs';

const clone = cloneOf(folderArgument('bench/kills.mjs REPOSITORY [KILLS]'), 'clone');
const kills = Number(process.argv[3] ?? 100);
const commits = ['HEAD', 'HEAD~20'].map((name) => git(clone, 'rev-parse', name));

let longest = 0;
const expected = commits.map((commit) => {
  git(clone, 'checkout', '--quiet', commit);
  removeIndex(clone);
  longest = Math.max(longest, codelore(clone, 'index').cost.seconds);
  return exportHash(clone);
});

const tally = { builds: 0, updates: 0, endedFirst: 0, wrong: 0 };
for (let run = 0; tally.builds + tally.updates < kills; run++) {
  const isBuild = run % 4 < 2;
  git(clone, 'checkout', '--quiet', commits[run % 2]);
  if (isBuild) removeIndex(clone);
  const child = spawn(process.execPath, [program, 'index'], { cwd: clone, env, stdio: 'ignore' });
  const timer = setTimeout(() => child.kill('SIGKILL'), Math.random() * longest * 1000);
  const [, signal] = await once(child, 'exit');
  clearTimeout(timer);
  tally[signal ? (isBuild ? 'builds' : 'updates') : 'endedFirst']++;
  if (exportHash(clone) !== expected[run % 2]) tally.wrong++;
}
console.log(JSON.stringify(tally));
process.exitCode = tally.wrong > 0 ? 1 : 0;
