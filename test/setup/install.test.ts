import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../.claude-plugin/plugin.json';
import { version } from '../../package.json';
import { program, tinyProject } from '../support/project.ts';
import { contentsOf, scratchUser } from '../support/user.ts';

const ownHook = { hooks: [{ type: 'command', command: 'npm run lint' }] };
const SETTINGS = `${JSON.stringify({ hooks: { Stop: [ownHook] }, permissions: { allow: [] } }, null, 4)}\n`;

test('all eight clients are set up, a second run changes nothing, and uninstall restores every byte', () => {
  const user = scratchUser({
    '.claude/settings.json': SETTINGS,
    '.claude/CLAUDE.md': '# Mine',
    '.codex/config.toml': '',
  });
  const before = contentsOf(user.home);
  expect(user.run(['install', '--dry-run', '--target', 'all']).stdout).toContain('would add MCP server');
  expect(contentsOf(user.home)).toEqual(before);

  expect(user.run(['install', '--yes', '--target', 'all']).status).toBe(0);
  const installed = contentsOf(user.home);
  expect(Object.values(installed).filter((text) => text?.includes('"mcp"'))).toHaveLength(8);
  const { command, args } = JSON.parse(user.read('.claude.json')).mcpServers.codelore;
  expect([realpathSync(command), ...args]).toEqual([process.execPath, realpathSync(program), 'mcp']);
  const { hooks, permissions } = JSON.parse(user.read('.claude/settings.json'));
  expect(hooks.Stop[0]).toEqual(ownHook);
  expect(permissions.allow).toContain('mcp__codelore__callers');
  expect(permissions.allow).not.toContain('mcp__codelore__remember');

  expect(user.run(['install', '--yes']).stdout.match(/already set up/g)).toHaveLength(8);
  expect(contentsOf(user.home)).toEqual(installed);
  expect(user.run(['uninstall', '--yes']).status).toBe(0);
  expect(contentsOf(user.home)).toEqual(before);
});

test('the plugin offers the hooks that install writes', () => {
  const user = scratchUser();
  user.run(['install', '--yes', '--target', 'claude']);
  const { hooks } = JSON.parse(user.read('.claude/settings.json'), (key, value) => {
    if (key === 'command') return 'node';
    return value === realpathSync(program) ? '${CLAUDE_PLUGIN_ROOT}/dist/cli.js' : value;
  });
  expect(manifest).toMatchObject({ hooks, version });
});

test("a project's shared files get no path of this machine, and are restored", () => {
  const user = scratchUser();
  const project = tinyProject({ 'AGENTS.md': '# Ours\n' });
  const before = contentsOf(project.root);
  const run = (...args) => user.run([...args, '--yes', '--project'], { cwd: project.root });
  expect(run('install', '--target', 'all').stdout).toContain('Cline: it has no project settings');
  const shared = project.git('ls-files', '--others', '--exclude-standard').split('\n');
  expect(shared).toEqual(expect.arrayContaining(['.mcp.json', '.cursor/rules/codelore.mdc', '.codex/config.toml']));
  for (const path of shared) expect(readFileSync(join(project.root, path), 'utf8')).not.toContain('cli.js');
  expect(readFileSync(join(project.root, '.claude/settings.local.json'), 'utf8')).toContain('cli.js');

  run('uninstall', '--target', 'codex');
  expect(readFileSync(join(project.root, 'AGENTS.md'), 'utf8')).toContain('## Codelore');
  run('uninstall');
  expect(contentsOf(project.root)).toEqual(before);
  expect(contentsOf(user.home)).toEqual({});
});

test('a file that cannot be parsed is left alone, and the others are still written', () => {
  const user = scratchUser({ '.claude/settings.json': '{\n"hooks": ' });
  const { status, stdout } = user.run(['install', '--yes']);
  expect([status, user.read('.claude/settings.json')]).toEqual([1, '{\n"hooks": ']);
  expect(stdout).toMatch(/settings.json: left alone, because it is not valid JSON .* line 2/);
  expect(user.read('.claude.json')).toContain('codelore');
});

test("links and permissions are kept, but a project's link may not lead outside", () => {
  const user = scratchUser({ 'dotfiles/claude.json': '{}', 'notes.md': 'mine' });
  chmodSync(join(user.home, 'dotfiles/claude.json'), 0o600);
  symlinkSync('dotfiles/claude.json', join(user.home, '.claude.json'));
  user.run(['install', '--yes']);
  expect(lstatSync(join(user.home, '.claude.json')).isSymbolicLink()).toBe(true);
  expect(statSync(join(user.home, '.claude.json')).mode & 0o777).toBe(0o600);
  expect(user.read('dotfiles/claude.json')).toContain('codelore');

  const { root } = tinyProject();
  symlinkSync(join(user.home, 'notes.md'), join(root, 'CLAUDE.md'));
  expect(user.run(['install', '--yes', '--project'], { cwd: root }).stdout).toContain(
    'a link leads it out of the project',
  );
  expect(user.read('notes.md')).toBe('mine');
});

test('the command works with no PATH after the npx cache is cleared', () => {
  const user = scratchUser();
  const cached = join(user.home, '.npm/_npx/0a1b/node_modules/codelore');
  mkdirSync(cached, { recursive: true });
  cpSync(dirname(program), join(cached, 'dist'), { recursive: true, filter: (path) => !path.endsWith('.wasm') });
  cpSync(join(program, '../../package.json'), join(cached, 'package.json'));
  expect(user.run(['install', '--yes', '--target', 'claude'], { program: join(cached, 'dist/cli.js') }).stderr).toBe(
    '',
  );
  rmSync(join(user.home, '.npm'), { recursive: true });
  const { command, args } = JSON.parse(user.read('.claude.json')).mcpServers.codelore;
  const started = spawnSync(command, [args[0], 'install', '--help'], { env: { HOME: user.home }, encoding: 'utf8' });
  expect(started.stdout).toContain('Usage: codelore install');
  user.run(['uninstall', '--yes']);
  expect(contentsOf(user.data)).toEqual({});
});

test('wrong usage changes nothing', () => {
  const user = scratchUser();
  expect(user.run(['install', '--target', 'claude'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--yes'),
  });
  expect(user.run(['install', '--yes', '--target', 'emacs'])).toMatchObject({ status: 2 });
  expect(user.run(['install', '--yes'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no client was found'),
  });
  expect(contentsOf(user.home)).toEqual({});
});

test('doctor gives the fix for each fault, and the fix works', () => {
  const user = scratchUser({ '.cursor/mcp.json': '{', '.gemini/settings.json': '{}' }, { CODELORE_NO_DAEMON: '1' });
  user.run(['install', '--yes', '--target', 'claude']);
  writeFileSync(join(user.home, '.claude.json'), user.read('.claude.json').replace('cli.js', 'gone.js'));
  const findings = () =>
    JSON.parse(user.run(['doctor', '--json']).stdout).findings.filter(({ level }) => level !== 'ok');
  expect(findings().slice(2)).toMatchObject([
    { subject: 'Claude Code', level: 'fault', fix: 'codelore install --yes --target claude' },
    { subject: 'Cursor', level: 'fault', detail: expect.stringContaining('not valid JSON') },
    { subject: 'Gemini CLI', level: 'note' },
  ]);
  expect(user.run(['doctor'], { env: { PATH: '/none' } }).stdout).toContain('fault git: not found');
  rmSync(join(user.home, '.cursor'), { recursive: true });
  user.run(['install', '--yes', '--target', 'claude']);
  expect(user.run(['doctor']).status).toBe(0);
});
