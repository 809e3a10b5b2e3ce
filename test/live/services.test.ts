import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { launchd } from '../../src/live/services/launchd.ts';
import { systemd } from '../../src/live/services/systemd.ts';
import { windowsTask } from '../../src/live/services/windows.ts';
import { scratchUser } from '../support/user.ts';

const argv = ['/opt/my node/node', '/R&D/<100%>/$HOME/cli.js', 'daemon', 'run'];
const UNIT = '.config/systemd/user/codelore.service';

function userWithSystemctl(script) {
  const user = scratchUser({ 'bin/systemctl': `#!/bin/sh\n${script}\n` });
  chmodSync(join(user.home, 'bin/systemctl'), 0o755);
  user.env.PATH = join(user.home, 'bin');
  return user;
}

test.runIf(process.platform === 'linux')('the systemd unit is enabled, and removed again', () => {
  const user = userWithSystemctl('echo "$@" >> "$HOME/calls"');
  expect(user.run(['daemon', 'install-service']).status).toBe(0);
  expect(user.read(UNIT)).toContain(`"CODELORE_HOME=${user.data}"`);
  expect(user.run(['daemon', 'uninstall-service']).status).toBe(0);
  expect(existsSync(join(user.home, UNIT))).toBe(false);
  expect(user.read('calls')).toBe(
    '--user daemon-reload\n--user enable --now codelore.service\n--user disable --now codelore.service\n',
  );
});

test.runIf(process.platform === 'linux')('a service manager that refuses is reported in one line', () => {
  const { status, stderr } = userWithSystemctl('echo "No bus" >&2; exit 1').run(['daemon', 'install-service']);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^codelore: .* failed: No bus.*\n$/)]);
});

test.runIf(process.env.CI || !spawnSync('systemd-analyze', ['--version']).error)('systemd accepts the unit', () => {
  const unit = systemd().definition([process.execPath, ...argv.slice(1)], { CODELORE_HOME: '/a "b"/100%' });
  expect(unit).toContain('"/R&D/<100%%>/$$HOME/cli.js"');
  const user = scratchUser({ [UNIT]: unit });
  const env = { ...user.env, XDG_RUNTIME_DIR: user.home };
  const verified = spawnSync('systemd-analyze', ['--user', 'verify', join(user.home, UNIT)], { env, encoding: 'utf8' });
  expect(verified.status).toBe(0);
  expect(verified.stderr).not.toContain('codelore');
});

test('paths stay text in the launchd agent and the Windows task', () => {
  const escaped = '/R&#38;D/&#60;100%&#62;/$HOME/cli.js';
  expect(launchd().definition(argv, {})).toContain(`<string>${escaped}</string>`);
  expect(new TextDecoder('utf-16le').decode(windowsTask().definition(argv, {}))).toContain(`&#34;${escaped}&#34;`);
});
