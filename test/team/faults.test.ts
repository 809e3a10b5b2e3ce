import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { teamGraph } from '../../src/project/team/connect.ts';
import { pushToTeam } from '../../src/project/team/push.ts';
import { addressFrom } from '../../src/store/falkordb/address.ts';
import { startFalkor } from '../support/falkordb.mjs';
import { tinyProject } from '../support/project.ts';
import { falkorForSuite, lacksFalkor, pushable } from '../support/team.ts';

const functionsNamed = (word, count = 30) => ({
  'main.py': Array.from({ length: count }, (_, at) => `def ${word}${at}(): ${word}${at + 1}()\n`).join(''),
});
const namesIn = async ({ rows }) =>
  (await rows('MATCH (:File)-[:DEFINES]->(f) RETURN left(f.name, 3), count(f)')).join();

function useServer(url) {
  vi.stubEnv('FALKORDB_URL', url);
  onTestFinished(() => vi.unstubAllEnvs());
}

async function otherServer(options) {
  const server = await startFalkor(options);
  onTestFinished(server.remove);
  return server;
}

test('an address comes from a URL or from four variables, and no error repeats it', () => {
  const address = { host: 'db', port: 7000, username: 'me', password: 'p@ss/', tls: true };
  expect(addressFrom({ FALKORDB_URL: 'falkors://me:p%40ss%2F@db:7000' })).toEqual(address);
  const env = { FALKORDB_HOST: 'db', FALKORDB_PORT: '7000', FALKORDB_USERNAME: 'me', FALKORDB_PASSWORD: 'p@ss/' };
  expect(addressFrom({ ...env, FALKORDB_TLS: 'true' })).toEqual(address);
  for (const url of ['falkor://me:12/hunter@db', 'falkor://me:hunter%@db', 'me:hunter@db'])
    expect(() => addressFrom({ FALKORDB_URL: url })).toThrow(/^(?!.*hunter)FALKORDB_URL must/);
});

describe.skipIf(lacksFalkor)('when things go wrong', () => {
  const server = falkorForSuite({ settings: { appendonly: 'yes', appendfsync: 'always' } });

  async function withChange(graph) {
    const project = pushable(graph, functionsNamed('old'));
    await project.push();
    project.write(functionsNamed('new'));
    project.commit('Rename all');
    return project;
  }

  test('a push that is cut off leaves the last whole graph', async () => {
    const project = await withChange('cut');
    const relay = createServer((client) => {
      const upstream = connect(server.address.port, '127.0.0.1');
      upstream.pipe(client);
      client.on('data', (bytes) => {
        if (!bytes.includes('new1')) return upstream.write(bytes);
        upstream.end(bytes.subarray(0, bytes.length / 2));
      });
      client.on('error', () => {}).on('close', () => upstream.destroy());
    }).listen(0, '127.0.0.1');
    await once(relay, 'listening');
    useServer(`falkor://127.0.0.1:${relay.address().port}`);
    await expect(project.push()).rejects.toThrow('cannot reach FalkorDB');
    relay.close();
    vi.unstubAllEnvs();
    expect(await namesIn(project)).toBe('old,30');
    await project.push();
    expect(await namesIn(project)).toBe('new,30');
  });

  test('of pushes at once, one is left whole', async () => {
    const clones = ['one', 'two', 'six'].map((word) => tinyProject(functionsNamed(word)));
    for (const clone of clones) {
      clone.git('remote', 'add', 'origin', 'https://example.com/acme/seal');
      clone.commit('Start');
    }
    await Promise.all([...clones, clones[0]].map(({ root }) => pushToTeam(root, { graph: 'race' })));
    const { rows } = pushable('race');
    expect(await namesIn({ rows })).toMatch(/^(one|two|six),30$/);
    expect(await rows('MATCH (m:Codelore), (p:Pushed), (f:Function) RETURN count(f)')).toEqual([[30]]);
  });

  test('a reader that a push overtakes starts again', async () => {
    const project = await withChange('overtaken');
    const seen = await teamGraph('overtaken').snapshot(async ({ readers: [reader] }) => {
      const [first] = await reader.find({ kinds: ['Function'], limit: 1 });
      if (first.name === 'old0') await project.push();
      return [first.name, (await reader.edges([first.id], 'out', ['CALLS'])).length];
    });
    expect(seen).toEqual(['new0', 1]);
  });

  test('a server that restarts, and a replica of it, give the same answers', async () => {
    const project = await withChange('lasting');
    const replica = await otherServer({ settings: { replicaof: ['127.0.0.1', server.address.port] } });
    const isLinked = async () => expect(await replica.call('INFO', 'replication')).toContain('master_link_status:up');
    await vi.waitFor(isLinked, 60_000);
    await project.push();
    await project.team('remember', 'Still here', '--cites', 'new3');
    const answer = await project.team('callers', 'new3');
    expect(answer).toMatch(/new2.*Still here/s);

    useServer(replica.url);
    await vi.waitFor(async () => expect(await project.team('callers', 'new3')).toBe(answer), 60_000);
    await expect(project.push()).rejects.toThrow('read-only replica');
    vi.unstubAllEnvs();
    await server.stop();
    await server.start();
    expect(await project.team('callers', 'new3')).toBe(answer);
  });

  test('a full server keeps its graph, and a note waits for room', async () => {
    const project = await withChange('full');
    await server.call('CONFIG', 'SET', 'maxmemory', '1');
    await expect(project.push()).rejects.toThrow('is full');
    expect(await project.team('remember', 'No room')).toMatch(/sent later: .* is full/);
    expect(await namesIn(project)).toBe('old,30');
    await server.call('CONFIG', 'SET', 'maxmemory', '0');
    await project.push();
    expect(await project.rows('MATCH (n:Note) RETURN n.text')).toEqual([['No room']]);
  });

  test("a server's own limits on time and rows cut no answer short", async () => {
    const project = await withChange('limited');
    const limit = (time, rows) => server.call('GRAPH.CONFIG', 'SET', 'TIMEOUT_MAX', time, 'RESULTSET_SIZE', rows);
    await limit(20_000, 2);
    onTestFinished(() => limit(0, -1));
    await project.push();
    expect(await project.team('callers', 'new9', '--depth', '9')).toContain('new0');
  });

  test('a wrong password and a plain Redis are named, and the password is not', async () => {
    const project = pushable('refused');
    const { address } = await otherServer({ settings: { requirepass: 'right' }, withModule: false });
    const failureWith = (password) => {
      const env = { ...process.env, FALKORDB_URL: `falkor://:${password}@127.0.0.1:${address.port}` };
      const { status, stdout, stderr } = project.run(['team', 'push'], { env });
      return [status, stdout + stderr];
    };
    const place = `codelore: 127.0.0.1:${address.port}`;
    expect(failureWith('hunter2')).toEqual([1, `${place} refused the user name or password\n`]);
    expect(failureWith('right')).toEqual([1, `${place} is a Redis without the FalkorDB module\n`]);
  });
});
