import { describe, expect, test } from 'vitest';
import { graphOf } from '../support/graph.ts';

const outline = (graph) =>
  graph.nodes.map((node) => `${node.kind} ${node.id.split('::')[1]} ${node.line}-${node.endLine}`);

const MODULE = `LIMIT = 1
LIMIT = 2
Pair = tuple[int, int]
@deco
class Café(Base):
    """Serves.

    Daily."""
    size: int = 3
    @property
    def p(self): ...
    @p.setter
    def p(self, value): ...
    async def serve(
        self,  # the café
        n: int = 1,
    ) -> None:
        def inner(): ...
        local = 1
@overload
def f(a: int): ...
def f(a): ...
if old:
    def g(): ...
else:
    g = lambda: 1
`;

describe('symbols', () => {
  test('are one node for each thing', async () => {
    const graph = await graphOf({ 'm.py': MODULE });
    expect(outline(graph)).toEqual([
      'Variable LIMIT 1-1',
      'Type Pair 3-3',
      'Class Café 4-19',
      'Variable Café.size 9-9',
      'Function Café.p 10-13',
      'Function Café.serve 14-19',
      'Function Café.serve.inner 18-18',
      'Function f 20-22',
      'Function g 24-24',
      'Function g#2 26-26',
    ]);
    expect(graph.node('m.py::Café')).toMatchObject({ signature: 'class Café(Base)', doc: 'Serves.\n\nDaily.' });
    expect(graph.node('m.py::Café.serve').signature).toBe('async def serve(self, n: int = 1) -> None');
  });

  test('are the same with CRLF', async () => {
    const [unix, windows] = [MODULE, MODULE.replaceAll('\n', '\r\n')].map((text) => graphOf({ 'm.py': text }));
    expect((await windows).nodes).toEqual((await unix).nodes);
  });

  test.each(['x = f(1, [2', 'print("abc', 'if x', 'x.', '"""Says', 'y = {"a": (1,\n     2'])(
    'outlive the half-typed line %s',
    async (line) => {
      const graph = await graphOf({
        'm.py': `class A:\n  def a(self):\n    ${line}\n\n  def b(self):\n    """Doc."""\n    c()\n\ndef c(): ...\n`,
      });
      expect(graph.nodes.map((node) => node.qualname)).toEqual(['A', 'A.a', 'A.b', 'c']);
      expect(graph.targets('m.py::A.b')).toEqual(['m.py::c']);
    },
  );
});

describe('tests', () => {
  const fixture = (name, body, options = '', parameters = '') =>
    `@pytest.fixture(${options})\ndef ${name}(${parameters}): ${body}\n`;

  test('are those that pytest and unittest collect', async () => {
    const graph = await graphOf({
      'app.py': 'def test_connection(): ...\nclass Checks(unittest.TestCase):\n def test_a(self): ...',
      'test_x.py': `def test_b():\n def test_inner(): ...\nclass TestC:\n def test_c(self): ...\n${fixture('test_data', '...')}`,
    });
    const tests = graph.nodes.filter((node) => node.kind === 'Test');
    expect(tests.map((node) => node.qualname)).toEqual(['Checks.test_a', 'test_b', 'TestC.test_c']);
  });

  test('call the nearest fixture, and take its type', async () => {
    const graph = await graphOf({
      'conftest.py': `class Db:\n def save(self): ...\n${fixture('db', 'yield Db()')}${fixture('n', '...')}`,
      't/conftest.py': fixture('wrapped', 'return db', 'name="store"', 'db') + fixture('clean', '...', 'autouse=True'),
      't/test_x.py': `${fixture('store', 'return store', '', 'store')}@pytest.mark.parametrize("n", [1])\ndef test_a(store, n): store.save()`,
      'other/conftest.py': fixture('store', '...', 'autouse=True'),
    });
    expect(graph.targets('t/test_x.py::test_a')).toEqual([
      'conftest.py::Db.save',
      't/conftest.py::clean',
      't/test_x.py::store',
    ]);
    expect(graph.targets('t/test_x.py::store')).toEqual(['t/conftest.py::wrapped']);
  });

  test("call their class's set-up and the fixtures that it is marked with", async () => {
    const graph = await graphOf({
      'plugin.py': fixture('env', '...'),
      'test_x.py': '@pytest.mark.usefixtures("env")\nclass T(TestCase):\n def setUp(self): ...\n def test_a(self): ...',
    });
    expect(graph.targets('test_x.py::T.test_a')).toEqual(['plugin.py::env', 'test_x.py::T.setUp']);
  });
});
