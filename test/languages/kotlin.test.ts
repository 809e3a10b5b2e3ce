import { expect, test } from 'vitest';
import { graphOf } from '../support/graph.ts';

const TYPES = 'package lib\nclass A {\n  fun go() {}\n}\nclass B {\n  fun go() {}\n}\n';

test.each([
  ['a nullable parameter', 'fun main(x: A?) { x?.go() }'],
  ['a constructor property', 'class C(val a: A)\nfun main(c: C) { c.a.go() }'],
  ['an expression body', 'fun make() = A()\nfun main() { make().go() }'],
  ['a companion', 'class C {\n  companion object {\n    val one by lazy { A() }\n  }\n}\nfun main() { C.one.go() }'],
  ['apply', 'fun main() { A().apply { go() } }'],
  ['collections', 'fun main() { listOf(B()).map { A() }.forEach { it.go() } }'],
  ['a map entry', 'fun main(all: Map<B, A>) {\n  for ((k, v) in all) v.go()\n}'],
  ['a data class', 'data class P(val b: B, val a: A)\nfun main(p: P) {\n  val (b, a) = p\n  a.go()\n}'],
  ['a smart cast', 'fun main(x: Any) {\n  when (x) {\n    is A -> x.go()\n  }\n}'],
  ['a lambda with a receiver', 'fun build(n: Int = 1, body: A.() -> Unit) {}\nfun main() { build { go() } }'],
  ['an extension', 'fun B.toA(): A = A()\nfun main(b: B) { b.toA().go() }'],
  ['an extension of an outside type', 'fun Int.make() = B()\nfun String.make() = A()\nfun main() { "".make().go() }'],
  ['a type argument', 'fun <T> make(): T = TODO()\nfun main() { make<A>().go() }'],
  ['a wrapped constructor', 'class C\n  internal constructor(val a: A)\nfun main(c: C) { c.a.go() }'],
])('a type flows through %s', async (_, code) => {
  const graph = await graphOf({ 'types.kt': TYPES, 'm.kt': `package lib\n${code}\n` });
  expect(graph.targets('m.kt::main').filter((id) => id.endsWith('.go'))).toEqual(['types.kt::A.go']);
});

test('Kotlin and Java call each other', async () => {
  const graph = await graphOf({
    'J.java':
      'package j; import k.*; public class J { public K getK() { return null; } public void run() { UtilKt.help(); getK().go(); } }',
    'Util.kt':
      'package k\nimport j.J\nfun help() {}\nclass K : J() {\n  fun go() { J().k.go() }\n  override fun run() {}\n}\n',
  });
  expect(graph.targets('J.java::J.run')).toEqual(['J.java::J.getK', 'Util.kt::K.go', 'Util.kt::help']);
  expect(graph.targets('Util.kt::K.go')).toEqual(['J.java::J', 'J.java::J.getK', 'Util.kt::K.go']);
  expect(graph.targets('Util.kt::K.run', 'OVERRIDES')).toEqual(['J.java::J.run']);
});

test('overloads are chosen by their arguments, and an unknown receiver stays unknown', async () => {
  const graph = await graphOf({
    'm.kt':
      'fun f(x: Int) {}\nfun f(x: String) {}\nclass T {\n  @Test fun `it works`(x: Any) {\n    f("")\n    x.go()\n  }\n}\n',
  });
  expect(graph.node('m.kt::T.it works').kind).toBe('Test');
  expect(graph.targets('m.kt::T.it works')).toEqual(['m.kt::f#(String)']);
  expect(graph.targets('m.kt::T.it works', 'UNRESOLVED')).toEqual(['?::go']);
});

test('a half-typed function leaves the others', async () => {
  const graph = await graphOf({ 'm.kt': 'class C {\n  fun a() {\n    f(1,\n  }\n  fun b() { a() }\n}\n' });
  expect(graph.targets('m.kt::C.b')).toEqual(['m.kt::C.a']);
});
