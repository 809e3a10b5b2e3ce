import { spawn } from 'node:child_process';
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { marked } from 'marked';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { buildFromGitHub } from '../../src/project/github.ts';
import { notesAt } from '../../src/project/notes.ts';
import { renderReport } from '../../src/questions/acting/report.ts';
import { ADA, BOB, CY, scratchFolder, story } from '../history/support.ts';
import { faults, startGitHub } from '../support/github/server.mjs';
import { program } from '../support/project.ts';

const loader = (text) =>
  `def load_vectors(path):\n    """Loads the vector index."""\n    return ${text}\n\ndef unload(index):\n    return None\n`;
const ISSUE = {
  number: 9,
  node_id: 'I_9',
  title: 'Loading the vector index deadlocks',
  body: 'load_vectors hangs, cc @everyone',
};
const NOTE = 'The loader must stay on one thread';
const shop = story();
const at = {};
const org = { login: 'acme', people: { bnoyce: {} }, repositories: [], posted: [] };
let github: Awaited<ReturnType<typeof startGitHub>>;

beforeAll(async () => {
  shop.git('remote', 'add', 'origin', 'https://github.com/acme/shop.git');
  shop.commit(ADA, 'Start', {
    'api.py': 'from loader import load_vectors, unload\n\ndef start():\n    unload(load_vectors("a"))\n',
    'billing.py': 'def charge(card):\n    return card\n',
    'test_loader.py': 'from loader import load_vectors\n\ndef test_load():\n    load_vectors("a")\n',
    'loader.py': loader('open(path)'),
  });
  for (let n = 0; n < 8; n++)
    shop.commit(BOB, `Tune the vector index ${n}`, { 'loader.py': loader(`read(path, ${n})`), 'schema.json': `${n}` });
  at.parallel = shop.commit(BOB, 'Load in parallel', { 'loader.py': loader('pool(path)') });
  const message = `Revert "Load in parallel"\n\nThis reverts commit ${at.parallel}.\n\nIt deadlocks, as @mallory found.`;
  at.revert = shop.pull(7, 'Undo', CY, () =>
    shop.commit(ADA, message, { 'loader.py': loader('read(path, 7)') }),
  ).result;
  const issues = [
    { number: 3, title: 'Vector index loading deadlocks for @mallory', by: 'bnoyce', at: '2025-02-01T00:00:00Z' },
  ];
  org.repositories.push({ name: 'shop', root: shop.root, issues });
  github = await startGitHub(org);
  vi.stubEnv('GH_TOKEN', github.token);
  for (const folder of [shop.root, scratchFolder()]) await buildFromGitHub('acme/shop', 1, { folder, url: github.url });
});
afterAll(() => github.close());

test('a note left over MCP is recalled from the CLI, and used by triage', async () => {
  const client = new Client({ name: 'test', version: '1' });
  const env = { ...process.env, CLAUDE_PROJECT_DIR: shop.root };
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [program, 'mcp'], env }));
  onTestFinished(() => client.close());
  const call = async (name, args) => (await client.callTool({ name, arguments: args })).content[0].text;
  const trail = await call('decision_trail', { symbol: 'loader.py' });
  const hashes = `${at.revert.slice(0, 8)} reverted ${at.parallel.slice(0, 8)}`;
  expect(trail).toContain(`${hashes} by Ada Lovelace; PR #7; merged by Cy Young`);
  expect(trail).toContain('Reason: It deadlocks');
  await call('remember', { text: NOTE, cites: ['load_vectors', at.revert.slice(0, 8)] });
  expect(shop.run(['recall', 'loader.py']).stdout).toContain(NOTE);
  const { code, people, related, remembered } = shop.json('triage', `${ISSUE.title}\n${ISSUE.body}`);
  expect([code[0].id, people[0].login, related[0].id]).toEqual(['loader.py::load_vectors', 'bnoyce', 'issue:3']);
  expect(remembered[0].text).toBe(NOTE);
});

test('triage takes a fetched issue by its number, and works in a brain', async () => {
  const { data } = await shop.ask('triage', '#3');
  expect(data.code[0].path).toBe('loader.py');
  expect(data.related.map(({ id }) => id)).not.toContain('issue:3');
  await shop.ask('remember', 'For all of acme', '--cites', 'loader.py', '--brain', 'acme');
  const { text } = await shop.ask('triage', ISSUE.title, '--brain', 'acme');
  expect(text).toMatch(
    /^Likely code:\nshop\/loader.py[\s\S]*@bnoyce[\s\S]*shop#3[\s\S]*For all of acme.*on shop\/loader.py\]/,
  );
  expect((await shop.ask('triage', 'zebras graze')).text).toBe('No code matches.');
});

test('review reports on a branch, committed or not', async () => {
  shop.git('checkout', '--quiet', '-b', 'work');
  onTestFinished(() => shop.git('checkout', '--quiet', '--force', 'main'));
  expect((await shop.ask('review')).text).toMatch(/^Nothing has changed/);
  await shop.ask('remember', NOTE, '--cites', 'load_vectors');
  shop.commit(ADA, 'Rework', {
    'loader.py': loader('pool(path)').replace('(path)', '(path, size)').replace('unload', 'drop'),
  });
  shop.write({ 'billing.py': 'def charge(card):\n    return card.pay()\n' });
  const { data, text } = await shop.ask('review', '--base', 'main');
  expect(data.stranded).toEqual([
    'unload is no longer defined in loader.py, and has 1 remaining use: api.py:4.',
    'load_vectors is now `def load_vectors(path, size)`, and has 2 other calls: api.py:4, test_loader.py:4.',
  ]);
  expect(data.dependents.shown.map(({ id }) => id)).toContain('api.py::start');
  expect(data.tests.tests.map(({ id }) => id)).toEqual(['test_loader.py::test_load']);
  expect(data.tests.unreached.map(({ id }) => id)).toContain('billing.py::charge');
  expect(data.forgotten.map(({ path }) => path)).toEqual(['schema.json']);
  expect(data.people.map(({ name }) => name)).toEqual(['Bob Noyce', 'Cy Young']);
  expect(data.reverts).toMatchObject([{ revert: { id: `commit:${at.revert}` }, symbol: 'load_vectors' }]);
  expect(text).toContain(`${NOTE} [`);
  expect(text).toContain('load_vectors (changed since)');
  expect((await shop.ask('review', '--base', 'main', '--markdown')).text.match(/@\w+/g)).toEqual(['@bnoyce']);
  await expect(shop.ask('review', '--base', 'nope')).rejects.toThrow('no commit or branch "nope"');
});

test('review tells a use left behind from a move, a namesake and a comment', async () => {
  const project = story();
  const user = (from) => `from ${from} import clean\n\ndef run():\n    clean()\n`;
  const other = 'import os\n\ndef sweep(broom):\n    "util: clean up"\n    os.clean()\n    broom.clean()\n';
  const util = 'def clean():\n    pass\n';
  project.commit(ADA, 'Start', {
    'util.py': util,
    'a.py': user('util'),
    'b.py': user('util'),
    'c.py': user('util'),
    'd.py': other,
  });
  project.write({
    'util.py': null,
    'tidy.py': util,
    'a.py': user('tidy'),
    'b.py': user('shutil'),
    'c.py': `# New\n${user('util')}`,
  });
  expect((await project.ask('review')).data.stranded).toEqual([
    'clean is no longer defined in util.py, and has 1 remaining use: c.py:5.',
  ]);
});

test('quoted text stays text in Markdown', () => {
  const quote = '# `` @a &#64;b [x](https://e.test) <img src=x> www.e.test #1 GH-2\n\n- **@c/d** `';
  const html = marked(renderReport([quote], [{ title: 'T', rows: [{ code: quote, text: quote }] }], true));
  const outside = html.replace(/<code>.*?<\/code>/, '');
  expect(outside.match(/<\w+/g)).toEqual(['<p', '<h3', '<ul', '<li']);
  expect(outside).not.toMatch(/@\w|#\d|GH-\d|:\/\//);
});

async function serve(flags, folder = shop.root) {
  const env = { ...process.env, CODELORE_WEBHOOK_SECRET: 'shh' };
  const child = spawn(process.execPath, [program, 'serve', '--port', '0', ...flags], { cwd: folder, env });
  onTestFinished(() => void child.kill());
  const [origin] = /http:\/\/[\d.:]+/.exec(String(await once(child.stdout, 'data')));
  return async function deliver(id, { secret = 'shh', event = 'issues', issue = ISSUE, name = 'acme/shop' } = {}) {
    const body = JSON.stringify({ action: 'opened', issue, repository: { full_name: name } });
    const signature = `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;
    const headers = { 'x-hub-signature-256': signature, 'x-github-event': event, 'x-github-delivery': id };
    const response = await fetch(`${origin}/webhook`, { method: 'POST', body, headers });
    return { code: response.status, ...(await response.json()) };
  };
}

const finished = (id, brain) =>
  vi.waitFor(async () => {
    const [action] = await notesAt(shop.root, brain).find({ ids: [id] });
    expect(action.state).not.toBe('running');
    return action;
  }, 20_000);

test('the webhook checks the signature, takes a delivery once, and leaves an action but no comment', async () => {
  const deliver = await serve([]);
  expect(await deliver('a', { secret: 'guess' })).toMatchObject({ code: 401 });
  expect(await deliver('a', { event: 'ping' })).toEqual({ code: 200, status: 'ignored' });
  expect(await deliver('a', { name: 'other/repo' })).toMatchObject({ code: 422 });
  expect(await deliver('a', { issue: {} })).toMatchObject({ code: 400 });
  const answers = await Promise.all([deliver('a'), deliver('a')]);
  expect(answers.map(({ code }) => code).sort()).toEqual([200, 202]);
  const { action } = answers[0];
  expect(await finished(action)).toMatchObject({ state: 'done', revision: 2 });
  expect((await shop.ask('node', action)).text).toMatch(/^Triage of acme\/shop#9.*\(action[\s\S]*load_vectors/);
  expect(await (await serve([]))('a')).toMatchObject({ status: 'duplicate' });
  expect(org.posted).toEqual([]);
});

test('told to, it comments once, without notes or quoted mentions, and again only after a failure', async () => {
  await shop.ask('remember', NOTE, '--cites', 'loader.py', '--brain', 'acme');
  const deliver = await serve(['--comment'], scratchFolder());
  const asked = github.queries.length;
  github.fault = () => faults.timeout();
  expect(await finished((await deliver('b')).action, 'acme')).toMatchObject({ state: 'failed' });
  expect(github.queries).toHaveLength(asked + 1);
  github.fault = undefined;
  for (const id of ['b', 'c']) expect((await finished((await deliver(id)).action, 'acme')).text).toContain(NOTE);
  expect(org.posted).toEqual([{ subjectId: 'I_9', body: expect.stringContaining('mallory') }]);
  expect(org.posted[0].body.match(/\B@\w+/g)).toEqual(['@bnoyce']);
  expect(org.posted[0].body).not.toContain(NOTE);
});
