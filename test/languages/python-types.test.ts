import { expect, test } from 'vitest';
import { graphOf } from '../support/graph.ts';

const PRELUDE = `
import asyncio, contextlib, functools, typing as t
from collections import defaultdict
from enum import Enum
from typing import Callable, Generic, NamedTuple, Optional, Self, TypeVar, overload
T = TypeVar("T")
class A:
    def go(self): ...
class B:
    def go(self): ...
`;

async function callsOfMain(code) {
  const graph = await graphOf({ 'm.py': PRELUDE + code });
  return graph.targets('m.py::main').map((id) => id.slice('m.py::'.length));
}

test.each([
  ['an optional', 'def main(x: Optional[A]): x.go()'],
  ['a string annotation', 'def main(x: "list[A | None]"): x[0].go()'],
  ['an alias', 'Many = t.Sequence[A]\ndef main(x: Many): x[0].go()'],
  ['a type statement', 'type Two[X] = tuple[B, X]\ndef main(x: Two[A]): x[1].go()'],
  ['a later assignment', 'def main():\n x = B()\n x = A()\n x.go()'],
  ['a branch that returns', 'def main(c):\n x = A()\n if c:\n  x = B()\n  return\n x.go()'],
  ['a global', 'x = None\ndef set():\n global x\n x = A()\ndef main(): x.go()'],
  ['a field', 'class C:\n def __init__(self, a: A): self.a = a\ndef main(c: C): c.a.go()'],
  ['an inferred result', 'def make(): return A()\ndef main(): make().go()'],
  ['a generator', 'def each():\n yield A()\ndef main():\n for x in each(): x.go()'],
  ['await', 'async def make(): return A()\nasync def main(): (await asyncio.create_task(make())).go()'],
  ['async for', 'async def each():\n yield A()\nasync def main():\n async for x in each(): x.go()'],
  ['a comprehension', 'def main(d: dict[B, A]): [v.go() for k, v in d.items()]'],
  ['enumerate and zip', 'def main(a: list[A], b: set[B]):\n for i, (x, y) in enumerate(zip(a, b)): x.go()'],
  ['starred unpacking', 'def main():\n x, *rest, y = B(), B(), A()\n y.go()'],
  ['a named tuple', 'class P(NamedTuple):\n b: B\n a: A\ndef main(p: P):\n b, a = p\n a.go()'],
  ['a defaultdict', 'def main(): defaultdict(A)[1].go()'],
  ['rest parameters', 'def main(*xs: B, **ys: A): ys["k"].go()'],
  ['with', 'class C:\n def __enter__(self): return A()\ndef main():\n with C() as x: x.go()'],
  ['contextmanager', '@contextlib.contextmanager\ndef c():\n yield A()\ndef main():\n with c() as x: x.go()'],
  ['except', 'def main():\n try: pass\n except A as x: x.go()'],
  ['isinstance', 'def main(x: A | B):\n if isinstance(x, A): x.go()'],
  ['the else of isinstance', 'def main(x: A | B):\n if isinstance(x, B): pass\n else: x.go()'],
  ['an early return', 'def main(x):\n if not isinstance(x.y, A): return\n x.y.go()'],
  ['and', 'def main(x): return isinstance(x, A) and x.go()'],
  ['a type guard', 'def is_a(x) -> t.TypeGuard[A]: ...\ndef main(x):\n assert is_a(x)\n x.go()'],
  ['match', 'def main(x: A | B):\n match x:\n  case A(): x.go()'],
  ['the walrus', 'def main(d: dict[str, A]):\n if x := d.get("k"): x.go()'],
  ['cast', 'def main(x: B): t.cast("A", x).go()'],
  ['a generic function', 'def one(xs: list[T]) -> T: ...\ndef main(): one([A()]).go()'],
  ['a generic class', 'class Box(Generic[T]):\n def __init__(self, x: T): self.x = x\ndef main(): Box(A()).x.go()'],
  ['a generic base', 'class Box[X]:\n def get(self) -> X: ...\nclass C(Box[A]): ...\ndef main(c: C): c.get().go()'],
  ['a class as an argument', 'def make(c: type[T]) -> T: ...\ndef main(): make(A).go()'],
  ['explicit type arguments', 'class Box[X]:\n @classmethod\n def get(cls) -> X: ...\ndef main(): Box[A].get().go()'],
  ['a starred call', 'def main(a: A): [*a.go()]'],
  ['a bound', 'def main[X: A](x: X): x.go()'],
  [
    'overloads',
    '@overload\ndef f(x: B) -> B: ...\n@overload\ndef f(x: A) -> A: ...\ndef f(x): ...\ndef main(): f(A()).go()',
  ],
  ['a callback', 'def each(f: Callable[[A], None]): ...\ndef main(): each(lambda x: x.go())'],
  ['a sort key', 'def main(xs: list[A]): sorted(xs, key=lambda x: x.go())'],
  ['a decorator that replaces', 'def wrap(f) -> A: ...\n@wrap\ndef g(): ...\ndef main(): g.go()'],
  ['a partial', 'def main(a: A): functools.partial(a.go, 1)()'],
  ['a reflected operator', 'class C:\n def __rmul__(self, n): return A()\ndef main(c: C): (2 * c).go()'],
])('a type flows through %s', async (_, code) => {
  expect((await callsOfMain(code)).filter((name) => name.endsWith('.go'))).toEqual(['A.go']);
});

test.each([
  ['Self', 'class P:\n def me(self) -> Self: ...\nclass C(P, A): ...\ndef main(c: C): c.me().go()', ['A.go', 'P.me']],
  [
    'a class method',
    'class P:\n @classmethod\n def new(cls): return cls()\nclass C(P, A): ...\ndef main(): C.new().go()',
    ['A.go', 'P.new'],
  ],
  [
    'a diamond',
    'class L(A): ...\nclass R(A):\n def go(self): ...\nclass D(L, R): ...\ndef main(d: D): d.go()',
    ['R.go'],
  ],
  ['an enum member', 'class E(Enum):\n X = 1\n def go(self): ...\ndef main(): E.X.go()', ['E.go']],
  ['a property', 'class C:\n @property\n def a(self) -> A: ...\ndef main(c: C): c.a.go()', ['A.go', 'C.a']],
  [
    'special methods',
    'class C:\n def __len__(s): ...\n def __contains__(s, x): ...\n def __iadd__(s, x): ...\n def __neg__(s): ...\ndef main(c: C):\n c += len(c) in c',
    ['C.__contains__', 'C.__iadd__', 'C.__len__'],
  ],
  ['raising a class', 'def main(): raise A', ['A']],
  ['built-in receivers', 'def append(): ...\ndef main(s: str):\n [].append(1)\n s.go()\n "".go()', []],
  ['a name of the class body', 'def f(): ...\nclass main:\n f = 1\n def g(self): f()', []],
])('the calls of %s', async (_, code, expected) => {
  expect(await callsOfMain(code)).toEqual(expected);
});

test('an override takes the parameter types of its base', async () => {
  const graph = await graphOf({
    'm.py': `${PRELUDE}class P:\n def f(self, x: A): ...\nclass C(P):\n def f(self, x): x.go()`,
  });
  expect(graph.targets('m.py::C.f')).toEqual(['m.py::A.go']);
  expect(graph.targets('m.py::C.f', 'OVERRIDES')).toEqual(['m.py::P.f']);
});

test('a function that is passed as a value is used', async () => {
  const graph = await graphOf({ 'm.py': `${PRELUDE}def main(pool, a: A): pool.submit(a.go)` });
  expect(graph.targets('m.py::main', 'USES')).toEqual(['m.py::A', 'm.py::A.go']);
  expect(graph.targets('m.py::main', 'UNRESOLVED')).toEqual(['?::submit']);
});

test("an outside object's attribute, or a framework's proxy, may be one of ours", async () => {
  const graph = await graphOf({
    'm.py': `import os
from web import Request, View
from flask_login import current_user
class Page(View):
    def main(self, request: Request, text: str):
        self.request.user.greet()
        request.user.notify()
        current_user.follow()
        self.render(), request.close(), text.lower(), os.path.join()
`,
  });
  expect(graph.targets('m.py::Page.main', 'UNRESOLVED')).toEqual(['?::follow', '?::greet', '?::notify']);
});
