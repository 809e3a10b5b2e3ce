import { describe, expect, test } from 'vitest';

const node = (id, more = {}) => {
  const [path, local = ''] = id.split('::');
  const name = local ? local.split('#')[0].split('.').at(-1) : path.split('/').at(-1);
  return {
    id,
    kind: local ? 'Function' : 'File',
    name,
    qualname: local.split('#')[0],
    path,
    line: 1,
    endLine: 2,
    ...more,
  };
};
const commit = (id, time) => ({ id, kind: 'Commit', name: id, qualname: '', path: '', line: 0, endLine: 0, time });
const ids = (nodes) => nodes.map(({ id }) => id);
const ends = (edges) => edges.map(({ from, kind, to }) => `${from} ${kind} ${to}`);

const RICH = node('src/é b.py::Box.put#int', {
  signature: `def put(self, x = "'; --")`,
  doc: 'Line one\n😀 $name',
  role: 'test',
  props: { member: true, count: 2, share: 0.25, tags: ['a', 'b'] },
});
const NODES = [
  node('src/a.py'),
  node('src/a.py::run'),
  node('src/a.py::stop'),
  node('src2/c.py::run'),
  RICH,
  commit('commit:1', 100),
  commit('commit:2', 200),
];
const EDGES = [
  { kind: 'CALLS', from: 'src2/c.py::run', to: 'src/a.py::stop', lines: [3, 9], confidence: 'inferred' },
  { kind: 'UNRESOLVED', from: 'src/a.py::run', to: '?::save', lines: [4] },
  { kind: 'CALLS', from: 'src/a.py::run', to: 'src/a.py::stop', lines: [2], confidence: 'exact' },
  { kind: 'TOUCHED', from: 'commit:1', to: 'src/a.py', props: { added: 3 } },
];

/** What every `GraphStore` must do. `open` gives an empty one. */
export function storeContract(name, open) {
  async function filled() {
    const store = await open();
    await store.write((changes) => {
      changes.putNodes(NODES);
      changes.putEdges(EDGES);
    });
    return store;
  }

  describe(`${name} as a graph store`, () => {
    test('gives nodes back whole, in the order asked', async () => {
      const store = await filled();
      const asked = ['commit:2', 'nothing', RICH.id, '?::save', 'src/a.py'];
      expect(await store.nodes(asked)).toEqual([NODES[6], RICH, NODES[0]]);
      expect(await store.counts()).toEqual({ File: 1, Function: 4, Commit: 2 });
    });

    test('finds by every condition at once', async () => {
      const store = await filled();
      expect(ids(await store.find({ names: ['run'] }))).toEqual(['src/a.py::run', 'src2/c.py::run']);
      expect(ids(await store.find({ names: ['run'], under: 'src' }))).toEqual(['src/a.py::run']);
      expect(ids(await store.find({ under: 'src2' }))).toEqual(['src2/c.py::run']);
      expect(ids(await store.find({ paths: ['src/a.py'], kinds: ['File'] }))).toEqual(['src/a.py']);
      expect(ids(await store.find({ kinds: ['Commit'], order: 'time', limit: 1 }))).toEqual(['commit:2']);
      expect(ids(await store.find({ namePart: 'to', kinds: ['Function'] }))).toEqual(['src/a.py::stop']);
      expect(await store.find({ namePart: 's_o' })).toEqual([]);
      expect(await store.find({ names: [] })).toEqual([]);
      expect(await store.find({ kinds: [] })).toEqual([]);
    });

    test('keeps a rank when its node is replaced, until the next ranking', async () => {
      const store = await filled();
      await store.write((changes) => changes.setRanks(new Map([['src/a.py::stop', 1 / 3]])));
      await store.write((changes) => changes.putNodes([node('src/a.py::stop', { line: 7 })]));
      const [first, second] = await store.find({ kinds: ['Function'], order: 'rank', limit: 2 });
      expect(first).toMatchObject({ id: 'src/a.py::stop', line: 7, rank: 1 / 3 });
      expect(second.id).toBe('src/a.py::run');
      await store.write((changes) => changes.setRanks(new Map()));
      expect((await store.nodes([first.id]))[0].rank).toBeUndefined();
    });

    test('gives edges by source, then kind in the order of the model, then target', async () => {
      const store = await filled();
      expect(await store.edges(['src/a.py::stop', 'src/a.py::stop'], 'in')).toEqual([EDGES[2], EDGES[0]]);
      expect(await store.edges(['src/a.py::run'], 'out')).toEqual([EDGES[2], EDGES[1]]);
      expect(await store.edges(['?::save'], 'in', ['UNRESOLVED'])).toEqual([EDGES[1]]);
      expect(await store.edges(['?::save'], 'in', ['CALLS'])).toEqual([]);
      expect(await store.allEdges(['CALLS', 'TOUCHED'])).toEqual([EDGES[3], EDGES[2], EDGES[0]]);
    });

    test('removes with a node the edges that leave it, and no others', async () => {
      const store = await filled();
      await store.write((changes) => changes.removeNodes(['src/a.py::stop', 'src2/c.py::run', 'nothing']));
      expect(await store.nodes(['src/a.py::stop'])).toEqual([]);
      expect(ends(await store.allEdges(['CALLS']))).toEqual(['src/a.py::run CALLS src/a.py::stop']);
    });

    test('applies writes in order', async () => {
      const store = await filled();
      await store.write((changes) => {
        changes.putEdges([{ kind: 'CALLS', from: 'src/a.py::run', to: RICH.id }]);
        changes.removeEdges(['CALLS'], ['src/a.py::run']);
        changes.removeEdges(['TOUCHED']);
        changes.putEdges([{ ...EDGES[0], lines: [5] }]);
      });
      expect(await store.allEdges(['CALLS', 'TOUCHED', 'UNRESOLVED'])).toEqual([EDGES[1], { ...EDGES[0], lines: [5] }]);
    });

    test('shows nothing of a write that is under way, or that fails', async () => {
      const store = await filled();
      const failing = store.write(async (changes) => {
        changes.removeNodes(['src/a.py']);
        changes.setMeta('head', 'abc');
        expect(await store.meta('head')).toBeUndefined();
        throw new Error('stop');
      });
      await expect(failing).rejects.toThrow('stop');
      expect(ids(await store.nodes(['src/a.py']))).toEqual(['src/a.py']);
      await store.write((changes) => changes.setMeta('head', 'def'));
      expect(await store.meta('head')).toBe('def');
    });

    test('takes many rows, from writers that start at once', async () => {
      const store = await open();
      const many = (file) => Array.from({ length: 2077 }, (_, at) => node(`${file}::f${at}`));
      await Promise.all(['a.py', 'b.py'].map((file) => store.write(async (changes) => changes.putNodes(many(file)))));
      expect(await store.nodes(ids(many('b.py')))).toEqual(many('b.py'));
      expect(await store.counts()).toEqual({ Function: 4154 });
    });
  });
}
