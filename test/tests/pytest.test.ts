import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { program, tinyProject } from '../support/project.ts';
import { lacks, python } from '../support/tools.ts';

const FILES = {
  '.gitignore': '__pycache__\n.pytest_cache\n',
  'pytest.ini': '[pytest]\npythonpath = .\n',
  '.coveragerc': '[run]\nbranch = true\n',
  'lib.py': `import functools

def sign(number):
    if number < 0:
        return "minus"
    return "plus"

class Box:
    size = 3

def measure(box):
    return box.size

def build():
    return [1]

TABLE = build()

def first():
    return TABLE[0]

def slow():
    return 7

@functools.cache
def cached():
    return slow()

def connect():
    return "open"

def fallback():
    return 0

def lookup(key):
    if key is None:
        return fallback()
    return key
`,
  'test_lib.py': `import pytest
import lib

@pytest.mark.parametrize("number, word", [(-1, "minus"), (1, "plus")], ids=["a [b] $(c)", "d::e"])
def test_sign(number, word):
    assert getattr(lib, "si" + "gn")(number) == word

def test_box():
    assert lib.measure(lib.Box()) == 3

def test_first():
    assert lib.first() == 1

def test_cold():
    assert lib.cached() == 7

def test_warm():
    assert lib.cached() == 7

@pytest.fixture(scope="module")
def connection():
    return lib.connect()

def test_opens(connection):
    assert connection

def test_stays_open(connection):
    assert connection == "open"

def test_lookup():
    assert lib.lookup(1) == 1
`,
};
const [MINUS, PLUS] = ['test_sign[a [b] $(c)]', 'test_sign[d::e]'];

function library() {
  const project = tinyProject(FILES);
  project.commit('Start');
  return {
    ...project,
    record: (...args) => project.run(['coverage', 'run', '--', python, '-B', '-m', 'pytest', '-q', ...args]),
    edit: (from, to) => project.write({ 'lib.py': FILES['lib.py'].replace(from, to) }),
    names: (...args) =>
      project
        .json('tests', ...args)
        .tests.map(({ name }) => name)
        .sort(),
    exported: () => project.run(['coverage', 'export']).stdout,
  };
}

describe.skipIf(lacks(python))('pytest', () => {
  let project: ReturnType<typeof library>;
  beforeAll(() => {
    project = library();
    expect(project.record('--cov')).toMatchObject({ status: 0, stderr: 'codelore: recorded 9 tests\n' });
    expect(project.git('status', '--porcelain')).toBe('');
  });
  afterEach(() => project.git('checkout', '--', '.'));

  test('the sample has the tests that ran the changed line, and --all those that ran its function', () => {
    project.edit('"minus"', '"less"');
    expect(project.json('tests').text).toContain(`test_lib.py::${MINUS} (measured: sign)`);
    expect(project.names()).toEqual([MINUS]);
    expect(project.names('--all')).toEqual([MINUS, PLUS]);
  });

  test.each([
    ['a class constant', 'size = 3', 'size = 4', ['test_box']],
    ['code that runs at import', '[1]', '[2]', ['test_first']],
    ['code behind a cache', 'return 7', 'return 8', ['test_cold', 'test_warm']],
    ['a shared fixture', '"open"', '"shut"', ['test_opens', 'test_stays_open']],
    ['a function that no test runs', 'return 0', 'return 1', ['test_lookup']],
  ])('%s reaches the tests that line coverage misses', (_, from, to, expected) => {
    project.edit(from, to);
    const all = project.names('--all');
    expect(all).toEqual(expect.arrayContaining(expected));
    expect(project.names('--limit', String(expected.length))).toEqual(expected);
  });

  test('a recording outlives moved lines, and follows calls that are newer than it', () => {
    const moved = `\n\n${FILES['lib.py'].replace('    if number < 0', '    number += 0\n    if number < 0')}`;
    const later = moved.replace('return box.size', 'return sign(1) and box.size');
    project.write({ 'lib.py': later });
    project.commit('Move on');
    project.write({ 'lib.py': later.replace('"plus"', '"more"') });
    const { tests, text } = project.json('tests', '--all');
    project.git('reset', '--hard', 'HEAD~');
    expect(tests[0].name).toBe(PLUS);
    expect(tests.map(({ name }) => name)).toContain('test_box');
    expect(text).toContain('1 related function has been edited since');
  });

  test('--run runs the sample and then the rest, and passes on the status', () => {
    project.edit('"minus"', '"mi" + "nus"');
    const green = project.run(['tests', '--run']);
    expect([green.status, green.stdout.match(/\d+ passed/g)]).toEqual([0, ['1 passed', '1 passed']]);
    expect(project.run(['tests', '--run', '--limit', '1']).stderr).toContain('skipped 1 more test');
    project.edit('"minus"', '"less"');
    expect(project.run(['tests', '--run'])).toMatchObject({ status: 1, stdout: expect.stringContaining('1 failed') });
  });

  test('untested goes by measurement', () => {
    expect(project.json('untested').functions).toMatchObject([{ name: 'fallback', basis: 'measured' }]);
  });

  test('whatever goes wrong is named, and the recording is kept', async () => {
    const before = project.exported();
    const failure = (args, options?) => {
      const { status, stderr } = project.run(['coverage', ...args], options);
      return `${status} ${stderr.trim().split('\n').at(-1)}`;
    };
    expect(failure(['run', '--', 'no-such-runner'])).toMatch(/^1 .*cannot run no-such-runner: it is not installed/);
    expect(failure(['run', '--', 'git', '--version'])).toMatch(/^1 .*nothing was recorded/);

    const other = tinyProject({
      'coverage.py': 'raise ImportError',
      'junk.json': '{"format',
      cut: before.slice(0, 99),
    });
    const env = { ...process.env, PYTHONPATH: other.root };
    expect(failure(['run', '--', python, '-m', 'pytest', '-p', 'no:pytest_cov'], { env })).toMatch(
      /^4 .*needs the coverage package/,
    );
    for (const name of ['junk.json', 'cut'])
      expect(failure(['import', join(other.root, name)])).toMatch(/^1 .*is damaged/);
    expect(failure(['import', '.codelore/graph.db'])).toMatch(/^1 .*is not coverage.py's data/);
    other.write({ 'theirs.json': before });
    expect(other.run(['coverage', 'import', 'theirs.json']).stderr).toContain('recorded on another project');

    project.edit('"minus"', '"less"');
    expect(failure(['run', '--', python, '-B', '-m', 'pytest'])).toMatch(
      /^1 .*1 test failed.*earlier recording is kept/,
    );

    project.write({
      'test_lib.py': 'import time\ndef test_long():\n    print("started", flush=True)\n    time.sleep(99)\n',
    });
    const child = spawn(process.execPath, [program, 'coverage', 'run', '--', python, '-m', 'pytest', '-s'], {
      cwd: project.root,
    });
    child.stdout.on('data', (text) => String(text).includes('started') && child.kill('SIGINT'));
    const [[message], [status]] = await Promise.all([once(child.stderr, 'data'), once(child, 'exit')]);
    expect(`${status} ${message}`).toMatch(/^130 .*interrupted/);
    expect(project.exported()).toBe(before);
  });

  test('an export carries the recording to another clone, where a partial run under xdist updates only its tests', () => {
    const clone = library();
    const file = join(clone.root, '.git/recording.json.gz');
    project.run(['coverage', 'export', file]);
    expect(clone.run(['coverage', 'import', file]).stdout).toBe('Imported 9 tests.\n');
    expect(clone.exported()).toBe(project.exported());

    clone.edit('return box.size', 'return sign(1) and box.size');
    expect(clone.record('-n2', '-k', 'box or first').stderr).toBe('codelore: recorded 2 tests (9 in all)\n');
    expect(clone.json('tests', 'sign').tests.map(({ basis }) => basis)).toEqual(['measured', 'measured', 'measured']);
  });

  test('a .coverage file with contexts is imported from another folder, unless the code has moved on', () => {
    const [ci, laptop] = [library(), library()];
    execFileSync(python, ['-m', 'pytest', '--cov', '--cov-context=test'], { cwd: ci.root });
    const file = join(ci.root, '.coverage');
    expect(laptop.run(['coverage', 'import', file]).stdout).toBe('Imported 9 tests.\n');
    laptop.edit('"plus"', '"more"');
    expect(laptop.names()).toEqual([PLUS]);
    expect(laptop.names('connect', '--all')).toEqual(['test_opens', 'test_stays_open']);
    laptop.write({ 'lib.py': `\n${FILES['lib.py']}` });
    expect(laptop.run(['coverage', 'import', file]).stderr).toContain('left out lib.py');
  });
});
