// Kills builds, updates and `remember` at random moments. The next answer must be whole, right, and come without a warning,
// and no note that was confirmed may be missing.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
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

/** Gives what the command printed, and whether it was still running after a random part of `seconds`. */
async function killWithin(seconds, ...args) {
  const child = spawn(process.execPath, [program, ...args], { cwd: clone, env, stdio: ['ignore', 'pipe', 'ignore'] });
  const timer = setTimeout(() => child.kill('SIGKILL'), Math.random() * seconds * 1000);
  const [printed, [, signal]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  clearTimeout(timer);
  return { printed, wasKilled: signal !== null };
}

const tally = { builds: 0, updates: 0, remembers: 0, endedFirst: 0, wrong: 0, confirmedNotes: 0, lostNotes: 0 };

async function killIndex(run) {
  const isBuild = run % 4 < 2;
  git(clone, 'checkout', '--quiet', commits[run % 2]);
  if (isBuild) removeIndex(clone);
  const { wasKilled } = await killWithin(longest, 'index');
  tally[wasKilled ? (isBuild ? 'builds' : 'updates') : 'endedFirst']++;
  if (exportHash(clone) !== expected[run % 2]) tally.wrong++;
}

const confirmed = [];

/** Each follows a note that is left to finish, which gives the time to aim within, and one more note to lose. */
async function killRemember(run) {
  const { stdout, cost } = codelore(clone, 'remember', `Note ${run} is whole`);
  const { printed, wasKilled } = await killWithin(cost.seconds * 1.1, 'remember', `Note ${run}b is whole`);
  tally[wasKilled ? 'remembers' : 'endedFirst']++;
  confirmed.push(...`${stdout}${printed}`.match(/note:[0-9a-f]+/g));
  const { notes } = JSON.parse(codelore(clone, 'recall', '--limit', '1000', '--json').stdout);
  tally.wrong += notes.filter((note) => !/^Note \w+ is whole$/.test(note.text)).length;
  tally.confirmedNotes = confirmed.length;
  tally.lostNotes = confirmed.filter((id) => !notes.some((note) => note.id === id)).length;
}

for (let run = 0; tally.builds + tally.updates < (2 * kills) / 3; run++) await killIndex(run);
for (let run = 0; tally.builds + tally.updates + tally.remembers < kills; run++) await killRemember(run);
console.log(JSON.stringify(tally));
process.exitCode = tally.wrong + tally.lostNotes > 0 ? 1 : 0;
