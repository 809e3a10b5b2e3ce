// Builds the brain of a made-up organisation from a GitHub on loopback, syncs it, and times warm questions.
// usage: node bench/history/brain.mjs [--scale 10]
import { execFile } from 'node:child_process';
import { parseArgs, promisify } from 'node:util';
import { generateOrg } from '../../test/support/github/generate.mjs';
import { startGitHub } from '../../test/support/github/server.mjs';
import { load, median, milliseconds, program, scratch } from './harness.mjs';

const { values } = parseArgs({ options: { scale: { type: 'string', default: '1' } } });
const github = await startGitHub(generateOrg(scratch, { scale: Number(values.scale) }));
const env = { ...process.env, GH_ENTERPRISE_TOKEN: github.token };
let printed;
async function brain(...args) {
  printed = JSON.parse(
    (await promisify(execFile)(process.execPath, [program, 'brain', ...args, '--json'], { cwd: scratch, env })).stdout,
  );
}

const buildMs = await milliseconds(() => brain('build', 'acme', '--url', github.url));
const { nodes } = printed;
const { points } = github;
const syncMs = await milliseconds(() => brain('sync', 'acme'));
const syncPoints = github.points - points;
await github.close();

const { askBrain } = await load('project/brain.ts');
const QUESTIONS = [
  'who_knows repo0/src/vector',
  'who_knows file1.ts',
  'who_knows vector1 index2',
  'owners repo1/src/cache',
  'top_reviewers',
  'decision_trail repo2/src/parser',
  'reverts',
  'recent',
  'find_path dev3 repo5/src/cache/part0/file119.ts',
  'impact_of_leaving dev9',
  'bus_factor',
  'teams',
  'search vector1 index2',
  'node repo0#12',
];
const warmMs = {};
for (const line of QUESTIONS) {
  const [question, ...words] = line.split(' ');
  const times = [];
  for (let run = 0; run < 9; run++)
    times.push(await milliseconds(() => askBrain('acme', { question, words, folder: scratch }, { keepOpen: true })));
  warmMs[line] = median(times);
}
const total = Object.values(nodes).reduce((a, b) => a + b);
console.log(JSON.stringify({ nodes: total, byKind: nodes, buildMs, points, syncMs, syncPoints, warmMs }, undefined, 2));
