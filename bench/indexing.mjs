// Prints the table of docs/performance.md: whole-process time and peak memory for copies of any folders. Needs GNU time.
// With `--peer`, CodeGraph's program takes turns with ours, and each figure is followed by the median of its figure over ours.
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, lstatSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { DEFINE, env, program, scratch } from './runs.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '3' }, peer: { type: 'string' } },
});
if (positionals.length === 0) {
  console.error('usage: node bench/indexing.mjs [--runs N] [--peer CODEGRAPH] FOLDER...');
  process.exit(2);
}

const QUERY = 'how are errors reported when parsing fails';
const SOURCE = /\.(py|ts|js|go|java|rb|php|rs|c|cpp|cs|kt|swift)$/;
const LEFT_OUT = ['.codelore', '.codegraph', 'node_modules'];
const PEER_ENV = { CODEGRAPH_NO_DAEMON: '1', CODEGRAPH_NO_UPDATE_CHECK: '1', CODEGRAPH_TELEMETRY: '0' };
const ours = {
  command: [process.execPath, program],
  folder: '.codelore',
  build: ['index', '--no-history'],
  update: ['index', '--no-history'],
  complete: ['index'],
};
const peer = values.peer && {
  command: [resolve(values.peer)],
  folder: '.codegraph',
  build: ['init', '--yes'],
  update: ['sync'],
  complete: ['sync'],
};

function run(tool, cwd, args) {
  const report = join(scratch, 'time');
  const start = performance.now();
  execFileSync('/usr/bin/time', ['-o', report, '-f', '%M', ...tool.command, ...args], {
    cwd,
    env: { ...env, ...PEER_ENV },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  return { seconds: (performance.now() - start) / 1000, megabytes: Number(readFileSync(report, 'utf8')) / 1024 };
}

let edits = 0;

function measure(tool, root, edited) {
  const index = join(root, tool.folder);
  rmSync(index, { recursive: true, force: true });
  const build = run(tool, root, tool.build);
  const size = readdirSync(index).reduce((sum, name) => sum + statSync(join(index, name)).size, 0) / 2 ** 20;
  const addition = `added${edits++}`;
  appendFileSync(edited, `\n${DEFINE[extname(edited)]?.(addition) ?? ''}\n`);
  const edit = run(tool, root, tool.update).seconds;
  run(tool, root, tool.complete);
  return [build.seconds, edit, run(tool, root, ['explore', QUERY]).seconds, build.megabytes, size];
}

/** A middling source file. Where no definition can be added in its language, the edit is a blank line. */
function fileToEdit(root) {
  const sources = readdirSync(root, { recursive: true })
    .filter((path) => SOURCE.test(path) && !path.endsWith('.d.ts'))
    .map((path) => join(root, path))
    .filter((file) => lstatSync(file).isFile() && lstatSync(file).size > 4000)
    .sort();
  if (sources.length === 0) throw new Error('the folder has no source file of over 4 KB');
  return sources[sources.length >> 1];
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const seconds = (value) => `${value.toFixed(value < 10 ? 2 : 1)} s`;
const megabytes = (value) => `${value.toFixed(value < 10 ? 1 : 0)} MB`;

console.log('| Repository | Cold index | Edit | `explore` | Peak memory | Index |\n|---|---|---|---|---|---|');
for (const folder of positionals) {
  const root = join(scratch, 'copy');
  cpSync(folder, root, { recursive: true, verbatimSymlinks: true, filter: (at) => !LEFT_OUT.includes(basename(at)) });
  const edited = fileToEdit(root);
  // The first run after an installation also caches the program's compiled code.
  measure(ours, root, edited);
  const rounds = Array.from({ length: Number(values.runs) }, () => ({
    theirs: peer && measure(peer, root, edited),
    own: measure(ours, root, edited),
  }));
  const cells = [seconds, seconds, seconds, megabytes, megabytes].map((format, at) => {
    const figure = format(median(rounds.map(({ own }) => own[at])));
    return peer ? `${figure} (${median(rounds.map(({ own, theirs }) => theirs[at] / own[at])).toFixed(1)}×)` : figure;
  });
  console.log(`| ${basename(resolve(folder))} | ${cells.join(' | ')} |`);
  rmSync(root, { recursive: true, force: true });
}
