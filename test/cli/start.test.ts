import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { program, tinyProject } from '../support/project.ts';

test('a program that cannot write beside itself keeps its compiled code in the data folder, and uses it', () => {
  const [installed, home] = [tinyProject({}, { git: false }).root, tinyProject({}, { git: false }).root];
  for (const name of ['cli.js', 'bundle.js', 'package.json'])
    cpSync(join(dirname(program), name), join(installed, name));
  chmodSync(installed, 0o555);
  // Root may write anywhere, unless it gives up the right.
  const asUser = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];
  const [command, ...args] = [...asUser, process.execPath, join(installed, 'cli.js'), 'daemon', '--help'];
  function cachesAfterRun() {
    execFileSync(command, args, { env: { ...process.env, CODELORE_HOME: home } });
    return readdirSync(join(home, 'compiled')).map((name) => statSync(join(home, 'compiled', name)).ino);
  }
  const [first, second] = [cachesAfterRun(), cachesAfterRun()];
  chmodSync(installed, 0o755);
  expect(first).toHaveLength(1);
  expect(second).toEqual(first);
});
