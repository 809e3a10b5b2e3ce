// Random Python projects whose types flow in circles through returns, fields, bases and imports.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changedKeys } from '../../src/resolve/outward.ts';
import { Resolver } from '../../src/resolve/resolver.ts';
import { graphOf, workspaceOf } from '../support/graph.ts';

const FILES = 5;
const index = fc.nat(FILES - 1);
const value = fc.oneof(
  index.map((n) => `m${n}.C()`),
  index.map((n) => `m${n}.make()`),
  index.map((n) => `m${n}.make().step()`),
  index.map((n) => `m${n}.shared.field`),
  index.map((n) => `[m${n}.shared][0]`),
  fc.constant('borrowed()'),
);
const module = fc.tuple(index, index, fc.array(value, { minLength: 6, maxLength: 6 }), fc.boolean()).map(
  ([base, lender, values, hasRun]) => `import m0, m1, m2, m3, m4
from m${lender} import make as borrowed
class C(m${base}.C):
    def __init__(self): self.field = ${values[0]}
    def step(self): return ${values[1]}
    ${hasRun ? 'def run(self): pass' : ''}
def make():
    if x: return ${values[2]}
    return ${values[3]}
shared = ${values[4]}
def use(): ${values[5]}.step().run()
`,
);
const modules = fc.array(module, { minLength: FILES, maxLength: FILES });
const named = (texts) => Object.fromEntries(texts.map((text, n) => [`m${n}.py`, text]));

function resolveAll(workspace, order) {
  const resolver = new Resolver(workspace);
  return Object.fromEntries(order.map((path) => [path, resolver.resolveFile(path)]));
}

test('the order of files changes nothing', async () => {
  const order = fc.shuffledSubarray(Object.keys(named(Array(FILES).fill(''))), { minLength: FILES });
  await fc.assert(
    fc.asyncProperty(modules, order, async (texts, paths) => {
      const { workspace, sources } = await workspaceOf(named(texts));
      expect(resolveAll(workspace, paths)).toEqual(resolveAll(workspace, sources));
    }),
    { seed: 7, numRuns: 40 },
  );
});

test('a file that read nothing that changed keeps its edges', async () => {
  let spared = 0;
  await fc.assert(
    fc.asyncProperty(modules, module, fc.nat(10), async (texts, other, line) => {
      const edited = texts[0].split('\n').with(line, other.split('\n')[line]).join('\n');
      const [before, after] = await Promise.all([texts, texts.with(0, edited)].map((each) => workspaceOf(named(each))));
      const changed = changedKeys(before.workspace.facts('m0.py'), after.workspace.facts('m0.py'));
      const [old, current] = [before, after].map(({ workspace, sources }) => resolveAll(workspace, sources));
      for (const path of before.sources.slice(1)) {
        if (changed.some((key) => old[path].reads.includes(key))) continue;
        spared++;
        expect(current[path].edges).toEqual(old[path].edges);
      }
    }),
    { seed: 11, numRuns: 60 },
  );
  expect(spared).toBeGreaterThan(30);
});

test('an edit within a body, or one that moves lines, changes nothing outward', async () => {
  const facts = async (text) => (await workspaceOf({ 'a.py': text })).workspace.facts('a.py');
  const before = await facts('class A: pass\ndef make():\n    return A()\n');
  expect(
    changedKeys(before, await facts('\n\nclass A: pass\ndef make():\n    print(lambda: 1)\n    return A()\n')),
  ).toEqual([]);
  expect(changedKeys(before, await facts('class A: pass\ndef make():\n    return [A()]\n'))).not.toEqual([]);
});

test('survives a chain of thousands of assignments, and circles of imports and aliases', async () => {
  const { targets } = await graphOf({
    'a.py': `from b import *\nclass A:\n    def go(self): return self\ndef run():\n    x = A()\n${'    x = x.go()\n'.repeat(3000)}    gone()`,
    'b.py': 'from a import *\nfrom b import gone',
    'c.ts':
      'type A = B[] | B; type B = A | { next: A }; class C extends C {} export function run(a: A) { a.next.go(); new C().go() }',
  });
  expect(targets('a.py::run')).toEqual(['a.py::A', 'a.py::A.go']);
  expect(targets('c.ts::run')).toEqual(['c.ts::C']);
});
