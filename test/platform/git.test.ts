import { existsSync, mkdtempSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { git, gitFields, gitSync, NoGitError } from '../../src/platform/git.ts';
import { findRoot, lastingFolder } from '../../src/platform/paths.ts';
import { tinyProject } from '../support/project.ts';

afterEach(() => vi.unstubAllEnvs());

test("runs nothing that a repository's config names", async () => {
  const project = tinyProject({ 'a.txt': 'one\n', '.gitattributes': '* filter=a=b diff=mine\n' });
  project.commit('first');
  const hooks = mkdtempSync(join(tmpdir(), 'hooks-'));
  const [script, mark] = [join(hooks, 'post-index-change'), join(hooks, 'ran')];
  writeFileSync(script, `#!/bin/sh\ntouch ${mark}\nexit 1\n`, { mode: 0o755 });
  project.write({ 'a.txt': 'two\n' });
  const keys = ['core.fsmonitor', 'core.pager', 'diff.external', 'diff.mine.command', 'diff.mine.textconv'];
  for (const key of [...keys, 'filter.a=b.clean', 'filter.a=b.process']) project.git('config', key, script);
  project.git('config', 'filter.a=b.required', 'true');
  project.git('config', 'core.hooksPath', hooks);
  project.git('config', 'core.worktree', hooks);

  expect(gitSync(project.root, ['diff', 'HEAD'])).toContain('+two');
  expect(gitSync(project.root, ['status', '--porcelain'])).toBe(' M a.txt\n');
  expect(await git(project.root, ['log', '-p'])).toContain('+one');
  expect(await git(project.root, ['blame', '--', 'a.txt'])).toContain('two');
  expect(gitSync(project.root, ['ls-files', '--others'])).toBe('');
  expect(existsSync(mark)).toBe(false);

  // The same commands, run plainly, do run it.
  project.git('config', '--unset', 'core.worktree');
  project.git('ls-files', '--others');
  expect(existsSync(mark)).toBe(true);
});

test('never fetches in a partial clone', async () => {
  const origin = tinyProject({ 'a.txt': 'old\n' });
  origin.commit('first');
  origin.git('config', 'uploadpack.allowFilter', 'true');
  const { root, git: plainGit } = tinyProject({}, { git: false });
  plainGit('clone', '--quiet', '--no-checkout', '--filter=blob:none', `file://${origin.root}`, '.');
  const packs = () => readdirSync(join(root, '.git/objects/pack'));
  const before = packs();
  await expect(git(root, ['show', 'HEAD:a.txt'])).rejects.toThrow(/^git show failed: [^\n]+$/);
  expect(packs()).toEqual(before);
});

test('streams fields that span chunks, and is not led elsewhere by the variables of a git hook', async () => {
  const names = Array.from({ length: 600 }, (_, at) => `${'é'.repeat(100)}${1000 + at}`);
  const { root } = tinyProject(Object.fromEntries(names.map((name) => [name, ''])));
  vi.stubEnv('GIT_DIR', '/nowhere');
  const listed = [];
  for await (const batch of gitFields(root, ['ls-files', '-z', '--others'])) listed.push(...batch);
  expect(listed).toEqual(names);
});

test('says so when there is no git', async () => {
  const { root } = tinyProject();
  vi.stubEnv('PATH', '/nowhere');
  expect(() => gitSync(root, ['log'])).toThrow(NoGitError);
  await expect(git(root, ['log'])).rejects.toThrow(NoGitError);
});

test("a repository's lasting folder is shared by its work trees, and survives a move", () => {
  const project = tinyProject({ 'src/a.txt': '' });
  project.commit('first');
  project.git('worktree', 'add', '--quiet', 'tree');
  const tree = findRoot(join(project.root, 'tree/src'));
  expect(tree).toBe(join(project.root, 'tree'));
  const folder = lastingFolder(tree);
  expect(lastingFolder(project.root)).toBe(folder);
  renameSync(project.root, `${project.root}-moved`);
  expect(lastingFolder(`${project.root}-moved`)).toBe(folder);
  const [pointer, other] = [tinyProject({}, { git: false }), tinyProject()];
  pointer.write({ '.git': `gitdir: ${other.root}/.git` });
  lastingFolder(pointer.root);
  expect(readdirSync(join(other.root, '.git'))).not.toContain('codelore-id');
  expect(lastingFolder(tinyProject().root)).not.toBe(folder);
  expect(lastingFolder(tinyProject({ '.git/codelore-id': '../../elsewhere' }).root)).not.toContain('elsewhere');
});
