// The chat through a real server and the real AI SDK, with a scripted model.

import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { gate, KEY, scriptedModel, TOKENS } from '../support/model.ts';
import { program } from '../support/project.ts';
import { serve } from '../support/serve.ts';
import { scratchUser } from '../support/user.ts';
import { eventsOf, say, shop } from './support.ts';

const project = shop();
const model = await scriptedModel();
const server = await serve(project.root, { env: { ...model.env.compatible, CODELORE_CHAT_STEPS: '3' } });
afterAll(() => Promise.all([server.stop(), model.stop()]));

const CALLERS = { calls: [['callers', { symbol: 'derive_key' }]] };
const sent = (at) => JSON.stringify(model.requests.at(at).body);
const stored = async ({ chatId }, from = server) => (await from.json(`/api/chats/${chatId}`)).turns;
const toolNames = () => model.requests[0].body.tools.map((tool) => tool.function.name);

async function ownServer(options) {
  const own = await serve(project.root, options);
  onTestFinished(own.stop);
  return own;
}

/** Not `spawnSync`, which would keep the model in this process from answering. */
function runAsk(env, args, user = scratchUser()) {
  const options = { cwd: project.root, env: { ...user.env, CODELORE_NO_DAEMON: '1', ...env } };
  return new Promise((done) => {
    execFile(process.execPath, [program, 'ask', ...args], options, (error, stdout, stderr) =>
      done({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

test('the evidence is exactly what the tools returned, whatever the model says', async () => {
  model.script(
    { text: 'Looking.', calls: [...CALLERS.calls, ['tests', { symbol: 'derive_key' }]] },
    { text: ['`Signer.sign` calls it, ', 'and so does `lib/signer.py::Signer.rotate`.'] },
  );
  const events = await eventsOf(server, 'What calls derive_key, and what tests it?');
  expect(events.map(({ type }) => type).join(' ')).toBe('start text text step step text text end');
  const { turn } = events.at(-1);
  expect(turn).toMatchObject({ answer: expect.stringMatching(/^Looking.\n\n`Signer/), tokens: 2 * TOKENS });
  const direct = await Promise.all(
    ['callers', 'tests'].map((name) => server.json(`/api/questions/${name}?symbol=derive_key`)),
  );
  const summary = (all) => ({
    nodes: new Set(all.flatMap(({ nodes }) => nodes.map(({ id }) => id))),
    edges: new Set(all.flatMap(({ edges }) => edges.map(({ kind, from, to }) => `${from} ${kind} ${to}`))),
  });
  expect(summary([turn.evidence])).toEqual(summary(direct.map(({ evidence }) => evidence)));
  expect(JSON.stringify(turn.evidence)).not.toContain('rotate');
  expect(sent(1)).toContain('test_signer.py::test_sign');
});

test.each([
  ['openai', '/v1/responses', { authorization: `Bearer ${KEY}` }, { store: false }],
  ['azure', '/openai/v1/chat/completions', { 'api-key': KEY }, { model: 'deployed' }],
  ['anthropic', '/v1/messages', { 'x-api-key': KEY }, { model: 'claude-haiku-4-5' }],
])('ask runs the loop on %s', async (provider, url, headers, body) => {
  model.script(CALLERS, { text: ['Only ', '\x1b[2J`Signer.sign`.'] });
  const { status, stdout, stderr } = await runAsk(model.env[provider], ['What calls derive_key?']);
  expect({ status, stdout }).toEqual({ status: 0, stdout: 'Only [2J`Signer.sign`.\n' });
  expect(stderr).toMatch(/^→ callers derive_key\n.*, 240 tokens\n$/);
  expect(model.requests).toMatchObject([{ url, headers, body }, { url }]);
  expect(sent(1)).toContain('lib/signer.py:6 Signer.sign');
});

test('the model hears of its mistakes, and can neither write unasked nor reach another graph', async () => {
  const calls = [
    ['callers', { symbol: 'derive_kye' }],
    ['callers', '{"symbol'],
    ['overview', { brain: 'acme' }],
    ['remember', { text: 'Planted' }],
  ];
  model.script({ calls }, { text: 'Sorry.' });
  expect(await say(server, 'What is odd here?')).toMatchObject({ answer: 'Sorry.', evidence: { nodes: [] } });
  expect(toolNames()).toEqual(expect.arrayContaining(['impact', 'tests', 'who_knows', 'recall']));
  expect(toolNames().filter((name) => /remember|forget|cypher|episode/.test(name))).toEqual([]);
  expect(sent(1)).toMatch(/Nearest: lib\/signer.py:2 Signer.derive_key/);
  expect(sent(1)).toMatch(/no parameter \\"brain/);
  expect((await server.json('/api/questions/recall?query=Planted')).notes).toEqual([]);

  model.script({ calls: [['remember', { text: 'Pictures are cached' }]] }, { text: 'Done.' });
  await say(server, 'Please remember that pictures are cached');
  expect((await server.json('/api/questions/recall?query=pictures')).notes).toMatchObject([{ kind: 'note' }]);
});

describe('caps', () => {
  test('the last step may call no tool, and a model that still does is stopped', async () => {
    model.script(CALLERS, CALLERS, CALLERS, CALLERS);
    expect((await say(server, 'Go on for ever')).error).toMatch(/cap on steps/);
    expect(model.requests.map(({ body }) => body.tool_choice)).toEqual(['auto', 'auto', 'none']);
  });

  test("past the day's cap rules answer, also in another process", async () => {
    const env = { ...model.env.compatible, CODELORE_DAILY_TOKENS: '100' };
    const capped = await ownServer({ env });
    model.script(CALLERS, { text: 'One.' });
    await say(capped, 'What calls derive_key?');
    expect(model.requests.map(({ body }) => body.tool_choice)).toEqual(['auto', 'none']);
    const status = { model: { provider: 'compatible', name: 'scripted' }, tokensToday: 2 * TOKENS, dailyTokens: 100 };
    expect(await capped.json('/api/chat')).toEqual(status);
    const { stdout, stderr } = await runAsk(env, ['--continue', 'Which tests reach it?'], capped.user);
    expect([stdout, stderr]).toEqual([expect.stringMatching('test_sign'), expect.stringMatching('cap of 100 tokens')]);
    expect(model.requests).toHaveLength(2);
  });

  test('a server that counts no tokens is charged an estimate', async () => {
    model.script({ text: 'Hello.', usage: null });
    expect((await say(server, 'Hello')).tokens).toBeGreaterThan(1000);
  });
});

describe('a failure is explained, and loses no chat', () => {
  const twice = (reply) => [reply, reply];
  test.each([
    ['a refused key', [{ status: 401, message: `Bad key ${KEY}` }], '', /refused the key. Check CODELORE_MODEL_KEY/],
    ['a rate limit', twice({ status: 429, message: 'Slow down' }), '', /limiting requests.*Slow down/],
    ['an outage', twice({ status: 500, message: `No luck with ${KEY}` }), '', /error 500: No luck with \[redacted\]/],
    ['an unknown model', [{ status: 404, message: 'Not found' }], '', /no model "scripted"/],
    ['a reset', [CALLERS, { text: 'Half', breaks: 'reset' }], /^(Half)?$/, /connection to the model broke/],
    ['an early end', [{ text: 'Half', breaks: 'close' }], 'Half', /connection to the model broke/],
    ['a full answer', [{ text: 'Half', finish: 'length' }], 'Half', /most that the model may write/],
    ['no answer', [{}], '', /empty answer/],
  ])('%s', async (_, replies, answer, error) => {
    model.script(...replies);
    const turn = await say(server, 'Will this fail?');
    expect(await stored(turn)).toMatchObject([
      { asked: 'Will this fail?', answer: expect.stringMatching(answer), error: expect.stringMatching(error) },
    ]);
    expect(JSON.stringify(turn)).not.toContain(KEY);
  });

  test('a model that is not running, and settings that cannot work', async () => {
    const stopped = await scriptedModel();
    stopped.stop();
    const failure = (message) => ({ status: 1, stdout: '', stderr: expect.stringMatching(message) });
    const results = await Promise.all([
      runAsk(stopped.env.compatible, ['Hello']),
      runAsk({ ...model.env.compatible, CODELORE_MODEL: '' }, ['Hello']),
      runAsk({ ...model.env.compatible, CODELORE_DAILY_TOKENS: 'lots' }, ['Hello']),
    ]);
    expect(results).toEqual([/cannot be reached/, /needs CODELORE_MODEL\./, /takes a whole number/].map(failure));
  });

  test('hanging up stops the model, and keeps what had arrived', async () => {
    model.script({ text: ['Half', gate().wait] });
    const response = await server.request('/api/chat', { body: { text: 'A long one' } });
    let lines = '';
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      lines += text;
      if (lines.includes('Half')) break;
    }
    await model.requests[0].closed;
    const chatId = JSON.parse(lines.split('\n')[0]).chat.id;
    await expect
      .poll(() => stored({ chatId }), { timeout: 60_000 })
      .toMatchObject([{ answer: 'Half', error: 'The answer was stopped.' }]);
  });
});

test('chats survive a restart, are remembered by others, and leave nothing once deleted', async () => {
  const env = model.env.compatible;
  const before = await ownServer({ env });
  model.script(CALLERS, { text: 'Only `Signer.sign`, the zebra.' });
  const first = await say(before, 'What calls derive_key?');
  await before.request(`/api/chats/${first.chatId}`, { method: 'PATCH', body: { title: ' Keys ' } });
  await before.stop();

  const after = await ownServer({ env, user: before.user });
  expect((await after.json('/api/chats')).chats).toMatchObject([{ id: first.chatId, title: 'Keys' }]);
  model.script({ text: 'Yes.' }, { text: 'Fine.' }, { text: 'Fine.' });
  expect((await say(after, 'Is that all about derive_key?', first.chatId)).remembered).toEqual([]);
  expect(model.requests[0].body.messages.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'user']);
  expect((await say(after, 'Who drew the gallery?')).remembered).toEqual([]);

  project.write({ 'lib/signer.py': readFileSync(join(project.root, 'lib/signer.py'), 'utf8').replace('key3', 'key4') });
  const { remembered } = await say(after, 'Can I rename derive_key?');
  expect(remembered).toMatchObject([{ title: 'What calls derive_key?', chat: first.chatId, stale: true }]);
  expect(sent(-1)).toContain('the zebra');
  expect((await after.json(`/api/questions/node?symbol=${remembered[0].id}`)).text).toMatch(/\(episode/);

  await after.request(`/api/chats/${first.chatId}`, { method: 'DELETE' });
  expect((await after.request(`/api/chats/${first.chatId}`)).status).toBe(404);
  const files = readdirSync(after.user.data, { recursive: true, withFileTypes: true }).filter((file) => file.isFile());
  expect(files.filter((file) => readFileSync(join(file.parentPath, file.name)).includes('zebra'))).toEqual([]);
});

test('bad requests are refused, and store nothing', async () => {
  const { chats } = await server.json('/api/chats');
  const requests = [
    ['/api/chat', { body: { text: ' ' } }],
    ['/api/chat', { body: { text: 'x'.repeat(8001) } }],
    ['/api/chat', { body: { text: 'Hello', chatId: 7 } }],
    ['/api/chat', { body: { text: 'Hello', chatId: 'gone' } }],
    [`/api/chats/${chats[0].id}`, { method: 'PATCH', body: { title: '' } }],
    ['/api/chats/gone', { method: 'DELETE' }],
    ['/api/chats', { headers: { Authorization: '' } }],
  ];
  const responses = await Promise.all(requests.map((request) => server.request(...request)));
  expect(responses.map(({ status }) => status)).toEqual([400, 400, 400, 404, 400, 404, 401]);
  expect(await server.json('/api/chats')).toEqual({ chats });
  expect(Object.keys((await server.json('/api/openapi.json')).paths)).toEqual(
    expect.arrayContaining(['/api/chat', '/api/chats', '/api/chats/{id}']),
  );
});
