// What the daemon and its workers use while ten projects lie idle, each having had a save. Linux only.
// usage: node bench/live/idle.mjs FOLDER... [--seconds 60]
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { asScratchUser, commandLine, declaration, round, sourceFiles } from './common.mjs';

const { folders, seconds } = commandLine({ seconds: 60 });
const TICKS_PER_SECOND = 100;

const sum = (values) => values.reduce((total, value) => total + Number(value), 0);
/** The process's own time, and that of the children which it has waited for. */
const cpuTicks = (pid) => sum(readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 15));
const megabytes = (pid, field) =>
  readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8').match(`\n${field}: +(\\d+)`)[1] / 1024;

await asScratchUser(async ({ codelore, clone, status, settled }) => {
  for (let at = 0; at < 10; at++) {
    const tree = clone(folders[at % folders.length], 'HEAD', `tree${at}`);
    codelore(tree, ['init']);
    const [path] = sourceFiles(tree, 1);
    appendFileSync(join(tree, path), declaration(path, 'idleProbe'));
  }
  await settled();
  await sleep(25_000);
  await settled();
  const { pid, projects } = await status();
  const pids = [pid, ...projects.flatMap(({ worker }) => worker ?? [])];
  const before = sum(pids.map(cpuTicks));
  await sleep(1000 * seconds);
  console.log(
    JSON.stringify({
      projects: projects.length,
      workers: pids.length - 1,
      percentOfCore: round((100 * (sum(pids.map(cpuTicks)) - before)) / TICKS_PER_SECOND / seconds),
      daemonResidentMB: Math.round(megabytes(pid, 'Rss')),
      allResidentMB: Math.round(sum(pids.map((each) => megabytes(each, 'Rss')))),
    }),
  );
});
