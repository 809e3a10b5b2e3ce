import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { askHere } from '../../src/project/ask.ts';
import { askableProject } from '../support/ask.ts';
import { tinyProject } from '../support/project.ts';

const shop = askableProject({
  '.gitignore': '.env\n',
  '.env': 'PASSWORD=hunter2\n',
  'shop/__init__.py': '',
  'shop/stores.py': `class Store:
    def __init__(self):
        self.rows = []

    def save(self, row):
        """Keeps a row."""
        self.rows.append(row)

class DiskStore(Store):
    def save(self, row):
        super().save(encode(row))

class CloudStore(Store):
    def __init__(self):
        self.bucket = None

    def save(self, row):
        super().save(row)

def encode(row):
    return str(row)

def unused():
    pass
`,
  'shop/orders.py': `from shop.stores import DiskStore, Store, encode

def place(store: Store):
    store.save(1)
    store.save(2)

def checkout():
    place(DiskStore())

def replay(anything):
    anything.save(3)

def dump(rows):
    return map(encode, rows)
`,
  'tests/test_orders.py': 'from shop.orders import checkout\n\ndef test_checkout():\n    checkout()\n',
});

describe('callers', () => {
  test('gives hops and call lines, goes through a base class, and keeps guesses apart', async () => {
    expect(await shop.text('callers', 'DiskStore.save', '--depth', '2')).toMatchInlineSnapshot(`
      "DiskStore.save (shop/stores.py:10) has 1 caller, and 1 more further off:
      shop/orders.py:4,5 place (via Store.save)
      2 hops:
      shop/orders.py:8 checkout (calls place)
      Guessed by name, as the known types do not settle it:
      shop/orders.py:11 replay"
    `);
  });

  test('takes a call to a class as reaching the constructor that it inherits', async () => {
    expect(await shop.text('callers', 'Store.__init__')).toContain('shop/orders.py:8 checkout (via DiskStore)');
    expect(await shop.text('callers', 'CloudStore.__init__')).toContain('no known callers');
  });

  test('includes a function that is only passed as a value', async () => {
    expect(await shop.text('callers', 'encode', '--include-code')).toContain(
      'shop/orders.py:14 dump (uses it)\n    return map(encode, rows)',
    );
  });

  test('says what it left out, and keeps to a folder', async () => {
    expect(await shop.text('callers', 'encode', '--limit', '1')).toContain('… 1 more; raise limit');
    const { data } = await shop.ask('callers', 'place', '--depth', '3', '--in', 'tests');
    expect(data.results[0].callers.shown).toMatchObject([{ name: 'test_checkout', hops: 2, next: 'checkout' }]);
  });

  test('rests on evidence that joins every row to the subject', async () => {
    const { evidence } = await shop.ask('callers', 'DiskStore.save');
    const ids = evidence.nodes.map(({ id }) => id);
    expect(evidence.edges.map(({ kind }) => kind).sort()).toEqual(['CALLS', 'CALLS', 'OVERRIDES']);
    for (const { from, to } of evidence.edges) expect(ids).toEqual(expect.arrayContaining([from, to]));
  });

  test('is never a false all-clear where too many methods share a name to guess', async () => {
    const classes = [...'ABCDE'].map((name) => `class ${name}:\n    def run(self): pass\n`).join('');
    const { text } = askableProject({ 'jobs.py': `${classes}def go(job):\n    job.run()\n` });
    for (const question of ['callers', 'impact'])
      expect(await text(question, 'A.run')).toContain(
        'This is a minimum: 1 more call named run has an unknown receiver, as at jobs.py:12',
      );
  });

  test('ends on cycles of calls', async () => {
    const { text } = askableProject({ 'a.py': 'def a():\n    a()\n    b()\ndef b():\n    a()\n' });
    expect(await text('callers', 'a', '--depth', '20')).toBe('a (a.py:1) calls itself, and has 1 caller:\na.py:5 b');
  });
});

describe('a subject', () => {
  const subjectOf = async (...words) =>
    (await shop.ask('node', ...words)).data.results.map(({ subject }) => subject.id);

  test.each([
    'DiskStore.save',
    'DiskStore::save',
    'DiskStore#save',
    'DiskStore.save()',
    'shop.stores.DiskStore.save',
    'shop/stores.py::DiskStore.save',
    'stores.py:DiskStore.save',
    'shop/stores.py:11',
    './shop/stores.py:11:4',
    join(shop.root, 'shop/stores.py:11'),
  ])('may be written %s', async (symbol) => {
    expect(await subjectOf(symbol)).toEqual(['shop/stores.py::DiskStore.save']);
  });

  test('may be an inherited member, or a path from the current folder', async () => {
    expect(await subjectOf('DiskStore.__init__')).toEqual(['shop/stores.py::Store.__init__']);
    const { text } = await askHere({ question: 'impact', words: ['.'], folder: join(shop.root, 'shop') });
    expect(text).toMatch(/^Changing shop\/ may affect 1 test/);
  });

  test('that has namesakes is answered for each, and a file picks one', async () => {
    const service = (app) => `def notify(): pass\ndef ${app}_main():\n    notify()\n`;
    const { ask } = askableProject({ 'apps/web/mail.py': service('web'), 'apps/api/mail.py': service('api') });
    const callersOf = async (...words) =>
      (await ask('callers', 'notify', ...words)).data.results.map(({ callers }) =>
        callers.shown.map(({ name }) => name),
      );
    expect(await callersOf()).toEqual([['api_main'], ['web_main']]);
    expect(await callersOf('--file', 'web/mail.py')).toEqual([['web_main']]);
  });

  test.each(['chekout', 'CheckOut', 'check_out', 'CHECKOUT', 'check'])(
    'that is unknown, like %s, gets the nearest',
    async (symbol) => {
      await expect(shop.ask('callers', symbol)).rejects.toThrow('Nearest: shop/orders.py:7 checkout');
    },
  );

  test.each(['.env', '.env:1', '../outside.py', '/etc/passwd'])('is never %s', async (symbol) => {
    await expect(shop.ask('node', symbol)).rejects.toThrow('is in the graph');
  });
});

test('callees names what may run in place of a method, and goes on into constructors', async () => {
  expect(await shop.text('callees', 'checkout', '--depth', '2')).toMatchInlineSnapshot(`
    "checkout (shop/orders.py:7) calls or uses 4 symbols within 2 hops:
    shop/orders.py:3 place (called at line 8)
    shop/stores.py:9 DiskStore (called at line 8)
    2 hops:
    shop/stores.py:5 Store.save (called by place; overridden by DiskStore.save, CloudStore.save)
    shop/stores.py:1 Store (used by place)"
  `);
});

describe('impact', () => {
  test('lists code by distance, and then tests', async () => {
    expect(await shop.text('impact', 'encode', '--depth', '5')).toMatchInlineSnapshot(`
      "Changing encode (shop/stores.py:20) may affect 4 symbols in 2 files, 1 guessed symbol, 1 test within 5 hops:
      shop/stores.py:11 DiskStore.save
      shop/orders.py:14 dump (uses it)
      2 hops:
      shop/orders.py:4,5 place (calls DiskStore.save; via Store.save)
      3 hops:
      shop/orders.py:8 checkout (calls place)
      Guessed by name, as the known types do not settle it:
      shop/orders.py:11 replay (calls DiskStore.save)
      Tests (ask tests for the ones to run):
      tests/test_orders.py:3 (1 test)"
    `);
  });

  test('counts overrides, says when the reach goes on, and is one line for nothing', async () => {
    expect(await shop.text('impact', 'Store.save')).toContain('shop/stores.py:17 CloudStore.save (overrides it)');
    expect(await shop.text('impact', 'encode', '--depth', '2')).toContain('the reach goes on past 2 hops');
    expect(await shop.text('impact', 'unused')).toBe('Nothing known depends on unused (shop/stores.py:23).');
  });
});

describe('node', () => {
  test('shows source and neighbours', async () => {
    expect(await shop.text('node', 'Store.save')).toMatchInlineSnapshot(`
      "shop/stores.py:5-7 Store.save (function)
      5	    def save(self, row):
      6	        """Keeps a row."""
      7	        self.rows.append(row)
      Overridden by:
        shop/stores.py:10 DiskStore.save
        shop/stores.py:17 CloudStore.save
      Called by:
        shop/orders.py:3 place
        shop/stores.py:10 DiskStore.save
        shop/stores.py:17 CloudStore.save"
    `);
  });

  test('keeps to a budget, with an outline for a long file and a cut for a long function', async () => {
    const body = '    total = total + 1  # counting up\n'.repeat(3000);
    const { text } = askableProject({ 'long.py': `def count(total):\n${body}` });
    expect(await text('node', 'long.py')).toContain('1 member:\nlong.py:1 def count(total)');
    const cut = await text('node', 'count');
    expect(cut).toMatch(/… lines \d+-3001 of long.py are left out/);
    expect(cut.length).toBeLessThan(9000);
  });
});

test('load_bearing leads with what the most code rests on, and leaves tests out', async () => {
  const users = [...'abc'].map((name) => `def ${name}():\n    base()\n`).join('');
  const { ask } = askableProject({
    'lib.py': `def base(): pass\n${users}`,
    'test_lib.py': 'def helper(): pass\ndef test_a():\n    helper()\n',
  });
  expect((await ask('load_bearing')).data.symbols).toMatchObject([{ name: 'base', callers: 3 }]);
});

test('co_changes puts code first, for a file or a symbol in it', async () => {
  const { write, commit, text } = askableProject();
  for (let round = 0; round < 4; round++) {
    write({ 'a.py': `def a(): return ${round}\n`, 'NEWS.md': `${round}\n` });
    if (round > 0) write({ 'b.py': `b = ${round}\n` });
    commit(`Round ${round}`);
  }
  expect(await text('co_changes', 'a.py')).toMatch(
    /^2 files changed with a.py:\nb.py \(3 commits.*\nNot code:\nNEWS.md \(4/,
  );
  expect(await text('co_changes', 'a')).toBe(await text('co_changes', 'a.py'));
});

test('a symbol of a private package is found by its public name', () => {
  const project = tinyProject({ '_tool/checks.py': 'def expect(): pass\n' });
  expect(project.json('node', 'tool.expect').text).toContain('def expect()');
});

test('an overload is found by its parameter types', () => {
  const project = tinyProject({ 'A.java': 'class A {\n  void f(int a) {}\n  void f(int a, String b) {}\n}\n' });
  expect(project.json('node', 'A.f(int, String)').evidence.nodes[0].id).toBe('A.java::A.f#(int,String)');
});

test('a symbol is found by its path as Rust writes it', () => {
  const project = tinyProject({ 'file-walker/src/walk.rs': 'pub struct Walk;\n' });
  for (const path of ['crate::walk::Walk', 'file_walker::Walk'])
    expect(project.json('node', path).text).toContain('pub struct Walk');
});

test('impact counts the methods of a suite, which only its runner calls', async () => {
  const { text } = askableProject({
    'go.mod': 'module shop\n',
    'cart.go': 'package shop\nfunc Total() {}\n',
    'cart_test.go': 'package shop\ntype Suite struct{}\nfunc (s *Suite) TestTotal() { Total() }\n',
  });
  expect(await text('impact', 'Total')).toContain('cart_test.go:3 (1 test)');
});

test('a mistyped folder is an error, and a file alone is the subject', async () => {
  for (const question of ['callers', 'tests'])
    await expect(shop.ask(question, 'Store', '--in', 'shoop')).rejects.toThrow('No folder or file "shoop"');
  expect(await shop.text('node', '--file', 'shop/stores.py')).toBe(await shop.text('node', 'shop/stores.py'));
});

test('a function that only templates call gets no all-clear', async () => {
  const { text } = askableProject({
    'user.py': 'class User:\n    def avatar(self): pass\n',
    'page.html': '<p>Your avatar</p>\n<img src="{{ user.avatar() }}">\n{{ user.avatar_size }} avatar\n',
    'story.rb': 'class Story\n  def seen?\n  end\nend\n',
    'show.html.erb': '<% if story.seen?(user) %>\n',
  });
  expect(await text('callers', 'avatar')).toMatch(/have this name on 1 line: page.html:2$/);
  expect(await text('impact', 'seen?')).toContain('show.html.erb:1');
});

test('a call that a changed signature has left behind is still among the callers', async () => {
  const { text } = askableProject({
    'Cargo.toml': '[package]\nname = "tool"\n',
    'src/lib.rs': 'fn merge(a: u8, b: u8) {}\nfn run() { merge(1); }\n',
    'Cart.java': 'class Cart {\n  void add(int a, int b) {}\n  void fill() { add(1); }\n}\n',
  });
  expect(await text('callers', 'merge')).toContain('src/lib.rs:2 run');
  expect(await text('callers', 'add')).toContain('Cart.java:3 Cart.fill');
});
