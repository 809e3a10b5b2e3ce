import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { userWithDaemon } from '../support/daemon.ts';
import { tinyProject } from '../support/project.ts';
import { contentsOf } from '../support/user.ts';

const REDIRECTS = `def follow_redirect(response, limit):
    """Follows a redirect, keeping the query string."""
    return response

def strip_fragment(url):
    return url
`;
const CLIENT = `from redirects import follow_redirect, strip_fragment

def fetch(url):
    return follow_redirect(strip_fragment(url), 3)
`;
const TASK = 'follow_redirect loses the query string of a redirect';

function agentIn(env = {}) {
  const user = userWithDaemon({}, env);
  const project = tinyProject({
    'redirects.py': REDIRECTS,
    'client.py': CLIENT,
    'cookies.py': 'def bake_cookie(jar):\n    pass\n',
  });
  for (let n = 0; n < 8; n++) {
    project.write({ 'cookies.py': `def bake_cookie(jar):\n    return ${n}\n`, 'COOKIES.md': `${n}` });
    project.commit(`Change ${n}`);
  }
  const run = (...args) => user.run(args, { cwd: project.root });

  /** The context that the event adds. */
  function send(hook_event_name, fields = {}) {
    const input = JSON.stringify({ session_id: 's1', cwd: project.root, hook_event_name, ...fields });
    const { status, stdout, stderr } = user.run(['hook'], { input });
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    if (!stdout) return '';
    const { hookEventName, additionalContext } = JSON.parse(stdout).hookSpecificOutput;
    expect(hookEventName).toBe(hook_event_name);
    return additionalContext;
  }

  function edit(path, old_string, new_string) {
    const file_path = join(project.root, path);
    const call = { tool_name: 'Edit', tool_input: { file_path, old_string, new_string } };
    expect(send('PreToolUse', call)).toBe('');
    project.write({ [path]: readFileSync(file_path, 'utf8').replace(old_string, new_string) });
    return send('PostToolUse', call);
  }
  return { user, project, run, send, edit, prompt: (prompt, more) => send('UserPromptSubmit', { prompt, ...more }) };
}

test('a session starts the daemon, and each agent gets a map once', async () => {
  const { user, project, send, prompt } = agentIn();
  expect(send('SessionStart', { source: 'startup' })).toBe('');
  await user.settled(project.root);
  expect(project.git('status', '--porcelain')).toBe('');

  for (const noise of [
    'thanks, looks good!',
    `<task-notification>${TASK}</task-notification>`,
    'recite a sonnet about Venice',
  ]) {
    expect(prompt(noise)).toBe('');
  }
  expect(prompt(TASK)).toContain('redirects.py:1-3 follow_redirect');
  expect(prompt(TASK)).toBe('');
  expect(send('SubagentStart', { agent_id: 'a1', agent_type: 'Explore' })).toContain('follow_redirect');
  send('PreToolUse', { tool_name: 'Agent', tool_input: { subagent_type: 'Explore', prompt: 'look at bake_cookie' } });
  expect(send('SubagentStart', { agent_id: 'a2', agent_type: 'Explore' })).toContain('cookies.py');
  send('SessionStart', { source: 'compact' });
  expect(prompt(`${TASK}\n${'log line\n'.repeat(120_000)}`)).toContain('follow_redirect');
  expect(send('Stop')).toBe('');
});

test.each([
  ['the daemon', {}],
  ['no daemon', { CODELORE_NO_DAEMON: '1' }],
])('edits and searches get their notes, with %s', async (_, env) => {
  const { run, send, edit } = agentIn(env);
  run('init');
  const search = { tool_name: 'Bash', tool_input: { command: 'cd . && grep -rn "def strip_fragment" . | head' } };
  expect(send('PostToolUse', search)).toContain(
    'strip_fragment is defined at redirects.py:5-6; called by fetch (client.py:4).',
  );
  expect(edit('redirects.py', 'response, limit', 'response, limit, strict=False')).toBe('');
  expect(edit('redirects.py', 'response, limit', 'session, response, limit')).toMatch(
    /follow_redirect is now .* 1 other call: client.py:4/,
  );
  expect(edit('redirects.py', 'def strip_fragment', 'def drop_fragment')).toMatch(
    /strip_fragment is no longer .* client.py:4/,
  );
  expect(edit('cookies.py', '7', '8')).toMatch(/COOKIES.md changed in \d of the \d commits that changed cookies.py/);
});

test('sessions are recorded without secrets, lift the ranking, and can be switched off and erased', () => {
  const { user, project, run, send, prompt, edit } = agentIn();
  run('init');
  const task = 'the login banner flickers on Tuesdays';
  expect(run('context', task).stdout).not.toContain('cookies.py');
  prompt(`${task}; DB_PASSWORD=swordfish`);
  send('PostToolUse', { tool_name: 'Grep', tool_input: { pattern: 'flicker' } });
  send('PostToolUse', { tool_name: 'Read', tool_input: { file_path: join(project.root, 'client.py') } });
  send('PostToolUse', { tool_name: 'Read', tool_input: { file_path: join(user.home, 'private.txt') } });
  edit('cookies.py', '7', '8');
  const listed = () => JSON.parse(run('sessions', '--json').stdout).sessions;
  expect(listed()).toMatchObject([
    { id: 's1', calls: 4, searchShare: 0.25, read: ['client.py'], edited: ['cookies.py'] },
  ]);
  expect(run('node', 'session:s1').stdout).toContain('cookies.py');
  expect(run('context', task).stdout).toContain('cookies.py');
  expect(run('export').stdout).not.toContain('session:');
  const onDisk = () => JSON.stringify(contentsOf(user.data));
  expect(onDisk()).not.toContain('swordfish');

  run('sessions', 'off');
  prompt('another task entirely', { session_id: 's2' });
  expect(listed()).toHaveLength(1);
  expect(run('context', task).stdout).not.toContain('cookies.py');
  expect(onDisk()).toContain('Tuesdays');
  expect(run('sessions', 'erase').stdout).toBe('Erased 1 session.\n');
  expect(onDisk()).not.toContain('Tuesdays');
});

test('it exits 0 in silence on bad input, outside a project, and at its deadline', async () => {
  const user = userWithDaemon({ 'plain/a.py': 'def follow_redirect(): pass\n' });
  const event = (cwd) => JSON.stringify({ cwd, hook_event_name: 'SessionStart' });
  for (const input of [
    '',
    '{',
    'null',
    '{"hook_event_name":7}',
    event(join(user.home, 'plain')),
    event('/none'),
    event(user.home),
  ]) {
    expect(user.run(['hook'], { input })).toMatchObject({ status: 0, stdout: '' });
  }
  expect([existsSync(user.data), existsSync(join(user.home, 'plain/.codelore'))]).toEqual([false, false]);
  const neverFed = user.spawn(['hook'], { env: { ...user.env, CODELORE_HOOK_DEADLINE_MS: '50' } });
  expect(await once(neverFed, 'exit')).toEqual([0, null]);
});
