import { expect, test } from 'vitest';
import { graphOf } from '../support/graph.ts';

const TYPES = '<?php namespace Lib; class A { function go() {} } class B { function go() {} }';

test.each([
  ['an import under another name', 'use Lib\\{A as X}; function main(?X $x) { $x?->go(); }'],
  ['a full name', 'function main() { (new \\lib\\a())->go(); }'],
  ['a promoted property', 'class C { function __construct(public A $a) {} } function main(C $c) { $c->a->go(); }'],
  ['an assigned property', 'class C { function f() { $this->a = new A; } } function main(C $c) { $c->a->go(); }'],
  ['PHPDoc', '/** @param array<string, A[]> $all */ function main(array $all) { foreach ($all["k"] as $x) $x->go(); }'],
  ['an inline @var', 'function main() { /** @var A $x */ $x = make(); $x->go(); }'],
  [
    'a template',
    '/**\n * @template T\n * @param class-string<T> $c\n * @return T\n */\nfunction make($c) {} function main() { make(A::class)->go(); }',
  ],
  ['instanceof', 'function main(A|B $x) { if (!$x instanceof A) return; $x->go(); }'],
  ['a closure', 'function main() { $all = [new A]; array_map(fn($x) => $x->go(), $all); }'],
  ['a generator', 'function each() { yield new A; } function main() { foreach (each() as $k => $x) $x->go(); }'],
  [
    'static',
    'trait T { static function make(): static {} } class C extends A { use T; } function main() { C::make()->go(); }',
  ],
])('a type flows through %s', async (_, code) => {
  const graph = await graphOf({ 'types.php': TYPES, 'm.php': `<?php namespace App; use Lib\\A, Lib\\B;\n${code}` });
  expect(graph.targets('m.php::main').filter((id) => id.endsWith('.go'))).toEqual(['types.php::A.go']);
});

test('a function is looked for in its namespace, then globally', async () => {
  const graph = await graphOf({
    'lib/f.php': '<?php function f() {} function g() {}',
    'm.php':
      '<?php namespace N; require __DIR__ . "/lib/f.php"; function f() {} function main() { f(); g(); strlen(""); }',
  });
  expect(graph.targets('m.php::main')).toEqual(['lib/f.php::g', 'm.php::f']);
  expect(graph.targets('m.php', 'IMPORTS')).toEqual(['lib/f.php']);
});

test('methods override, call their parent, and are passed as arrays', async () => {
  const graph = await graphOf({
    'm.php': `<?php interface I { function f(); } class P { function f() {} function g() {} const X = 1; }
      class C extends P implements I { /** Runs. */ function f() { parent::f(); usort($a, [$this, 'g']); self::X; } }`,
  });
  expect(graph.targets('m.php::C.f')).toEqual(['m.php::P.f']);
  expect(graph.targets('m.php::C.f', 'USES')).toEqual(['m.php::P.X', 'm.php::P.g']);
  expect(graph.targets('m.php::C.f', 'OVERRIDES')).toEqual(['m.php::I.f', 'm.php::P.f']);
  expect(graph.node('m.php::C.f')).toMatchObject({ signature: 'function f()', doc: 'Runs.' });
});

test('PHPUnit and Pest tests are tests', async () => {
  const graph = await graphOf({
    'tests/ATest.php': `<?php class ATest extends TestCase { function setUp() {} function rows() {}
      #[DataProvider('rows')] function testA() {} #[Test] function b() {} }
      it('works', function () {});`,
  });
  expect(graph.nodes.filter(({ kind }) => kind === 'Test').map(({ name }) => name)).toEqual(['testA', 'b', 'works']);
  expect(graph.targets('tests/ATest.php::ATest.testA')).toEqual([
    'tests/ATest.php::ATest.rows',
    'tests/ATest.php::ATest.setUp',
  ]);
});

test('a half-typed method leaves the others', async () => {
  const graph = await graphOf({
    'm.php': '<?php class C { \n function a() {\n  $x = f(1,\n }\n function b() { $this->a(); } }',
  });
  expect(graph.targets('m.php::C.b')).toEqual(['m.php::C.a']);
});
