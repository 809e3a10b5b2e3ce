import { expect, test } from 'vitest';
import { taskOf } from '../../src/ingest/sessions/prompts.ts';
import { toolUse } from '../../src/ingest/sessions/tools.ts';
import { namesIn } from '../../src/questions/agent/after-search.ts';
import { acceptsOldCalls } from '../../src/questions/agent/signatures.ts';
import { tinyProject } from '../support/project.ts';
import { scratchUser } from '../support/user.ts';

test.each([
  ['ok, go ahead', undefined],
  ['2', undefined],
  ['/clear', undefined],
  ['<system-reminder>parse_args</system-reminder>', undefined],
  ['[Request interrupted by user]', undefined],
  ['<ide_opened_file>a.py</ide_opened_file> why is parsing slow', 'why is parsing slow'],
  ['/fix redirects loop', 'redirects loop'],
  ['<Button> ignores clicks', '<Button> ignores clicks'],
  ['/api/users gives 500', '/api/users gives 500'],
])('the task of %j', (prompt, task) => expect(taskOf(prompt)).toBe(task));

test.each([
  ['rg -t py -A 3 "\\bsign\\b" src', ['sign']],
  ["cd src; git grep -n -e 'def sign\\|\\.unsign('", ['sign', 'unsign']],
  ['grep -rn --include=*.go "func Bind(" .', ['Bind']],
  ['grep -r "could not sign" .', []],
  ['pytest | grep sign', []],
])('the names that %j looks for', (command, names) => {
  expect(namesIn(toolUse('/', 'Bash', { command }).pattern ?? '')).toEqual(names);
});

test.each([
  ['def f(a, b=1)', 'def f(a: int, b=2, *, c="x,y") -> str', true],
  ['def f(a, **rest)', 'def f(a, b=None, **rest)', true],
  ['f(a: Map<string, X>): void', 'f(a: Map<string, X>, done?: () => void): void', true],
  ['func (s *S) f(a int) error', 'func (self *S) f(a int, more ...int) error', true],
  ['def f(a, b=1)', 'def f(a, b)', false],
  ['def f(a, b)', 'def f(b, a)', false],
  ['def f(a)', 'async def f(a)', false],
  ['f(a: string)', 'f(a: string, done: () => void)', false],
  ['fn f(a: u8)', 'fn f(a: u8, b: impl Iterator<Item = u8>)', false],
  ['func f(a int) error', 'func f(a int) (int, error)', false],
])('calls of %j suit %j: %s', (before, after, suits) => expect(acceptsOldCalls('f', before, after)).toBe(suits));

test("import reads this project's transcripts once, with their subagents and without failed edits", () => {
  const { root } = tinyProject();
  const entry = (type, content, cwd = root) =>
    JSON.stringify({ type, cwd, timestamp: '2026-03-01T10:00:00Z', message: { content } });
  const use = (id, name, input) => entry('assistant', [{ type: 'tool_use', id, name, input }]);
  const folder = `.claude/projects/${root.replace(/[^A-Za-z0-9]/g, '-')}`;
  const user = scratchUser({
    [`${folder}/one.jsonl`]: [
      entry('user', 'fix signing, token=abc123'),
      use('1', 'Grep', { pattern: 'sign' }),
      use('1', 'Grep', { pattern: 'sign' }),
      use('2', 'Edit', { file_path: `${root}/wrong.py` }),
      entry('user', [{ type: 'tool_result', tool_use_id: '2', is_error: true }]),
      use('3', 'Edit', { file_path: `${root}/sign.py` }),
      '{"type":"assis',
    ].join('\r\n'),
    [`${folder}/one/subagents/agent-1.jsonl`]: use('4', 'Read', { file_path: `${root}/keys.py` }),
    [`${folder}-sibling/two.jsonl`]: entry('user', 'fix another project', `${root}-sibling`),
  });
  const run = (...args) => user.run(['sessions', ...args], { cwd: root }).stdout;
  run('import');
  expect(run('import')).toContain('Imported 1 session.');
  expect(run()).toBe(
    '1 session, with 25% of 4 tool calls spent searching:\n' +
      '2026-03-01 one fix signing, token=[redacted] (4 calls, 25% searching; read 1, edited 1)\n',
  );
});
