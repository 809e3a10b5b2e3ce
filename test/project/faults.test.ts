// The built program, on machines and in repositories where something is wrong.
import { execFile, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { Connection } from '../../src/store/database.ts';
import { program, tinyProject } from '../support/project.ts';

const FILES = { 'lib.py': 'def used(): pass\n', 'app.py': 'from lib import used\ndef main(): used()\n' };
const indexFile = ({ root }) => join(root, '.codelore/graph.db');

function expectAnswer(project, options) {
  const result = project.run(['callers', 'used'], options);
  expect(result.stdout, result.stderr).toContain('app.py:2');
  return result;
}

function tamper(project, sql) {
  const connection = new Connection(indexFile(project));
  connection.exec(sql);
  connection.close();
}

test('answers with no commits, changes nothing that git sees, and then needs no git', () => {
  const project = tinyProject(FILES);
  const before = project.git('status', '--porcelain');
  expect(project.run(['index'])).toMatchObject({ status: 0, stderr: '' });
  expect(project.git('status', '--porcelain')).toBe(before);
  const bin = mkdtempSync(join(tmpdir(), 'bin-'));
  writeFileSync(join(bin, 'git'), `#!/bin/sh\n: > ${bin}/ran\n`, { mode: 0o755 });
  expectAnswer(project);
  expectAnswer(project, { env: { ...process.env, PATH: bin } });
  expect(readdirSync(bin)).toEqual(['git']);
});

test('answers with no git program, and says how it listed the files', () => {
  const project = tinyProject({ ...FILES, '.gitignore': 'private.py', 'private.py': 'def hidden(): pass' });
  const env = { ...process.env, PATH: '/nowhere' };
  expectAnswer(project, { env });
  expect(project.run(['status'], { env }).stdout).toContain('git was not found');
  const exported = project.run(['export'], { env });
  expect(exported.stdout).toContain('lib.py::used');
  expect(exported.stdout).not.toContain('hidden');
});

test.each(['HOME', 'TMPDIR'])('refuses the folder that is %s, in one line', (variable) => {
  const { root, run } = tinyProject(FILES, { git: false });
  const { status, stderr } = run(['index'], { env: { ...process.env, [variable]: root } });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^codelore: .* not a project.*\n$/)]);
  expect(existsSync(join(root, '.codelore'))).toBe(false);
});

test.each([
  ['its header', (bytes) => bytes.fill(1, 0, 100)],
  ['its end', (bytes) => bytes.subarray(0, bytes.length / 2)],
  ['its pages', (bytes) => bytes.fill(1, 20_000)],
])('rebuilds an index that has lost %s, and says so', (_, spoil) => {
  const project = tinyProject(FILES);
  expectAnswer(project);
  writeFileSync(indexFile(project), spoil(readFileSync(indexFile(project))));
  expect(expectAnswer(project).stderr).toContain('was damaged');
});

test('rebuilds an index whose stored facts are garbled', () => {
  const project = tinyProject(FILES);
  expectAnswer(project);
  tamper(project, `UPDATE facts SET bytes = x'ffffff7fffffff7f0102'`);
  project.write({ 'app.py': `${FILES['app.py']}\n` });
  expect(expectAnswer(project).stderr).toContain('was damaged');
});

test('rebuilds an index from another version', () => {
  const project = tinyProject(FILES);
  expectAnswer(project);
  tamper(project, `UPDATE meta SET value = 'newer' WHERE key = 'stamp'; DROP TABLE edges; CREATE TABLE later (x)`);
  expectAnswer(project);
});

test('on a full disk it says so, and the last graph stays', () => {
  const project = tinyProject(FILES);
  expectAnswer(project);
  project.write({ 'big.py': Array.from({ length: 3000 }, (_, at) => `def f${at}(): pass\n`).join('') });
  const limited = ['-c', 'ulimit -f 128; exec "$0" "$1" index', process.execPath, program];
  const { status, stderr } = spawnSync('sh', limited, { cwd: project.root, encoding: 'utf8' });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^codelore: .*disk is full.*\n$/)]);
  expect(expectAnswer(project).stderr).toBe('');
  expect(project.json('status').lastUpdate.parsed).toBe(1);
});

test('keeps the index of a read-only checkout in the data folder', () => {
  const project = tinyProject(FILES, { git: false });
  chmodSync(project.root, 0o555);
  // Root may write anywhere, unless it gives up the right.
  const asUser = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];
  const [command, ...args] = [...asUser, process.execPath, program, 'status', '--json'];
  const status = JSON.parse(execFileSync(command, args, { cwd: project.root }));
  chmodSync(project.root, 0o755);
  expect(status.index.file).toContain(process.env.CODELORE_HOME);
  expect(status.nodes.Function).toBe(2);
});

test('neither believes nor changes an index that was committed', () => {
  const origin = tinyProject(FILES);
  expectAnswer(origin);
  tamper(origin, 'DELETE FROM edges');
  origin.git('add', '--force', '.codelore');
  origin.commit('with an index');
  const clone = tinyProject({}, { git: false });
  clone.git('clone', '--quiet', origin.root, '.');
  expectAnswer(clone);
  expect(clone.git('status', '--porcelain', '--ignored')).toBe('');
});

test('does not believe an index that came in an archive', () => {
  const [origin, copy] = [tinyProject(FILES, { git: false }), tinyProject({}, { git: false })];
  expectAnswer(origin);
  tamper(origin, 'DELETE FROM edges');
  cpSync(origin.root, copy.root, { recursive: true, preserveTimestamps: true });
  expectAnswer(copy);
});

test.each(['.codelore', '.codelore/graph.db', '.codelore/.gitignore'])('writes through no link at %s', (path) => {
  const outside = tinyProject({ 'graph.db': 'mine' }, { git: false });
  const project = tinyProject({ ...FILES, [`${path}/x`]: '' }, { git: false });
  rmSync(join(project.root, path), { recursive: true });
  symlinkSync(join(outside.root, path === '.codelore' ? '' : 'graph.db'), join(project.root, path));
  expectAnswer(project);
  expect(readdirSync(outside.root)).toEqual(['graph.db']);
  expect(readFileSync(join(outside.root, 'graph.db'), 'utf8')).toBe('mine');
});

test('processes that start together all answer, and build once', async () => {
  const project = tinyProject(FILES);
  const ask = () => promisify(execFile)(process.execPath, [program, 'callers', 'used'], { cwd: project.root });
  for (const result of await Promise.all([ask(), ask(), ask(), ask()])) {
    expect(result).toMatchObject({ stdout: expect.stringContaining('app.py:2'), stderr: '' });
  }
  expect(project.json('status').index.generation).toBe(1);
});

test('readers pass a writer, and the next writer takes over when it dies', async () => {
  const project = tinyProject(FILES);
  expectAnswer(project);
  expectAnswer(project);
  const hold = `const { DatabaseSync } = require('@photostructure/sqlite');
    globalThis.db = new DatabaseSync(process.argv[1]);
    db.exec('BEGIN IMMEDIATE; DELETE FROM edges');
    console.log('locked');
    process.stdin.resume();`;
  const writer = spawn(process.execPath, ['-e', hold, indexFile(project)]);
  await once(writer.stdout, 'data');
  project.git('add', '--all');
  expectAnswer(project);
  project.write({ 'more.py': FILES['app.py'] });
  const waiting = promisify(execFile)(process.execPath, [program, 'callers', 'used'], { cwd: project.root });
  setTimeout(() => writer.kill('SIGKILL'), 400);
  expect((await waiting).stdout).toMatch(/app\.py:2[\s\S]*more\.py:2/);
});
