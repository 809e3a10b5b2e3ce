import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commandsFor } from '../../src/runners/run.ts';
import { tinyProject } from '../support/project.ts';
import { jestModules, lacks } from '../support/tools.ts';

const picked = (project) => project.json('tests', '--all').tests.map(({ id, basis }) => `${basis} ${id}`);

describe.each([
  ['vitest', resolve(import.meta.dirname, '../../node_modules'), (name) => `import { ${name} } from './lib';`],
  ['jest', jestModules, (name) => `const { ${name} } = require('./lib');`],
])('%s', (runner, modules, load) => {
  const exported = runner === 'jest' ? 'module.exports = { up, down };' : 'export { up, down };';
  const lib = `const up = (n) => {\n  return n + 1;\n};\n\nfunction down(n) {\n  return n - 1;\n}\n${exported}\n`;
  const title = 'goes up (a|b) [1+1]';
  const files = {
    '.gitignore': 'node_modules\n',
    'packages/a b/package.json': JSON.stringify({ scripts: { test: runner } }),
    'packages/a b/vitest.config.mjs': 'export default { test: { globals: true } };\n',
    'packages/a b/lib.js': lib,
    'packages/a b/up.test.js': `${load('up')}\ndescribe('up', () => {\n  test('${title}', () => expect(up(1)).toBe(2));\n  test('idles', () => {});\n});\n`,
    'packages/a b/down.test.js': `${load('down')}\ntest('goes down', () => expect(down(1)).toBe(0));\n`,
  };

  test.skipIf(lacks(modules))('runs a named test in its own package, and records each file behind npm', () => {
    const project = tinyProject(files);
    symlinkSync(modules, join(project.root, 'node_modules'));
    project.commit('Start');
    const breakUp = () => project.write({ 'packages/a b/lib.js': lib.replace('n + 1', 'n + 2') });
    const env = { ...process.env, NO_COLOR: '1' };

    breakUp();
    expect(picked(project)).toEqual([`static packages/a b/up.test.js::up > ${title}`]);
    const { status, stdout, stderr } = project.run(['tests', '--run'], { env });
    expect([status, stdout + stderr]).toEqual([1, expect.stringMatching(/1 failed\W+1 skipped/)]);

    project.git('checkout', '--', '.');
    const recorded = project.run(['coverage', 'run', '--', 'npm', 'test'], { cwd: join(project.root, 'packages/a b') });
    expect(recorded).toMatchObject({ status: 0, stderr: expect.stringContaining('recorded 2 tests') });
    expect(project.git('status', '--porcelain')).toBe('');
    breakUp();
    expect(picked(project)).toEqual(['measured packages/a b/up.test.js']);
  });
});

test('Vitest is recorded in a browser-like environment, arrows with an open bracket included', () => {
  const project = tinyProject({
    '.gitignore': 'node_modules\n',
    'package.json': '{ "scripts": { "test": "vitest" } }',
    'vitest.config.mjs': `export default { test: { globals: true, environment: './dom.mjs' } };`,
    'dom.mjs': `export default { name: 'dom', viteEnvironment: 'client', setup: () => ({ teardown() {} }) };`,
    'lib.js': 'export const wrap = (n) => ({\n  n,\n});\nexport const idle = (n) => ({\n  n,\n});\n',
    'lib.test.js': `import { wrap } from './lib';\ntest('wraps', () => wrap(1));\n`,
  });
  symlinkSync(resolve(import.meta.dirname, '../../node_modules'), join(project.root, 'node_modules'));
  expect(project.run(['coverage', 'run', '--', 'npm', 'test']).stderr).toContain('recorded 1 test');
  expect(project.json('untested', '--in', 'lib.js').functions.map(({ name }) => name)).toEqual(['idle']);

  // A test file that the recording lacks still counts.
  project.write({ 'more.test.js': `import { idle } from './lib';\ntest('idles', () => idle(1));\n` });
  expect(project.json('untested', '--in', 'lib.js').functions).toEqual([]);
  expect(project.json('tests', 'idle').unreached).toEqual([]);
});

test('a test of an unknown runner keeps no other from running, and the result from being green', () => {
  const project = tinyProject({
    'package.json': '{ "devDependencies": { "vitest": "*" } }',
    'lib.mjs': 'export function up() {}\n',
    'lib.test.mjs': `import { test } from 'node:test';\nimport { up } from './lib.mjs';\ntest('goes up', () => up());\n`,
    'page.spec.mjs': `import { test } from '@playwright/test';\nimport { up } from './lib.mjs';\ntest('opens', () => up());\n`,
  });
  expect(project.run(['tests', 'up', '--run'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('goes up'),
    stderr: expect.stringContaining('no runner is known for page.spec.mjs'),
  });
});

describe.skipIf(lacks('go'))('go', () => {
  const lib = `package lib

func Sign(n int) string {
	switch {
	case n < 0:
		return "minus"
	}
	return "plus"
}
`;
  const check = (name, call) => `func ${name}(t *testing.T) {\n\tt.Parallel()\n\tif ${call} {\n\t\tt.Fail()\n\t}\n}\n`;

  test('records each test of one run, across packages, and runs the picked ones', () => {
    const project = tinyProject({
      'go.mod': 'module example.com/m\n\ngo 1.20\n',
      'lib/lib.go': lib,
      'lib/lib_test.go': `package lib\n\nimport "testing"\n\n${check('TestPlus', 'Sign(1) != "plus"')}\nfunc TestPlusNothing(*testing.T) {}\n`,
      'app/app_test.go': `package app\n\nimport (\n\t"testing"\n\n\t"example.com/m/lib"\n)\n\n${check('TestMinus', 'lib.Sign(-1) != "minus"')}`,
    });
    project.commit('Start');
    expect(project.run(['coverage', 'run', '--', 'go', 'test', './...']).stderr).toBe('codelore: recorded 3 tests\n');
    expect(project.git('status', '--porcelain')).toBe('');
    project.write({ 'lib/lib.go': lib.replace('"minus"', '"less"') });
    expect(picked(project)).toEqual(['measured app/app_test.go::TestMinus', 'measured lib/lib_test.go::TestPlus']);
    expect(project.run(['tests', '--run'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('FAIL: TestMinus'),
    });
  });
});

describe('commands', () => {
  function commands(files, tests) {
    const { root } = tinyProject(files, { git: false });
    const job = { root, scratch: mkdtempSync(join(tmpdir(), 'scratch-')), tests, passed: [] };
    return commandsFor(job).map(({ command, cwd }) => ({ command, folder: relative(root, cwd) }));
  }
  const java = [{ path: 'core/src/test/java/a/SumTest.java', name: 'SumTest.adds' }];

  test('Maven runs a module from the top of its reactor', () => {
    const [{ command, folder }] = commands({ 'pom.xml': '', 'core/pom.xml': '' }, java);
    expect([folder, ...command.slice(0, 5)]).toEqual([
      '',
      'mvn',
      '--projects=core',
      '--also-make',
      'test',
      '-Dtest=SumTest#adds*',
    ]);
  });

  test("Gradle runs a project's own task", () => {
    expect(commands({ 'settings.gradle.kts': '', 'core/build.gradle.kts': '' }, java)).toEqual([
      { command: ['gradle', ':core:test', '--tests=SumTest.adds*'], folder: '' },
    ]);
  });

  test('Cargo runs in the crate, with the examples in its doc comments', () => {
    expect(commands({ 'Cargo.toml': '', 'a/Cargo.toml': '' }, [{ path: 'a/src/lib.rs', name: 'tests.adds' }])).toEqual([
      { command: ['cargo', 'test', '--', 'adds', '(line'], folder: 'a' },
    ]);
  });

  test('any number of names reaches the runner', () => {
    const names = Array.from({ length: 30_000 }, (_, at) => `TestNumber${at}`);
    const go = commands(
      { 'go.mod': '' },
      names.map((name) => ({ path: 'a_test.go', name })),
    );
    expect(go.flatMap(({ command }) => command[2].match(/Test\w+/g))).toEqual(names);
    for (const { command } of go) execFileSync('true', command);

    const [{ command }] = commands(
      {},
      names.map((name) => ({ path: 'test_a.py', name })),
    );
    const picks = command.find((word) => word.startsWith('--codelore-picks=')).split('=')[1];
    expect(JSON.parse(readFileSync(picks, 'utf8')).run).toHaveLength(names.length);
  });

  test('a file with no known runner is an error, never a pass', () => {
    expect(() => commands({ 'a.test.js': '' }, [{ path: 'a.test.js', name: '' }])).toThrow('names Vitest or Jest');
    expect(() => commands({}, [{ path: 'a_spec.rb', name: '' }])).toThrow('no runner is known');
  });
});
