import { expect, test } from 'vitest';
import { graphOf } from '../support/graph.ts';

const TYPES = 'class A {\n  func go() {}\n}\nclass B {\n  func go() {}\n}\n';

test.each([
  ['an optional', 'func main(x: A?) { if let y = x { y.go() } }'],
  ['guard and a cast', 'func main(x: Any) {\n  guard let a = x as? A else { return }\n  a.go()\n}'],
  ['a property', 'struct C { let a = A() }\nfunc main(c: C) { c.a.go() }'],
  ['a loop', 'func main(all: [B: A]) { for (k, v) in all { v.go() } }'],
  ['a closure', 'func main(all: [A]) { all.filter { _ in true }.forEach { $0.go() } }'],
  ['a trailing closure', 'func visit(n: Int = 1, body: (A) -> Void) {}\nfunc main() { visit { x in x.go() } }'],
  [
    'a generic function',
    'func make<T>(_ type: T.Type) -> T {}\nfunc main() async throws { try await make(A.self).go() }',
  ],
  ['an extension', 'extension B { var a: A { A() } }\nfunc main(b: B) { b.a.go() }'],
  ['an extension of an outside type', 'extension String { func toA() -> A {} }\nfunc main() { "".toA().go() }'],
  ['conditional compilation', '#if os(iOS)\nfunc main() { A().go() }\n#endif'],
])('a type flows through %s', async (_, code) => {
  const graph = await graphOf({ 'types.swift': TYPES, 'm.swift': `${code}\n` });
  expect(graph.targets('m.swift::main').filter((id) => id.endsWith('.go'))).toEqual(['types.swift::A.go']);
});

test('labels choose an overload, and a leading dot looks in the expected type', async () => {
  const graph = await graphOf({
    'm.swift':
      'struct S { static func make() -> S {} }\nfunc f(a: S) {}\nfunc f(b: S) {}\nfunc main() { f(b: .make()) }\n',
  });
  expect(graph.targets('m.swift::main')).toEqual(['m.swift::S.make', 'm.swift::f#(b:S)']);
});

test("a module's own names come first, and an extension conforms to a protocol", async () => {
  const graph = await graphOf({
    'Sources/One/a.swift':
      'func help() {}\nprotocol P { func run() }\nclass C {}\nextension C: P {\n  func run() { help() }\n}\n',
    'Sources/Two/b.swift': 'func help() {}\n',
    'Tests/T/t.swift': 'import Two\nclass T: XCTestCase {\n  func testIt() { help() }\n}\n',
  });
  expect(graph.targets('Sources/One/a.swift::C.run')).toEqual(['Sources/One/a.swift::help']);
  expect(graph.targets('Sources/One/a.swift::C.run', 'OVERRIDES')).toEqual(['Sources/One/a.swift::P.run']);
  expect(graph.node('Tests/T/t.swift::T.testIt').kind).toBe('Test');
  expect(graph.targets('Tests/T/t.swift::T.testIt')).toEqual(['Sources/Two/b.swift::help']);
});

test('a half-typed function leaves the others', async () => {
  const graph = await graphOf({ 'm.swift': 'class C {\n  func a() {\n    f(1,\n  }\n  func b() { a() }\n}\n' });
  expect(graph.targets('m.swift::C.b')).toEqual(['m.swift::C.a']);
});
