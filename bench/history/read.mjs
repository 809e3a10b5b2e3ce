// Times reading a repository's history beside the `git log` that feeds it, and then some updates.
// usage: node bench/history/read.mjs FOLDER [--runs 3]
import { spawnSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { borrow, load, median, milliseconds, scratch } from './harness.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '3' } },
});
const { readHistory, logArguments, SqliteStore } = await load(
  'ingest/git/read.ts',
  'ingest/git/log.ts',
  'store/sqlite/store.ts',
);
const { root, moveTo } = borrow(resolve(positionals[0] ?? '.'));

const runs = [];
for (let run = 0; run < Number(values.runs); run++) {
  const store = await SqliteStore.open(join(scratch, `${run}.db`));
  const readAt = (commit) => {
    moveTo(commit);
    return milliseconds(() => readHistory({ root, store }));
  };
  const before = process.cpuUsage();
  const readMs = await readAt('HEAD');
  const { user, system } = process.cpuUsage(before);
  const gitLogMs = await milliseconds(() =>
    spawnSync('git', logArguments('renames'), { cwd: root, maxBuffer: 2 ** 31 }),
  );
  const unchangedMs = await readAt('HEAD');
  await readAt('HEAD~1');
  const nextCommitMs = await readAt('HEAD');
  const backHundredMs = await readAt('HEAD~100');
  runs.push({
    gitLogMs,
    readMs,
    ownCpuMs: Math.round((user + system) / 1000),
    unchangedMs,
    nextCommitMs,
    backHundredMs,
  });
  store.close();
}
const result = Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(runs.map((run) => run[key]))]));
console.log(JSON.stringify({ ...result, ratio: Math.round((100 * result.readMs) / result.gitLogMs) / 100 }));
