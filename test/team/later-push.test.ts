import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { withProject } from '../../src/project/ask.ts';
import { withCheckout } from '../../src/project/team/checkout.ts';
import { publicationOf, publish } from '../../src/project/team/publication.ts';
import { push } from '../../src/store/falkordb/push.ts';
import { TeamGraph } from '../../src/store/falkordb/team-graph.ts';
import { Journal } from '../../src/store/sqlite/journal.ts';
import { SqliteStore } from '../../src/store/sqlite/store.ts';
import { falkorForSuite, lacksFalkor, pushable, SIGNER } from '../support/team.ts';

const NOTHING = { entries: 0, edges: 0 };
const one = (...values) => fc.constantFrom(...values);
const plain = { name: '', qualname: '', path: '', line: 1, endLine: 1 };

const FILES = ['a.py', 'b.py', 'c.py'];
const SYMBOLS = FILES.flatMap((path) => [`${path}::x`, `${path}::y`]);
const role = one(undefined, undefined, 'test');
const node = fc.oneof(
  fc
    .tuple(one(...FILES), role, one('python', 'python', 'ruby'))
    .map(([id, role, language]) => ({ ...plain, id, kind: 'File', path: id, role, props: { language } })),
  fc
    .record({
      id: one(...SYMBOLS),
      kind: one('Function', 'Function', 'Test', 'Class'),
      name: one('x', 'y'),
      line: one(1, 2),
      role,
      props: one({ member: true }, { member: true }, undefined),
    })
    .map((symbol) => ({ ...plain, ...symbol, path: symbol.id.slice(0, 4), qualname: symbol.id.slice(6) })),
  fc
    .record({ id: one('commit:1', 'commit:2'), name: one('sign keys', 'rotate keys', 'word '.repeat(3)) })
    .map((commit) => ({ ...plain, ...commit, kind: 'Commit' })),
);
const lines = one([1], [2]);
const edge = fc.oneof(
  fc.record({
    kind: one('CALLS'),
    from: one(...SYMBOLS),
    to: one(...SYMBOLS),
    lines,
    confidence: one('exact', 'guess'),
  }),
  fc.record({ kind: one('UNRESOLVED'), from: one(...SYMBOLS), to: one('?::x', '?::y'), lines }),
  fc.record({ kind: one('CO_CHANGED'), from: one(...FILES), to: one(...FILES), props: one({ n: 1 }, { n: 2 }) }),
  fc.record({ kind: one('TOUCHED'), from: one('commit:1'), to: one(...FILES, 'gone.py') }),
);
const id = one(...FILES, ...SYMBOLS, 'commit:1', 'commit:2');
const write = fc.oneof(
  { weight: 4, arbitrary: node.map((each) => (changes) => changes.putNodes([each])) },
  { weight: 4, arbitrary: edge.map((each) => (changes) => changes.putEdges([each])) },
  id.map((each) => (changes) => changes.removeNodes([each])),
  fc.tuple(edge, id).map(
    ([{ kind }, from]) =>
      (changes) =>
        changes.removeEdges([kind], [from]),
  ),
);

const covering = (symbol) => ({
  tests: [{ node: 'c.py::x' }],
  symbols: [{ symbol, text: [], traces: [{ lines: [], tests: [0] }], served: [] }],
});

describe.skipIf(lacksFalkor)('a later push', () => {
  const server = falkorForSuite();

  async function open(name) {
    const local = await SqliteStore.open(join(mkdtempSync(join(tmpdir(), 'store-')), 'graph.db'));
    const team = new TeamGraph(server.address, 'later');
    onTestFinished(() => team.close());
    return {
      local,
      later: (extras) => local.snapshot((graph) => publish(team.client, graph, { name, ...extras })),
      whole: (extras) =>
        local.snapshot((graph) => push(team.client, name, () => publicationOf(graph, { name, ...extras }))),
    };
  }

  test('leaves nothing for a whole comparison to send, after any writes', async () => {
    const { local, later, whole } = await open('writes');
    const rounds = fc.sample(fc.array(write, { minLength: 1, maxLength: 3 }), { seed: 1, numRuns: 300 });
    for (const [at, writes] of rounds.entries()) {
      const recording = covering(SYMBOLS[Math.floor(at / 60)]);
      await local.write((changes) => {
        for (const each of writes) each(changes);
      });
      await later({ recording });
      expect((await whole({ recording })).sent, `round ${at}`).toEqual(NOTHING);
    }
  });

  test('looks only at rows that differ, unless another push came between', async () => {
    const [own, other] = [await open('shared'), await open('shared')];
    const [a, b] = FILES.map((id) => ({ ...plain, id, kind: 'File', path: id }));
    await own.local.write((changes) => changes.putNodes([a, b]));
    await own.later();
    await own.local.write((changes) => {
      changes.removeNodes([a.id]);
      changes.putNodes([a, { ...b, endLine: 2 }]);
    });
    const { only } = await own.local.snapshot((graph) => publicationOf(graph, {}, new Journal(graph.connection)));
    expect(only).toEqual(new Set([b.id]));
    await other.later();
    expect((await own.later()).sent.entries).toBe(2);
    expect((await own.whole()).sent).toEqual(NOTHING);
  });

  test('leaves nothing for a whole comparison to send, after any commits', async () => {
    const project = pushable('commits');
    const text = one(null, 'class Other:\n    def rotate(self): pass\n', ...Object.values(SIGNER).slice(1));
    const edit = fc.tuple(one(...Object.keys(SIGNER).slice(1), 'src/seal/other.py'), text, one('', '\n'));
    const commit = fc.tuple(
      fc.array(edit, { minLength: 1, maxLength: 3 }),
      one('Ada <a@example.com>', 'Bo <b@example.com>'),
    );
    await project.push();
    for (const [at, [edits, author]] of fc.sample(commit, { seed: 1, numRuns: 6 }).entries()) {
      project.write(Object.fromEntries(edits.map(([path, text, gap]) => [path, text && gap + text])));
      project.commit(`Step ${at}`, { author, date: `2026-0${at + 2}-01T12:00:00Z` });
      expect((await project.push()).sent).not.toEqual(NOTHING);
      await withCheckout(project.root, (folder) =>
        withProject(folder, (own) => own.read(async ({ connection }) => new Journal(connection).restart('none'))),
      );
      expect((await project.push()).sent, `commit ${at}`).toEqual(NOTHING);
    }
  });
});
