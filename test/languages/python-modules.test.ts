import { expect, test } from 'vitest';
import { graphOf } from '../support/graph.ts';

const f = 'def f(): ...';

// Each project's `main` file calls `f` once. The row says in which file that call must end.
test.each([
  ['a relative import', 'p/q/main.py', 'from ..a import f\nf()', 'p/a.py', { 'p/q/a.py': f }],
  ['a renamed module', 'main.py', 'import p.a as m\nm.f()', 'p/a.py', { 'm.py': f }],
  ['a namespace package', 'main.py', 'import p.q.a\np.q.a.f()', 'p/q/a.py', {}],
  ['a src layout', 'tests/main.py', 'from p import f\nf()', 'src/p/__init__.py', { 'docs/p/x.py': '' }],
  ['a script beside its helper', 'bin/main.py', 'from a import f\nf()', 'bin/a.py', { 'a.py': f }],
  ['a package, which is no root', 'p/main.py', 'from a import f\nf()', 'a.py', { 'p/__init__.py': '', 'p/a.py': f }],
  ['another project', 'apps/x/main.py', 'from y import f\nf()', 'libs/y/src/y.py', { 'libs/y/pyproject.toml': '' }],
  [
    'a configured root',
    'main.py',
    'from a import f\nf()',
    'code/py/a.py',
    { 'pyproject.toml': '[tool.pytest.ini_options]\npythonpath = [\n  "code/py",\n]' },
  ],
  [
    'a namespace over two projects',
    'one/main.py',
    'from ns import b\nb.f()',
    'two/ns/b.py',
    { 'one/ns/a.py': '', 'one/setup.cfg': '', 'two/setup.py': '' },
  ],
  ['a stub without source', 'main.py', 'from a import f\nf()', 'a.pyi', {}],
  ['source beside its stub', 'main.py', 'from a import f\nf()', 'a.py', { 'a.pyi': f }],
  [
    'a package that imports its submodule',
    'main.py',
    'import p\np.a.f()',
    'p/a.py',
    { 'p/__init__.py': 'from . import a' },
  ],
  ['a chain of wildcards', 'main.py', 'from p import *\nf()', 'p/a.py', { 'p/__init__.py': 'from .a import *' }],
  ['__all__', 'main.py', 'from a import *\nfrom b import *\nf()', 'a.py', { 'b.py': `__all__ = ["g"]\n${f}` }],
  ['an import with a fallback', 'main.py', 'try:\n  from a import f\nexcept ImportError:\n  f = None\nf()', 'a.py', {}],
  ['import_module', 'main.py', 'import importlib\nimportlib.import_module("a").f()', 'a.py', {}],
])('%s', async (_, main, code, target, others) => {
  const graph = await graphOf({ [main]: code, [target]: f, ...others });
  expect(graph.targets(main)).toEqual([`${target}::f`]);
});

test('a module of a package does not hide the standard one of its name', async () => {
  const graph = await graphOf({ 'p/__init__.py': '', 'p/q/json.py': f, 'p/q/main.py': 'import json\njson.f()' });
  expect(graph.edges).toEqual([]);
});

test('importing a submodule by name imports its file', async () => {
  const graph = await graphOf({ 'p/__init__.py': '', 'p/a.py': '', 'main.py': 'from p import a' });
  expect(graph.targets('main.py', 'IMPORTS')).toEqual(['p/__init__.py', 'p/a.py']);
});
