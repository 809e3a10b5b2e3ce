// Scores `codelore tests` on the bugs that bench/plant-bugs.mjs planted, with whatever coverage is recorded for FOLDER.
// usage: node bench/select-tests.mjs FOLDER bugs.jsonl
// caught: the sample holds a test that fails. complete: `--all` holds every test that fails. Times are whole processes.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [folder, bugFile] = process.argv.slice(2);
const program = join(import.meta.dirname, '../dist/cli.js');
const [{ suite }, ...bugs] = readFileSync(bugFile, 'utf8').trim().split('\n').map(JSON.parse);
const codelore = (...args) => execFileSync(process.execPath, [program, ...args], { cwd: folder, maxBuffer: 2 ** 30 });

/** The tests of the suite that these picks run. A computed title matches whatever it could become. */
function expand(picks) {
  const exact = new Set(picks.map(({ id }) => id));
  const patterns = picks
    .filter(({ id }) => /[%$]/.test(id))
    .map(({ id }) => id.split(/\$\{.*?\}+|\$[\w.]+|%\w/).map((part) => part.replace(/\W/g, '\\$&')))
    .map((parts) => new RegExp(`^${parts.join('.*')}$`, 's'));
  const isRun = (test) => exact.has(test) || exact.has(test.split('::')[0]) || patterns.some((each) => each.test(test));
  return new Set(suite.filter(isRun));
}

codelore('index', '--no-history');
const results = bugs.map((bug) => {
  const file = join(folder, bug.path);
  const original = readFileSync(file, 'utf8');
  const lines = original.split('\n');
  lines[bug.line - 1] = lines[bug.line - 1].slice(0, bug.start) + bug.text + lines[bug.line - 1].slice(bug.end);
  writeFileSync(file, lines.join('\n'));
  try {
    const start = performance.now();
    codelore('tests');
    const ms = performance.now() - start;
    const { tests, sampled } = JSON.parse(codelore('tests', '--all', '--json'));
    const [picked, all] = [expand(tests.slice(0, sampled)), expand(tests)];
    const caught = bug.failing.some((test) => picked.has(test));
    const complete = bug.failing.every((test) => all.has(test));
    if (!caught || !complete) console.error(`${bug.path}:${bug.line}`, { caught, complete });
    return { caught, complete, picked: picked.size, all: all.size, ms };
  } finally {
    writeFileSync(file, original);
  }
});

const mean = (field) => results.reduce((sum, result) => sum + result[field], 0) / results.length;
console.log({
  bugs: bugs.length,
  suite: suite.length,
  caught: +(100 * mean('caught')).toFixed(1),
  meanPicked: +mean('picked').toFixed(1),
  complete: +(100 * mean('complete')).toFixed(1),
  meanAll: Math.round(mean('all')),
  medianMs: Math.round(results.map(({ ms }) => ms).sort((a, b) => a - b)[results.length >> 1]),
});
