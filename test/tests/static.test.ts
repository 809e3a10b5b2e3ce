import { describe, expect, test } from 'vitest';
import { tinyProject } from '../support/project.ts';

const SHOP = {
  'pyproject.toml': '[project]\nname = "shop"\n',
  'README.md': '# Shop\n',
  'shop/__init__.py': '',
  'shop/price.py': `RATE = 20

def tax(amount):
    return amount * RATE

def total(amount):
    result = amount + tax(amount)
    assert result
    return result

def unused():
    return 1
`,
  'shop/names.py': 'def greet(name):\n    return name\n',
  'tests/test_price.py': `from shop.price import tax, total

def test_tax():
    assert tax(1)

class TestTotal:
    def test_sum(self):
        assert total(1)

class TestAgain(TestTotal):
    pass
`,
  'tests/test_names.py': 'from shop.names import greet\n\ndef test_greet():\n    assert greet("a")\n',
};
const PRICE_TESTS = ['TestAgain::test_sum', 'TestTotal::test_sum', 'test_tax'].map(
  (name) => `tests/test_price.py::${name}`,
);
const GREET = 'tests/test_names.py::test_greet';

function shop(files = SHOP) {
  const project = tinyProject(files);
  project.commit('Start');
  const edit = (path, from, to) => project.write({ [path]: files[path].replace(from, to) });
  const ids = (...args) =>
    project
      .json('tests', '--all', ...args)
      .tests.map(({ id }) => id)
      .sort();
  return { ...project, edit, ids };
}

describe('with no recording', () => {
  test('a symbol gives its tests, the nearest first, each with its path, inherited ones too', () => {
    const { tests, text, evidence } = shop().json('tests', 'tax');
    expect(tests.map(({ id }) => id).sort()).toEqual(PRICE_TESTS);
    expect(tests[0].id).toBe('tests/test_price.py::test_tax');
    expect(text).toContain('tests/test_price.py::TestTotal::test_sum (static: total → tax)');
    expect(evidence.edges).toContainEqual(
      expect.objectContaining({ from: 'shop/price.py::total', to: 'shop/price.py::tax' }),
    );
  });

  test('a limit cuts the sample, and says what is left', () => {
    const { tests, text } = shop().json('tests', 'tax', '--limit', '1');
    expect(tests).toHaveLength(1);
    expect(text).toContain('2 more tests could be affected');
  });

  test('the diff is read down to symbols', () => {
    const { edit, ids, json } = shop();
    const changed = () => json('tests').changed.map(({ id }) => id);
    edit('shop/price.py', 'RATE = 20', 'RATE = 21');
    expect(ids()).toEqual(PRICE_TESTS);
    edit('shop/price.py', '    return result\n', '');
    expect(changed()).toEqual(['shop/price.py::total']);
    edit('shop/price.py', 'def tax', '# A note.\n\ndef tax');
    expect(changed()).toEqual([]);
    // Nothing leads from a name that is gone to its callers.
    edit('shop/price.py', 'def total', 'def renamed');
    expect(ids()).toEqual(PRICE_TESTS);
  });

  test('"none" and "cannot tell" are different answers', () => {
    const { edit, json, run } = shop();
    expect(json('tests').text).toBe('No test is affected: no code has changed.');
    edit('README.md', 'Shop', 'Store');
    edit('shop/price.py', 'return 1', 'return 2');
    expect(json('tests')).toMatchObject({ verdict: 'none', unreached: [{ name: 'unused' }] });
    expect(run(['tests', '--run']).status).toBe(0);

    const bare = tinyProject({ 'a.py': 'def f():\n    pass\n' });
    expect(bare.json('tests').verdict).toBe('unknown');
    expect(bare.run(['tests', '--run'])).toMatchObject({ status: 1, stdout: expect.stringContaining('Cannot tell') });
  });

  test('config, data and deleted files widen the selection', () => {
    const { write, ids, git } = shop();
    for (const change of [{ 'pyproject.toml': '' }, { 'data/"prix" é.csv': '1\n' }, { 'shop/names.py': null }]) {
      write(change);
      git('add', '--all');
      expect(ids()).toEqual([GREET, ...PRICE_TESTS]);
      git('reset', '--hard');
    }
  });

  test('new, edited and always-run tests are in every sample', () => {
    const { edit, write, json } = shop({ ...SHOP, 'codelore.json': '{"alwaysRunTests": ["test_names.py"]}' });
    edit('tests/test_price.py', 'tax(1)', 'tax(2)');
    write({ 'tests/test_new.py': 'def test_new():\n    pass\n' });
    expect(
      json('tests', '--limit', '1')
        .tests.map(({ id, basis }) => `${basis} ${id}`)
        .sort(),
    ).toEqual([`always ${GREET}`, 'edited tests/test_new.py::test_new', 'edited tests/test_price.py::test_tax']);
  });

  test('--base takes the commits since the fork, and not those of the base', () => {
    const { edit, git, commit, ids, run } = shop();
    git('branch', 'topic');
    edit('shop/price.py', 'RATE = 20', 'RATE = 21');
    commit('On main');
    git('checkout', '--quiet', 'topic');
    edit('shop/names.py', 'return name', 'return name * 2');
    commit('On topic');
    expect(ids('--base', 'main')).toEqual([GREET]);
    expect(run(['tests', '--base', 'nowhere']).stderr).toBe('codelore: there is no commit or branch "nowhere" here\n');
  });

  test('a suite that a helper declares is run through the files that call it', () => {
    const { ids } = shop({
      'add.ts': 'export const add = (a, b) => a + b;\n',
      'shared.test.ts': `import { add } from './add';\nexport function suite() {\n  it('adds', () => add(1, 2));\n}\n`,
      'one.test.ts': `import { suite } from './shared.test';\ndescribe('one', () => {\n  suite();\n});\n`,
      'two.test.ts': `import { add } from './add';\ndescribe('two', () => {\n  it('a', () => add());\n  it('b', () => {});\n});\n`,
    });
    expect(ids('add')).toEqual(['one.test.ts', 'two.test.ts::two > a']);
  });

  test('a test that starts a process may run any change, and one that drives a browser leaves it in doubt', () => {
    const { ids, json } = shop({
      'Cargo.toml': '[package]\nname = "tool"\n',
      'src/main.rs': 'fn show() {}\nfn sum() {}\n#[test]\nfn adds() {\n    sum();\n}\n',
      'tests/cli.rs': `fn run() {\n    Command::new(env!("CARGO_BIN_EXE_tool"));\n}
#[test]\nfn prints() {\n    run();\n}\n#[test]\nfn idles() {}\n`,
      'page.ts': 'export function render() {}\n',
      'page.spec.ts': `import { test } from '@playwright/test';\ntest('opens', ({ page }) => page.goto('/'));\n`,
    });
    expect(ids('show')).toEqual(['tests/cli.rs::prints']);
    expect(json('tests', 'sum')).toMatchObject({ tests: [{ id: 'src/main.rs::adds' }], affected: 2 });
    expect(json('tests', 'render').verdict).toBe('unknown');
  });

  test('a fake leads to the tests that make it, and not to all that use its interface', () => {
    const { ids } = shop({
      'app.py': `def tidy(): pass\nclass Mail:\n    def send(self): pass\ndef notify(mail: Mail):\n    mail.send()\n`,
      'test_app.py': `from app import *\nclass Fake(Mail):\n    def send(self):\n        tidy()
def test_fake():\n    notify(Fake())\ndef test_real():\n    notify(Mail())\n`,
    });
    expect(ids('tidy')).toEqual(['test_app.py::test_fake']);
  });

  test('what is installed is no change, even if nothing ignores it', () => {
    const { write, json } = shop();
    write({ '.venv/pyvenv.cfg': 'home = x\n', 'node_modules/a/index.js': '', 'shop/__pycache__/a.pyc': '' });
    expect(json('tests').verdict).toBe('none');
  });

  test('a handler that a test requests is not untested', () => {
    const { json } = shop({
      'app.py': `from flask import Flask\napp = Flask("a")\n@app.get("/a")\ndef a():\n    return 1\n@app.get("/b")\ndef b():\n    return 2\n`,
      'test_app.py': 'def test_a(client):\n    client.get("/a")\n',
    });
    expect(json('untested').functions.map(({ id }) => id)).toEqual(['app.py::b']);
  });

  test('untested lists what no test reaches', () => {
    expect(
      shop()
        .json('untested')
        .functions.map(({ id }) => id),
    ).toEqual(['shop/price.py::unused']);
  });
});
