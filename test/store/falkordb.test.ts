import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { publish } from '../../src/project/team/publication.ts';
import { TeamGraph } from '../../src/store/falkordb/team-graph.ts';
import { SqliteStore } from '../../src/store/sqlite/store.ts';
import { falkorForSuite, lacksFalkor } from '../support/team.ts';
import { storeContract } from './contract.ts';
import { textContract } from './text-contract.ts';

const READS = ['nodes', 'find', 'edges', 'countEdges', 'allEdges', 'counts', 'meta', 'postings', 'termDocuments'];

describe.skipIf(lacksFalkor)('FalkorDB', () => {
  const server = falkorForSuite();
  let opened = 0;

  /** A team's graph is written only by pushes. Each store is one more repository in the same graph. */
  async function open() {
    const name = `repository${opened++}`;
    const local = await SqliteStore.open(join(mkdtempSync(join(tmpdir(), 'store-')), 'graph.db'));
    const team = new TeamGraph(server.address, 'contract');
    onTestFinished(() => team.close());
    const push = () => local.snapshot((graph) => publish(team.client, graph, { name }));
    let pushes = push();
    await pushes;
    const read =
      (call) =>
      (...args) =>
        team.snapshot(({ byName }) => byName.get(name)[call](...args));
    return {
      ...Object.fromEntries(READS.map((call) => [call, read(call)])),
      local,
      async write(work) {
        await local.write(work);
        pushes = pushes.then(push);
        return pushes;
      },
    };
  }

  storeContract('FalkorDB', open);
  textContract('FalkorDB', open);

  test('gives both ways of a co-change, though it holds one edge for the pair', async () => {
    const store = await open();
    const edge = (from, to, weight) => ({ kind: 'CO_CHANGED', from, to, props: { commits: 3, weight } });
    await store.write((changes) => changes.putEdges([edge('a', 'b', 0.5), edge('b', 'a', 0.25), edge('c', 'a', 1)]));
    for (const ids of [['a'], ['b'], ['c'], ['a', 'b', 'c']]) {
      for (const way of ['in', 'out']) {
        expect(await store.edges(ids, way)).toEqual(await store.local.edges(ids, way));
        expect(await store.countEdges(ids, way, ['CO_CHANGED'])).toEqual(
          await store.local.countEdges(ids, way, ['CO_CHANGED']),
        );
      }
    }
  });

  test('keeps text as text', async () => {
    const store = await open();
    const names = ['"}) DELETE n //', 'back\\slash\\', '\\n\\u0041', 'tab\tand\r\nline', '$keys', '😀', '\uffee', ' '];
    const nodes = names.map((name) => ({
      id: name,
      kind: 'Doc',
      name,
      qualname: '',
      path: name,
      line: 1,
      endLine: 1,
      doc: name,
    }));
    await store.write((changes) => changes.putNodes(nodes));
    expect(await store.nodes(names)).toEqual(nodes);
    expect(await store.find({ names, paths: names })).toEqual(await store.local.find({ names }));
  });
});
