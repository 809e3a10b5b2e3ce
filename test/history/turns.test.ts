import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { readHistory } from '../../src/ingest/git/read.ts';
import { SqliteStore } from '../../src/store/sqlite/store.ts';
import { ADA, BOB, everythingIn, historyOf, prose, scratchFolder, story } from './support.ts';

afterEach(() => vi.unstubAllEnvs());

function shop() {
  const project = story();
  project.commit(ADA, 'Start', { 'a.py': 'def one(): pass\n', 'b.py': prose('b') });
  project.commit(BOB, 'Edit (#1)', { 'b.py': prose('b', 1) });
  project.commit(BOB, 'Edit again', { 'b.py': prose('b', 2) });
  return project;
}

/** Puts a git on the path whose `log` prints all, and then does not end until it is let go. */
function slowGit() {
  const folder = scratchFolder();
  const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  const hold = `touch '${folder}/held'; until [ -e '${folder}/go' ] || [ ! -d '${folder}' ]; do sleep 0.02; done`;
  writeFileSync(
    join(folder, 'git'),
    `#!/bin/sh\n'${real}' "$@" || exit\ncase "$*" in *--name-status*-M50*) ${hold};; esac\n`,
  );
  chmodSync(join(folder, 'git'), 0o755);
  vi.stubEnv('PATH', `${folder}:${process.env.PATH}`);
  const release = () => writeFileSync(join(folder, 'go'), '');
  onTestFinished(release);
  return { held: () => vi.waitFor(() => expect(existsSync(join(folder, 'held'))).toBe(true), 20_000), release };
}

const posix = test.skipIf(process.platform === 'win32');

posix('a first reading of history holds up no question about code, even one with an edit to store', async () => {
  const project = shop();
  const git = slowGit();
  const experts = project.ask('who_knows', 'b.py');
  await git.held();
  project.write({ 'a.py': 'def one(): pass\ndef two(): one()\n' });
  expect((await project.ask('callers', 'one')).text).toContain('a.py:2 two');
  const alsoWaiting = project.ask('who_knows', 'b.py');
  git.release();
  expect((await experts).text).toContain('3 commits, 2 people');
  expect((await alsoWaiting).text).toBe((await experts).text);
});

posix('what an interrupted first reading had committed is gone after the next', async () => {
  const project = shop();
  const file = join(scratchFolder(), 'graph.db');
  const [reader, other] = [await SqliteStore.open(file), await SqliteStore.open(file)];
  onTestFinished(() => other.close());
  const git = slowGit();
  const reading = readHistory({ root: project.root, store: reader }).catch(() => 'failed');
  await git.held();
  await vi.waitFor(async () => {
    await other.write(() => {});
    expect((await other.counts()).Commit).toBeGreaterThan(0);
  });
  reader.close();
  git.release();
  expect(await reading).toBe('failed');
  project.git('reset', '--quiet', '--hard', 'HEAD~2');
  await readHistory({ root: project.root, store: other });
  expect(await everythingIn(other)).toEqual(await (await historyOf(project.root)).everything());
});
