import { renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Project } from '../../src/project/project.ts';
import { exportOf, openProject } from '../support/open.ts';

const FILES = {
  'lib.py': 'def used():\n    return 1\n',
  'app.py': 'from lib import used, later\ndef main():\n    used()\n    later()\n',
  'other.py': 'def alone(): pass\n',
};

async function built() {
  const project = openProject(FILES);
  expect(await project.calls()).toEqual(['app.py::main > lib.py::used']);
  return project;
}

test('an edit that changes nothing outward resolves one file, and keeps its callers', async () => {
  const { project, write, calls } = await built();
  write({ 'lib.py': '\n\ndef used():\n    """Now documented."""\n    return 1\n' });
  expect(await project.refresh()).toEqual({ changed: 1, parsed: 1, resolved: 1 });
  expect(await calls()).toEqual(['app.py::main > lib.py::used']);
});

test('a new definition connects the call that waited for it, and resolves no other file', async () => {
  const { project, write, calls } = await built();
  write({ 'lib.py': `${FILES['lib.py']}def later(): pass\n` });
  expect(await project.refresh()).toEqual({ changed: 1, parsed: 1, resolved: 2 });
  expect(await calls()).toContain('app.py::main > lib.py::later');
});

test('a file that is saved unchanged is not parsed, and the generation stands', async () => {
  const { project, write } = await built();
  const { generation } = project;
  write(FILES);
  expect(await project.refresh()).toEqual({ changed: 0, parsed: 0, resolved: 0 });
  expect(project.generation).toBe(generation);
});

test('edits of the same size, in the same instant and with the old time restored, are all seen', async () => {
  const { root, write, functions } = await built();
  const { atime, mtime } = statSync(join(root, 'other.py'));
  for (let count = 10; count < 30; count++) {
    write({ 'other.py': `def f${count}(): pass\n` });
    utimesSync(join(root, 'other.py'), atime, mtime);
    expect(await functions()).toContain(`other.py::f${count}`);
  }
});

test('given paths, it looks only at those, unless one is new, gone or a rule', async () => {
  const { project, write } = await built();
  write({ 'lib.py': '', 'other.py': '' });
  expect(await project.refresh({ paths: ['other.py', 'other.py.swp'] })).toMatchObject({ changed: 1 });
  write({ 'new.py': '' });
  expect(await project.refresh({ paths: ['new.py'] })).toMatchObject({ changed: 2 });
  write({ 'new.py': null });
  expect(await project.refresh({ paths: ['new.py'] })).toMatchObject({ changed: 1 });
});

test("a long-lived project sees another writer's updates, and outlives its index", async () => {
  const { project, root, write, calls } = await built();
  const other = Project.open(root);
  onTestFinished(() => other.close());
  const generations = [project.generation];
  write({ 'lib.py': 'def later(): pass\n' });
  await other.refresh();
  write({ 'app.py': `${FILES['app.py']}\n` });
  expect(await calls()).toEqual(['app.py::main > lib.py::later']);
  generations.push(project.generation);
  rmSync(join(root, '.codelore'), { recursive: true });
  write({ 'lib.py': FILES['lib.py'] });
  expect(await calls()).toEqual(['app.py::main > lib.py::used']);
  expect(project.generation).toBeGreaterThan(generations[1]);
  expect(generations[1]).toBeGreaterThan(generations[0]);
});

test('refreshes that overlap lose no edit', async () => {
  const { project, write } = await built();
  const refreshes = [];
  for (let count = 0; count < 5; count++) {
    write({ [`new${count}.py`]: '' });
    refreshes.push(project.refresh());
    await new Promise(setImmediate);
  }
  await Promise.all(refreshes);
  expect((await project.files()).filter((path) => path.startsWith('new'))).toHaveLength(5);
});

test('closing a project in the middle of an update frees the lock, and loses nothing', async () => {
  const { project, write, functions } = await built();
  write({ 'late.py': 'def late(): pass' });
  // Progress is reported only once some time has passed.
  let now = Date.now();
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => (now += 100));
  onTestFinished(() => clock.mockRestore());
  const progress = [];
  await project.refresh({ onProgress: (text) => progress.push(text) === 1 && project.close() });
  // Files that were written just before the last build are read again too.
  expect(progress[0]).toMatch(/^Reading files: 1 of \d$/);
  expect(await functions()).toContain('late.py::late');
});

test('a moved clone keeps its index', async () => {
  const { project, root } = await built();
  const before = await exportOf(project);
  project.close();
  renameSync(root, `${root}-moved`);
  const moved = Project.open(`${root}-moved`);
  onTestFinished(() => moved.close());
  expect(await moved.refresh()).toMatchObject({ parsed: 0 });
  expect(await exportOf(moved)).toEqual(before);
});

test('a new work tree has its own graph, and parses only what differs from a sibling', async () => {
  const { root, git, commit, write, functions } = await built();
  commit('first');
  git('worktree', 'add', '--quiet', 'trees/one');
  write({ 'trees/one/other.py': 'def mine(): pass\n' });
  const tree = Project.open(join(root, 'trees/one'));
  onTestFinished(() => tree.close());
  expect(await tree.refresh()).toMatchObject({ parsed: 1 });
  expect((await exportOf(tree)).join()).toContain('other.py::mine');
  expect(await functions()).not.toContain('other.py::mine');
});

test('ranks are kept through an edit, and worked out again when needed', async () => {
  const { project, write, read } = await built();
  const top = () => read(async (graph) => (await graph.find({ order: 'rank', limit: 1 }))[0].name);
  expect(await top()).toBe('used');
  write({ 'lib.py': 'from other import alone\ndef used(): alone()\n' });
  expect(await top()).toBe('used');
  await project.satisfy(['ranks']);
  expect(await top()).toBe('alone');
});

test("a file that goes and comes back still has history's edges", async () => {
  const { project, write, commit } = await built();
  for (const line of ['', '# 1\n', '# 2\n']) {
    write({ 'lib.py': FILES['lib.py'] + line, 'app.py': FILES['app.py'] + line });
    commit('both');
  }
  await project.refresh();
  await project.satisfy(['history']);
  const before = await exportOf(project);
  expect(before.join()).toContain('"CO_CHANGED","from":"lib.py"');
  for (const text of [null, `${FILES['lib.py']}# 2\n`]) {
    write({ 'lib.py': text });
    await project.refresh();
  }
  expect(await exportOf(project)).toEqual(before);
});
