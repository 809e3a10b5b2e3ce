import { spawnSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { eventually, userWithDaemon } from '../support/daemon.ts';
import { program, tinyProject } from '../support/project.ts';

const FILES = {
  '.gitignore': 'build/\n*.log\n',
  'lib.py': 'def first():\n    pass\n',
  'app/main.py': 'from lib import first\n\ndef main():\n    first()\n',
  'build/deep/out.py': 'def built(): pass\n',
  'app/fixture.git/description': 'Not a repository',
};

async function followed(env = {}) {
  const user = userWithDaemon({}, env);
  const project = tinyProject(FILES);
  project.commit('Start');
  const run = (...args) => user.run(args, { cwd: project.root });
  expect(run('init')).toMatchObject({ status: 0, stderr: '' });
  expect(user.projectAt(project.root).generation).toBeGreaterThan(0);
  let { generation } = await user.settled(project.root);

  /** Once the daemon has caught up unasked, nothing is left to index, and the graph equals one built from nothing. */
  async function expectFresh() {
    ({ generation } = await user.settled(project.root, generation));
    expect(JSON.parse(run('index', '--json').stdout).changed).toBe(0);
    const copy = join(mkdtempSync(join(tmpdir(), 'copy-')), 'clone');
    cpSync(project.root, copy, { recursive: true, filter: (path) => !path.endsWith('.codelore') });
    const fresh = user.run(['export'], { cwd: copy }).stdout;
    expect(run('export').stdout).toBe(fresh);
    return fresh;
  }
  return { user, project, run, expectFresh };
}

describe('with nobody asking', () => {
  test('it follows saves, a branch switch, new and moved folders, and changed ignore rules', async () => {
    const { project, expectFresh } = await followed();
    project.git('checkout', '--quiet', '-b', 'other');
    project.write({ 'lib.py': 'def second():\n    pass\n', 'a/b/c/new.py': 'def nested(): pass\n' });
    project.commit('Other');
    expect(await expectFresh()).toContain('a/b/c/new.py::nested');

    project.git('checkout', '--quiet', 'main');
    expect(await expectFresh()).not.toContain('second');

    renameSync(tinyProject({ 'x/y/z.py': 'def moved(): pass\n' }, { git: false }).root, join(project.root, 'in'));
    await expectFresh();
    renameSync(join(project.root, 'in'), join(project.root, 'renamed'));
    await expectFresh();
    project.write({ 'renamed/x/y/z.py': 'def edited(): pass\n' });
    expect(await expectFresh()).toContain('renamed/x/y/z.py::edited');

    project.write({ '.gitignore': 'renamed/\n' });
    await expectFresh();
    project.write({ 'build/deep/out.py': 'def rebuilt(): pass\n' });
    expect(await expectFresh()).toContain('::rebuilt');
  });

  test('no update is lost in a burst of 10,000 saves, or with a killed worker or daemon', async () => {
    const { user, project, run, expectFresh } = await followed();
    const burst = (saves, name) => {
      for (let n = 0; n < saves; n++)
        writeFileSync(join(project.root, `app/m${n % 40}.py`), `def ${name}${n}(): pass\n`);
    };
    burst(10_000, 'a');
    expect(await expectFresh()).toContain('::a9999');

    // Stopped first, so that it dies with the update in hand.
    const { worker } = user.projectAt(project.root);
    process.kill(worker, 'SIGSTOP');
    burst(40, 'b');
    user.status();
    process.kill(worker, 'SIGKILL');
    expect(await expectFresh()).toContain('::b39');

    process.kill(user.status().pid, 'SIGKILL');
    burst(40, 'c');
    expect(run('daemon', 'start').status).toBe(0);
    await user.settled(project.root);
    expect(JSON.parse(run('index', '--json').stdout).changed).toBe(0);
    expect(run('daemon', 'logs').stdout).toMatch(/^\d{4}-\d\d-\d\dT\S+Z started, pid/m);
  });

  test('it finds a project under the home folder, and lets go of a deleted one', async () => {
    const user = userWithDaemon();
    const { root } = tinyProject(FILES);
    user.run(['init'], { cwd: root, env: { CODELORE_NO_DAEMON: '1' } });
    const moved = join(user.home, 'code/team/shop');
    mkdirSync(dirname(moved), { recursive: true });
    renameSync(root, moved);
    user.run(['daemon', 'start']);
    await user.settled(moved);
    rmSync(moved, { recursive: true });
    await eventually(() => expect(user.status().projects).toEqual([]));
  });

  test.runIf(process.platform === 'linux')('it watches no ignored folder', async () => {
    const { user, project } = await followed();
    const info = `/proc/${user.status().pid}/fdinfo`;
    const watches = readdirSync(info).map(
      (fd) => statSync(join(info, fd), { throwIfNoEntry: false }) && readFileSync(join(info, fd), 'utf8'),
    );
    const isWatched = (path) =>
      watches.join('').includes(` ino:${statSync(join(project.root, path)).ino.toString(16)} `);
    expect(['app', 'build', 'build/deep', '.git/objects', '.codelore'].filter(isWatched)).toEqual(['app']);
  });
});

const UNSHARE = ['--map-root-user', 'sh', '-c', 'echo 3 > /proc/sys/user/max_inotify_watches && exec "$@"', 'sh'];

// The limit is lowered in a user namespace that holds the daemon alone.
test.runIf(spawnSync('unshare', [...UNSHARE, 'true']).status === 0)(
  'out of inotify watches, it polls and says so',
  async () => {
    const user = userWithDaemon();
    const project = tinyProject(FILES);
    spawnSync('unshare', [...UNSHARE, process.execPath, program, 'init'], { cwd: project.root, env: user.env });
    const { generation, watching } = await user.settled(project.root);
    expect(watching).toBe('polling');
    expect(user.run(['daemon', 'logs']).stdout).toContain('too few watches');
    project.write({ 'app/main.py': 'def polled(): pass\n' });
    await user.settled(project.root, generation);
    expect(JSON.parse(user.run(['index', '--json'], { cwd: project.root }).stdout).changed).toBe(0);
  },
);

describe('a question', () => {
  test('is answered by the daemon, and reflects a save made just before it', async () => {
    const { user, project, run } = await followed();
    for (const [name, path] of [
      ['one', 'lib.py'],
      ['two', 'app/new.py'],
      ['three', 'p/q/r.py'],
      ['four', 'p/q/r.py'],
    ]) {
      project.write({ [path]: `def ${name}():\n    pass\n` });
      // Only the daemon can list files with a PATH like this.
      expect(user.run(['node', name], { cwd: project.root, env: { PATH: '/none' } }).stdout).toContain(path);
    }
    expect(run('callers')).toMatchObject({ status: 2, stderr: expect.stringContaining('needs a symbol') });
    expect(run('callers', 'absent')).toMatchObject({ status: 1, stderr: expect.stringContaining('"absent"') });
    const { socket } = user.address();
    expect([statSync(socket).mode & 0o777, statSync(dirname(socket)).mode & 0o777]).toEqual([0o600, 0o700]);
  });

  test('is still answered when the daemon is hung, of another build, or dead', async () => {
    const { user, project, run } = await followed();
    const address = user.address();
    const answers = (name) => {
      project.write({ 'lib.py': `def ${name}():\n    pass\n` });
      expect(run('node', name).stdout).toContain('lib.py');
    };
    process.kill(address.pid, 'SIGSTOP');
    answers('hung');
    expect(run('doctor').stdout).toMatch(/fault Daemon: it does not answer\n +fix: codelore daemon start/);
    expect(run('daemon', 'start').status).toBe(0);
    const second = user.address();
    expect(second.pid).not.toBe(address.pid);

    writeFileSync(join(user.data, 'daemon/address.json'), JSON.stringify({ ...second, build: 'other' }));
    answers('other');
    process.kill(second.pid, 'SIGKILL');
    answers('dead');
    expect(run('daemon', 'status').status).toBe(1);
  });
});

test('many starts at once leave one daemon, even where the data folder is too deep for a socket', async () => {
  const user = userWithDaemon({}, { CODELORE_HOME: join(mkdtempSync(join(tmpdir(), 'deep-')), 'd'.repeat(120)) });
  const outputs = await Promise.all([1, 2, 3].map(() => user.spawn(['daemon', 'start']).stdout.toArray()));
  expect(new Set(outputs.map(String))).toEqual(new Set([`The daemon is running (pid ${user.status().pid}).\n`]));
  expect(user.run(['daemon', 'stop']).stdout).toContain('Stopped');
  expect(user.run(['daemon', 'stop']).stdout).toContain('not running');
});
