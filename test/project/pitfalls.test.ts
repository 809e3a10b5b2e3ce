// Mistakes that tools of this kind are known to make, where no test of one part rules them out.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { askableProject } from '../support/ask.ts';
import { eventually, userWithDaemon } from '../support/daemon.ts';
import { graphOf } from '../support/graph.ts';
import { openProject } from '../support/open.ts';
import { program, tinyProject } from '../support/project.ts';
import { contentsOf, scratchUser } from '../support/user.ts';

test('a Python function is called through its module under any alias, and never through a container or a literal', async () => {
  const { targets } = await graphOf({
    'kit/rows.py': 'def append(row): ...\ndef outer():\n    def join(parts): ...\n',
    'main.py': `def renamed():
    from kit import rows as r
    r.append(1)
def dotted():
    import kit.rows as r
    r.append(1)
def others(unknown):
    [].append(1)
    unknown.append(1)
    ", ".join([])
    join([])
`,
  });
  for (const caller of ['renamed', 'dotted']) expect(targets(`main.py::${caller}`)).toEqual(['kit/rows.py::append']);
  expect(targets('main.py::others')).toEqual([]);
});

test.each([
  ['export { save as keep };', "import { keep } from './a';", 'keep()'],
  ['export default save;', "import keep from './a';", 'keep()'],
  ['export const keep = save;', "import { keep } from './a';", 'keep()'],
  ['export const api = { keep: save };', "import { api } from './a';", 'api.keep()'],
])('a function keeps its callers through %s', async (exported, imported, call) => {
  const { targets } = await graphOf({
    'a.ts': `function save() {}\n${exported}`,
    'b.ts': `${imported}\nfunction main() { ${call}; }`,
  });
  expect(targets('b.ts::main')).toContain('a.ts::save');
});

test("a component's handlers are symbols of their own", async () => {
  const { targets } = await graphOf({
    'a.tsx': `function save() {}
export const Form = () => {
  const onSave = useCallback(() => save(), []);
  const onClose = () => onSave();
  return <a onClick={onClose} />;
};`,
  });
  expect(targets('a.tsx::Form.onSave')).toEqual(['a.tsx::save']);
  expect(targets('a.tsx::Form.onClose')).toEqual(['a.tsx::Form.onSave']);
});

test('a method that is only handed to an executor has an impact, and tests', async () => {
  const { text } = askableProject({
    'job.py': 'class Job:\n    def work(self): ...\n    def start(self, pool):\n        pool.submit(self.work)\n',
    'test_job.py': 'from job import Job\ndef test_start():\n    Job().start(None)\n',
  });
  expect(await text('impact', 'work')).toContain('job.py:4 Job.start (uses it)');
  expect(await text('tests', 'work')).toContain('test_job.py::test_start (static: Job.start → Job.work)');
});

test('status names a generated config whose aliases are out of reach', async () => {
  const project = openProject({
    'a.ts': "import '#app';",
    'tsconfig.json': '{ "references": [{ "path": "./.nuxt/tsconfig.app.json" }] }',
  });
  expect((await project.status()).warnings).toEqual([expect.stringContaining('names ./.nuxt/tsconfig.app.json')]);
  project.write({ '.nuxt/tsconfig.app.json': '{}' });
  expect((await project.status()).warnings).toEqual([]);
});

test('a server whose host dies as it starts does not stay', async () => {
  const host = `require('child_process').spawn(process.execPath, [process.argv[1], 'mcp'], { stdio: ['pipe', 1, 2] });
    process.kill(process.pid, 'SIGKILL')`;
  const parent = spawn(process.execPath, ['-e', host, program], { cwd: tinyProject().root });
  // The server holds the last writing end of this pipe.
  const [ending] = await Promise.all([once(parent, 'exit'), once(parent.stdout.resume(), 'end')]);
  expect(ending).toEqual([null, 'SIGKILL']);
});

test("Claude Code gets its tools up front and hooks of the documented shape, and git's hooks are left alone", () => {
  const project = tinyProject({ '.git/hooks/pre-commit': 'exit 1\n' });
  const gitHooks = contentsOf(join(project.root, '.git/hooks'));
  scratchUser().run(['install', '--yes', '--project', '--target', 'claude'], { cwd: project.root });
  const json = (path) => JSON.parse(readFileSync(join(project.root, path), 'utf8'));
  expect(json('.mcp.json').mcpServers.codelore.alwaysLoad).toBe(true);
  const { hooks } = json('.claude/settings.local.json');
  expect(Object.keys(hooks).sort().join(' ')).toBe(
    'PostToolUse PreToolUse SessionStart Stop SubagentStart UserPromptSubmit',
  );
  for (const group of Object.values(hooks).flat()) {
    expect(group).toMatchObject({ hooks: [{ type: 'command', command: expect.any(String) }] });
  }
  expect(contentsOf(join(project.root, '.git/hooks'))).toEqual(gitHooks);
});

test('a hook stays short and gives no orders, however much an edit leaves behind', () => {
  const names = Array.from({ length: 300 }, (_, at) => `function_with_a_long_name_${at}`);
  const project = tinyProject({
    'lib.py': names.map((name) => `def ${name}(): ...\n`).join(''),
    'app.py': `import lib\n${names.map((name) => `lib.${name}()\n`).join('')}`,
  });
  const send = (hook_event_name) => {
    const event = {
      hook_event_name,
      session_id: 's',
      cwd: project.root,
      tool_name: 'Write',
      tool_input: { file_path: 'lib.py' },
    };
    const env = { ...process.env, CODELORE_HOOK_DEADLINE_MS: '60000' };
    return project.run(['hook'], { input: JSON.stringify(event), env }).stdout;
  };
  send('PreToolUse');
  project.write({ 'lib.py': '' });
  const output = send('PostToolUse');
  expect(output).toContain('is no longer');
  expect(output.length).toBeLessThan(3000);
  expect(output).not.toMatch(/\b(you|must|should|always|never|please|important)\b/i);
});

test('projects that all need work at once get it one at a time', async () => {
  const roots = ['a', 'b', 'c', 'd', 'e'];
  const user = userWithDaemon(Object.fromEntries(roots.map((name) => [`${name}/notes.txt`, ''])));
  for (const name of roots) user.run(['init'], { cwd: join(user.home, name), env: { CODELORE_NO_DAEMON: '1' } });
  user.run(['daemon', 'start']);
  const parent = String(user.address().pid);
  let most = 0;
  await eventually(() => {
    const parents = execFileSync('ps', ['-A', '-o', 'ppid='], { encoding: 'utf8' }).split(/\s+/);
    most = Math.max(most, parents.filter((pid) => pid === parent).length);
    expect(user.status().projects.map(({ state }) => state)).toEqual(roots.map(() => 'fresh'));
  });
  // One may still be on its way out when the next starts.
  expect(most).toBeLessThanOrEqual(2);
});
