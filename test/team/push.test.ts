import { tmpdir } from 'node:os';
import { describe, expect, test } from 'vitest';
import { ask } from '../../src/live/ask.ts';
import { parametersOf } from '../../src/questions/parameters.ts';
import { loadQuestions } from '../../src/questions/registry.ts';
import { unpackBlob } from '../../src/store/falkordb/blobs.ts';
import { CoverageStore } from '../../src/store/lasting/coverage.ts';
import { answerIn, falkorForSuite, lacksFalkor, pushable, SIGNER, textIn } from '../support/team.ts';

const FILE = 'src/seal/signer.py';
const TEST = 'tests/test_signer.py::test_sign';

function changeTogether(project, times) {
  for (let at = 0; at < times; at++) {
    const files = [FILE, 'tests/test_signer.py'];
    project.write(Object.fromEntries(files.map((path) => [path, `${SIGNER[path]}# ${at}\n`])));
    project.commit(`Rotate keys (#${at + 1})`, { author: 'Bo <bo@example.com>' });
  }
}

const contents = async ({ rows }) => ({
  nodes: await rows('MATCH (n:Entry) WHERE NOT n:Blob RETURN n, n.data ORDER BY n.id'),
  edges: await rows('MATCH (a)-[e]->(b) RETURN a.id, type(e), b.id, e.data, e.back ORDER BY a.id, type(e), b.id'),
});

describe.skipIf(lacksFalkor)('team push', () => {
  const server = falkorForSuite();

  test('every question gives the same answer from both stores', async () => {
    const project = pushable('same');
    changeTogether(project, 3);
    project.git('revert', '--no-commit', 'HEAD');
    project.commit('Revert "Rotate keys (#3)"');
    await textIn(project.root, 'remember', 'Keys rotate, so sign with the newest', '--cites', 'Signer.sign');
    await textIn(project.root, 'overview');
    await project.push({ source: true });
    const given = {
      symbol: 'Signer.sign',
      query: 'sign key',
      between: ['Bo', FILE],
      person: 'Bo',
      text: 'Signing fails',
    };
    const asked = (await loadQuestions()).filter(({ name, writes }) => !writes && name !== 'cypher');
    for (const question of asked) {
      const used = parametersOf(question).filter(
        ({ name, required, isSubject }) => required || (isSubject && name in given),
      );
      const input = Object.fromEntries(used.map(({ name }) => [name, given[name] ?? FILE]));
      async function answerWith(more) {
        const { evidence, ...rest } = await ask({
          question: question.name,
          input: { ...input, ...more },
          folder: project.root,
        });
        // Evidence is gathered by queries that run side by side, so it has no order.
        return { ...rest, nodes: new Set(evidence.nodes), edges: new Set(evidence.edges) };
      }
      expect(await answerWith({ graph: 'same' }), question.name).toEqual(await answerWith({}));
    }
    expect(await project.team('node', 'derive_key')).toContain('only-in-the-body');
  });

  test('plain Cypher gives right answers, with guesses apart', async () => {
    const project = pushable('plain');
    changeTogether(project, 3);
    const symbols = [
      {
        symbol: `${FILE}::Signer.sign`,
        path: FILE,
        text: [],
        traces: [{ lines: [1], tests: [0] }],
        served: [],
        atLoad: false,
      },
    ];
    const tests = [
      {
        path: 'tests/test_signer.py',
        name: 'test_sign',
        node: TEST,
        digest: '',
        cases: 1,
        skipped: false,
        breadth: 1,
        time: 1,
      },
    ];
    CoverageStore.update(project.root, () => ({ tests, symbols }));
    await project.push();
    const { rows } = project;
    const callers =
      'MATCH p = (c:Function)-[:CALLS*1..3]->(:Function {name: $name}) RETURN c.name, length(p) ORDER BY length(p)';
    expect(await rows(callers, { name: 'derive_key' })).toEqual([
      ['sign', 1],
      ['rotate', 2],
    ]);
    expect(await rows('MATCH (a)-[:MAY_CALL]->(b) RETURN a.name, b.qualname, labels(b)[0]')).toEqual([
      ['resign', 'Signer.rotate', 'Function'],
    ]);
    expect(
      await rows('MATCH (t:Test)-[c:COVERS]->(f) RETURN f.name, c.source, f.tests, t.breadth ORDER BY f.name'),
    ).toEqual([
      ['make_signer', 'static', 1, 2],
      ['sign', 'runtime', 1, 2],
    ]);
    const partners = 'MATCH (:File {path: $path})-[c:CO_CHANGED]-(other:File) RETURN other.path, c.commits';
    expect(await rows(partners, { path: FILE })).toEqual([['tests/test_signer.py', 4]]);
    const ranking =
      "CALL algo.pageRank('Function', 'CALLS') YIELD node, score RETURN node.name ORDER BY score DESC LIMIT 1";
    expect(await rows(ranking)).toEqual([['derive_key']]);
  });

  test('without source, values and secrets in signatures and messages stay behind', async () => {
    const project = pushable('secrets');
    project.write({ 'conf.py': 'SALT: str = "hush-1"\n\n\ndef connect(password="hush-2"):\n    pass\n' });
    project.commit('Connect with token="hush-3"');
    const leaks = async () => JSON.stringify(await contents(project)).match(/hush-\d/g) ?? [];
    await project.push({ source: true });
    expect(new Set(await leaks()).size).toBe(3);
    await project.push();
    expect(await leaks()).toEqual([]);
    expect(await project.team('node', 'SALT')).toContain('SALT: str = …');
  });

  test('publishes nothing uncommitted, and source text only when told to', async () => {
    const project = pushable('private');
    project.write({ 'draft.py': 'def uncommitted(): pass\n', [FILE]: `${SIGNER[FILE]}def uncommitted(): pass\n` });
    project.git('add', 'draft.py');
    const before = project.git('status', '--porcelain');
    async function everything() {
      const blobs = (await project.rows('MATCH (n:Blob) RETURN n.data')).map(([data]) => unpackBlob(data));
      return JSON.stringify(await contents(project)) + blobs.join();
    }
    await project.push({ source: true });
    expect(await everything()).toContain('only-in-the-body');
    expect(await everything()).not.toContain('uncommitted');
    await project.push();
    expect(await everything()).not.toContain('only-in-the-body');
    expect(await project.team('untested')).toMatch(/resign.*pushed without --source/s);
    expect(project.git('status', '--porcelain')).toBe(before);
    expect(project.git('worktree', 'list').split('\n')).toHaveLength(1);
  });

  test('sends only what changed, and leaves what a first push would', async () => {
    const project = pushable('steps');
    await project.push();
    expect((await project.push()).sent).toEqual({ entries: 0, edges: 0 });
    const steps = [
      {
        [FILE]: SIGNER[FILE].replace(
          'def make_signer() -> Signer:\n    return Signer()',
          'class make_signer(Signer):\n    pass',
        ),
      },
      { 'src/seal/other.py': 'class Other:\n    def rotate(self): pass\n', 'tests/test_signer.py': null },
      { [FILE]: null, 'src/seal/moved.py': SIGNER[FILE] },
      { ...SIGNER, 'src/seal/other.py': null },
    ];
    for (const [at, step] of steps.entries()) {
      project.write(step);
      project.commit(`Step ${at}`);
      await project.push();
      await project.push({ graph: `fresh${at}` });
      const rows = async (query) =>
        (await answerIn(tmpdir(), 'cypher', query, '--graph', `fresh${at}`, '--limit', '9999')).data.rows;
      expect(await contents(project)).toEqual(await contents({ rows }));
      expect(await project.team('search', 'rotate step')).toBe(
        await textIn(tmpdir(), 'search', 'rotate step', '--graph', `fresh${at}`),
      );
    }
  });

  test("leaves alone a graph, a key and a repository that are not this one's", async () => {
    const project = pushable('taken');
    await server.call('GRAPH.QUERY', 'theirs', 'CREATE (:File {path: "a"})');
    await server.call('SET', 'text', 'value');
    await expect(project.push({ graph: 'theirs' })).rejects.toThrow('Codelore did not make');
    await expect(project.push({ graph: 'text' })).rejects.toThrow('is not a graph');
    expect((await server.call('GRAPH.QUERY', 'theirs', 'MATCH (n) RETURN count(n)'))[1]).toEqual([[1]]);
    await project.push();
    await expect(pushable('taken', SIGNER, 'fork').push({ repo: 'seal' })).rejects.toThrow('is another repository');
    const unhosted = pushable('taken', { 'a.py': '' });
    unhosted.git('remote', 'remove', 'origin');
    await expect(unhosted.push({ repo: 'seal' })).rejects.toThrow('is another repository');
  });

  test('cypher only reads, within its limits, and shows the schema where that may help', async () => {
    const project = pushable('code');
    const { run, team, json } = project;
    expect(run(['team', 'push', '--graph', 'code']).stdout).toMatch(/has seal at \w{8} \(\d+ nodes/);
    expect(json('team', 'status', '--graph', 'code').repositories).toMatchObject([
      { name: 'seal', commit: project.git('rev-parse', 'HEAD') },
    ]);
    await expect(team('cypher', 'MATCH (n) DELETE n')).rejects.toThrow('only reads');
    await expect(team('cypher', 'LOAD CSV FROM "file://a.csv" AS row RETURN row')).rejects.toThrow('LOAD CSV');
    await expect(team('cypher', 'MATCH (n')).rejects.toThrow('[:DEFINES]');
    const endless = 'UNWIND range(1, 99999) AS a UNWIND range(1, 99999) AS b RETURN';
    await expect(team('cypher', `${endless} sum(a + b)`, '--seconds', '1')).rejects.toThrow('stopped after 1 s');
    expect(await team('cypher', `${endless} b;`, '--limit', '2')).toBe('b\n1\n2\n… more rows; raise limit');
    const { status, stderr } = run(['cypher', 'RETURN 1'], { env: { ...process.env, FALKORDB_URL: '' } });
    expect([status, stderr]).toEqual([1, expect.stringContaining('docker run')]);
  });
});
