// Installs the last commit in each way that the README gives, with the Node on PATH and no compiler, and asks it questions.
// It needs the npm registry, and so is no part of `npm test`. usage: npm run test:install [-- WAY…]
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const MOST_MEGABYTES = 60;
const scratch = mkdtempSync(join(tmpdir(), 'codelore-install-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

function folder(name) {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

const tools = folder('tools');
for (const name of ['node', 'npm', 'npx', 'git', 'sh', 'du', 'sed', 'basename', 'uname']) {
  symlinkSync(execFileSync('which', [name], { encoding: 'utf8' }).trim(), join(tools, name));
}
// `npm run` describes this checkout in lower-case variables, which would steer the installs.
const inherited = Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache)$)/.test(name));
const env = { ...Object.fromEntries(inherited), PATH: tools, CODELORE_HOME: folder('data'), CODELORE_NO_DAEMON: '1' };
const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
const QUIETLY = ['--no-audit', '--no-fund', '--prefer-offline'];

function freshClone(name) {
  run(scratch, 'git', 'clone', '--quiet', '--no-local', '--depth=1', resolve(import.meta.dirname, '../..'), name);
  return join(scratch, name);
}

// Its name has a space and an accent, as many a user's folder has.
const clone = freshClone('a cloné');

/** One file for each kind of parser: native, WebAssembly, and gzipped WebAssembly. */
const SOURCES = {
  'a.ts': 'export function leaf() {}\nexport function stem() {\n  leaf();\n}\n',
  'a.py': 'def leaf():\n    pass\n\ndef stem():\n    leaf()\n',
  'A.kt': 'fun leaf() {}\n\nfun stem() {\n    leaf()\n}\n',
};

function expectAnswers(name, ...command) {
  const project = folder(`project for ${name}`);
  for (const [path, text] of Object.entries(SOURCES)) writeFileSync(join(project, path), text);
  const callers = run(project, ...command, 'callers', 'leaf');
  for (const path of Object.keys(SOURCES)) assert.match(callers, new RegExp(`^${path}:\\d+ stem$`, 'm'));
  assert.match(run(project, ...command, 'doctor'), /ok +Native libraries/);
}

function installGlobally(name, ...args) {
  const prefix = folder(`prefix for ${name}`);
  run(scratch, 'npm', 'install', '--global', '--prefix', prefix, ...QUIETLY, ...args);
  expectAnswers(name, join(prefix, 'bin/codelore'));
  const licences = readFileSync(join(prefix, 'lib/node_modules/codelore/dist/LICENSES.txt'), 'utf8');
  for (const bundled of ['zod', 'react', 'web-tree-sitter']) assert.match(licences, new RegExp(`^${bundled} \\d`, 'm'));
  const megabytes = (Number.parseInt(run(prefix, 'du', '-sk', '.'), 10) * 1024) / 1e6;
  assert.ok(megabytes < MOST_MEGABYTES, `it takes ${megabytes} MB`);
  return `${megabytes.toFixed(1)} MB`;
}

let packed;
function tarball() {
  if (!packed) {
    run(clone, 'npm', 'ci', ...QUIETLY);
    expectAnswers('clone', 'node', join(clone, 'dist/cli.js'));
    packed = join(clone, run(clone, 'npm', 'pack', '--silent').split('\n').at(-1));
  }
  return packed;
}

const WAYS = {
  start: () => assert.match(run(freshClone('started'), 'npm', 'start'), /Load-bearing code/),
  // npm links to the folder, and takes no room of its own.
  folder: () => void installGlobally('folder', freshClone('linked')),
  tarball: () => installGlobally('tarball', '--ignore-scripts', tarball()),
  git: () => installGlobally('git', `git+${pathToFileURL(clone)}`),
  npx: () => expectAnswers('npx', 'npx', '--yes', ...QUIETLY, `--package=${tarball()}`, 'codelore'),
};

console.log(`Node ${process.version}, npm ${run(scratch, 'npm', '--version')}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WAYS)) {
  console.log(`${name}: ${WAYS[name]() ?? 'works'}`);
}
