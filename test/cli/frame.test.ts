import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { buildProgram } from '../../src/cli/program.ts';
import { prepare } from '../../src/questions/answer.ts';
import { loadQuestions } from '../../src/questions/registry.ts';
import { program, tinyProject } from '../support/project.ts';

const { root, run, json } = tinyProject({
  'app.py': 'def greet(): pass\ndef main():\n    greet()\n',
  '-café menu.py': 'def order(): pass\n',
});

test('prints plain text, and with --json the same text beside its data and evidence', () => {
  const { stdout, stderr, status } = run(['callers', 'greet']);
  expect([stdout, stderr, status]).toEqual(['greet (app.py:1) has 1 caller:\napp.py:3 main\n', '', 0]);
  expect(json('callers', 'greet')).toMatchObject({
    text: stdout.trimEnd(),
    results: [{ callers: { shown: [{ id: 'app.py::main', lines: [3] }] } }],
    evidence: { edges: [{ kind: 'CALLS', from: 'app.py::main', to: 'app.py::greet' }] },
  });
});

test('reads - from stdin, and takes a subject that starts with a dash after --', () => {
  expect(run(['callers', '-'], { input: 'greet\r\n' }).stdout).toContain('app.py:3 main');
  expect(run(['node', '--', '-café menu.py']).stdout).toContain('def order()');
});

test.each([
  [['callers', 'gret'], 1, 'Nearest: app.py:1 greet'],
  [['calers', 'greet'], 2, 'Did you mean callers?'],
  [['callers'], 2, 'callers needs a symbol, as in: codelore callers '],
  [['index', '--nope'], 2, "unknown option '--nope'"],
])('%j exits %i with one line', (args, code, message) => {
  const { stdout, stderr, status } = run(args);
  expect([stdout, status]).toEqual(['', code]);
  expect(stderr).toMatch(/^codelore: .*\n$/);
  expect(stderr).toContain(message);
});

test.each([
  ['greet --dept 2', 'no option --dept. Did you mean --depth?'],
  ['greet --depth', '--depth needs a value'],
  ['greet --depth two', '--depth: Invalid input: expected number'],
  ['greet --limit 0', '--limit: Too small'],
])('callers %s names its fault', async (line, message) => {
  await expect(prepare({ question: 'callers', words: line.split(' '), folder: root })).rejects.toThrow(message);
});

test('ends quietly when its reader leaves', async () => {
  const child = spawn(process.execPath, [program, 'node', 'main'], { cwd: root });
  child.stdout.destroy();
  const errors = child.stderr.toArray();
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(await errors).toEqual([]);
});

test('the help of every command has an example', async () => {
  const all = (command) => [command, ...command.commands.flatMap(all)];
  for (const command of all(await buildProgram())) {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help, command.name()).toMatch(/Examples?:\n {2}codelore /);
  }
  expect(run(['load_bearing', '--help']).stdout).toContain('Usage: codelore load-bearing');
});

test("every question's example is a valid command line", async () => {
  for (const { name, example } of await loadQuestions()) {
    const words = (example.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^["']|["']$/g, ''));
    await expect(prepare({ question: name, words, stdin: 'text', folder: root }), name).resolves.toBeDefined();
  }
});

describe.skipIf(process.platform === 'win32')('completions', () => {
  const script = run(['completions', 'bash']).stdout;
  const complete = (line) => {
    const words = line.split(' ');
    const call = `COMP_WORDS=("$@"); COMP_CWORD=${words.length - 1}; _codelore; echo "\${COMPREPLY[*]}"`;
    return execFileSync('bash', ['-c', `${script}\n${call}`, '-', ...words], { encoding: 'utf8' }).trim();
  };

  test.each([
    ['codelore calle', 'callers callees'],
    ['codelore callers greet --in', '--include-code --in'],
    ['codelore mcp --tools ', 'starred all'],
    ['codelore completions z', 'zsh'],
    ['codelore callers ', ''],
  ])('bash completes "%s"', (line, offered) => expect(complete(line)).toBe(offered));
});

test('the library answers, and its declarations check what is asked', () => {
  const entry = program.replace(/cli\.js$/, 'library.js');
  const user = tinyProject({
    'use.mts': `import { ask } from ${JSON.stringify(entry)};
      const { evidence } = await ask('callers', { symbol: 'greet', depth: 2 });
      export const kind: string | undefined = evidence.nodes[0]?.kind;
      await ask('overview');
      // @ts-expect-error
      await ask('callers', { depth: 2 });
      // @ts-expect-error
      await ask('calers', { symbol: 'greet' });`,
  });
  const tsc = program.replace(/dist.cli\.js$/, 'node_modules/typescript/bin/tsc');
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--lib', 'es2022', 'use.mts'];
  expect(spawnSync(process.execPath, [tsc, ...flags], { cwd: user.root, encoding: 'utf8' })).toMatchObject({
    stdout: '',
    status: 0,
  });
  const code = `const { ask } = await import('codelore');
    console.log((await ask('callers', { symbol: 'greet' }, { folder: process.argv[1] })).text);`;
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', code, root], {
    cwd: import.meta.dirname,
  });
  expect(String(output)).toContain('app.py:3 main');
});
