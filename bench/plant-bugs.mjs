// Plants one-token bugs in a Go or Vitest project, one at a time, and prints which tests each one fails.
// usage: node bench/plant-bugs.mjs FOLDER SEED COUNT [SOURCE_FOLDER] > bugs.jsonl
// Bugs that no test notices, that do not compile or that hang are dropped. bench/select-tests.mjs scores the result.
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';

const [folder, seed, count, sourceFolder = '.'] = process.argv.slice(2);
process.chdir(folder);
const isGo = existsSync('go.mod');
const scratch = mkdtempSync(join(tmpdir(), 'plant-'));

const SWAPS = {
  ' === ': ' !== ',
  ' !== ': ' === ',
  ' == ': ' != ',
  ' != ': ' == ',
  ' < ': ' <= ',
  ' <= ': ' < ',
  ' > ': ' >= ',
  ' >= ': ' > ',
  ' && ': ' || ',
  ' || ': ' && ',
  ' + ': ' - ',
  ' - ': ' + ',
  true: 'false',
  false: 'true',
  '!': '',
};
const TOKEN = / (?:[=!]==?|[<>]=?|&&|\|\||[+-]) |\b(?:true|false)\b|(?<=[ (])!(?=\w)|(?<![\w.])\d+(?![\w.])/g;
const NOT_CODE = /\/\*[\s\S]*?\*\/|\/\/.*|"(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*'|`[^`]*`/g;
const LONE_CALL = /^(\s+)([\w.#]+\(.*\))$/;

function* sitesOf(path) {
  const code = readFileSync(path, 'utf8').replace(NOT_CODE, (text) => text.replace(/./g, '\0'));
  for (const [index, line] of code.split('\n').entries()) {
    const site = (start, old, text) => ({ path, line: index + 1, start, end: start + old.length, text });
    for (const { 0: token, index: start } of line.matchAll(TOKEN)) {
      yield site(start, token, SWAPS[token] ?? String(Number(token) + 1));
    }
    const call = LONE_CALL.exec(line);
    if (call) yield site(call[1].length, call[2], '');
  }
}

const run = (program, args) => spawnSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 30, timeout: 240_000 });

/** Each test's id and whether it failed. */
function goOutcomes() {
  const files = new Map();
  const module = /^module (\S+)/m.exec(readFileSync('go.mod', 'utf8'))[1];
  for (const path of tracked.filter((name) => name.endsWith('_test.go'))) {
    for (const [, name] of readFileSync(path, 'utf8').matchAll(/^func (Test\w*)/gm)) {
      files.set(`${join(module, path, '..')} ${name}`, path);
    }
  }
  const { stdout } = run('go', ['test', '-json', '-vet=off', '-timeout=30s', './...']);
  if (stdout.includes('test timed out')) return [];
  const events = stdout.split('\n').flatMap((line) => (line.startsWith('{') ? [JSON.parse(line)] : []));
  return events
    .filter(({ Action, Test }) => ['pass', 'fail'].includes(Action) && Test && !Test.includes('/'))
    .map(({ Action, Package, Test }) => [`${files.get(`${Package} ${Test}`)}::${Test}`, Action === 'fail']);
}

/** A test file that does not import `path`, however indirectly, cannot notice it and is not run. */
function vitestOutcomes(path) {
  const report = join(scratch, 'report.json');
  rmSync(report, { force: true });
  const options = ['--run', '--maxWorkers=1', '--coverage.enabled=false', '--reporter=json', `--outputFile=${report}`];
  run('node_modules/.bin/vitest', [...(path ? ['related', path] : []), ...options]);
  if (!existsSync(report)) return [];
  return JSON.parse(readFileSync(report, 'utf8')).testResults.flatMap((file) =>
    file.assertionResults.map((test) => [
      `${relative('.', file.name)}::${[...test.ancestorTitles, test.title].join(' > ')}`,
      test.status === 'failed',
    ]),
  );
}

const tracked = execFileSync('git', ['ls-files', '-z', sourceFolder], { encoding: 'utf8' }).split('\0');
const outcomes = isGo ? goOutcomes : vitestOutcomes;
const failures = (all) => [...new Set(all.filter(([, failed]) => failed).map(([id]) => id))];
const order = (site) =>
  createHash('sha1')
    .update(seed + JSON.stringify(site))
    .digest('hex');

const clean = outcomes();
const alreadyFailing = failures(clean);
console.log(JSON.stringify({ suite: [...new Set(clean.map(([id]) => id))] }));

const sites = tracked
  .filter((path) => (isGo ? /\.go$/ : /\.[jt]sx?$/).test(path) && !/[._](test|spec|d|pb)\./.test(path))
  .flatMap((path) => [...sitesOf(path)])
  .map((site) => [order(site), site])
  .sort(([a], [b]) => a.localeCompare(b));

let planted = 0;
for (const [, site] of sites) {
  const original = readFileSync(site.path, 'utf8');
  const lines = original.split('\n');
  const line = lines[site.line - 1];
  writeFileSync(
    site.path,
    lines.with(site.line - 1, line.slice(0, site.start) + site.text + line.slice(site.end)).join('\n'),
  );
  try {
    const failing = failures(outcomes(site.path)).filter((id) => !alreadyFailing.includes(id));
    if (failing.length === 0) continue;
    console.log(JSON.stringify({ ...site, failing }));
    if (++planted === Number(count)) break;
  } finally {
    writeFileSync(site.path, original);
  }
}
rmSync(scratch, { recursive: true });
