import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { questionNames, STARRED } from '../../src/questions/registry.ts';
import { program, tinyProject } from '../support/project.ts';

const APP = { 'app.py': 'def greet(): pass\ndef main():\n    greet()\n' };
const project = tinyProject(APP);
const clients = [];
afterAll(() => Promise.all(clients.map((each) => each.close())));

async function connect(cwd, flags = [], options = {}) {
  const client = new Client({ name: 'test', version: '1' }, options);
  const env = { ...process.env, CLAUDE_PROJECT_DIR: cwd };
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [program, 'mcp', ...flags], env }));
  clients.push(client);
  return client;
}

const textOf = async (client, name, args) => (await client.callTool({ name, arguments: args })).content[0].text;

let client: Client;
beforeAll(async () => {
  client = await connect(project.root);
});

test('lists the starred questions and more, in under 8,000 characters with the instructions', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([...questionNames().filter((name) => STARRED.has(name)), 'more']);
  expect(JSON.stringify(tools).length + client.getInstructions().length).toBeLessThan(8000);
  expect(tools.find(({ name }) => name === 'callers')).toMatchObject({
    inputSchema: { required: ['symbol'] },
    annotations: { readOnlyHint: true },
  });
});

test('lists every question with --tools all, to a client of the newest revision too', async () => {
  const modern = await connect(project.root, ['--tools', 'all'], { versionNegotiation: { mode: 'auto' } });
  expect((await modern.listTools()).tools.map(({ name }) => name)).toEqual(questionNames());
  expect(await textOf(modern, 'load_bearing', {})).toContain('greet');
});

test('answers as the command does, and sees a save made just before a call', async () => {
  expect(`${await textOf(client, 'callers', { symbol: 'greet' })}\n`).toBe(project.run(['callers', 'greet']).stdout);
  project.write({ 'later.py': 'from app import greet\ndef wave():\n    greet()\n' });
  expect(await textOf(client, 'callers', { query: 'greet', depth: '2', file: null })).toContain('later.py:3 wave');
});

test('reaches the other questions through more, and describes them', async () => {
  expect(await textOf(client, 'more', { question: 'load_bearing', args: { limit: 1 } })).toContain('app.py:1 greet');
  expect(await textOf(client, 'more', {})).toMatch(/^co_changes\(symbol, file\?.*\): Files that/m);
});

test('answers about another repository by projectPath', async () => {
  const other = tinyProject({ 'other.py': 'def elsewhere(): pass\n' });
  expect(await textOf(client, 'node', { symbol: 'elsewhere', projectPath: other.root })).toContain('other.py:1');
});

test.each([
  ['callers', {}, 'callers needs a symbol'],
  ['callers', { symbol: 'gret' }, 'Nearest: app.py:1 greet'],
  ['callers', { symbol: 'greet', dept: 2 }, 'Did you mean depth?'],
  ['callers', { symbol: 'greet', projectPath: 'no/such/folder' }, 'no/such/folder'],
  ['more', { question: 'overveiw' }, 'Did you mean overview?'],
  ['more', { question: 'overview', args: 'src' }, 'args must be an object'],
])('%s %j is an error of one line', async (name, args, message) => {
  const { isError, content } = await client.callTool({ name, arguments: args });
  expect([isError, content[0].text.includes('\n')]).toEqual([true, false]);
  expect(content[0].text).toContain(message);
});

test('reports a build that outlasts the wait, and goes on with it', async () => {
  const { root, write } = tinyProject(APP);
  write(Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`more${at}.py`, `def f${at}(): pass\n`])));
  const hasty = await connect(root, ['--wait', '0.005']);
  const ask = () => textOf(hasty, 'callers', { symbol: 'greet' });
  expect(await ask()).toContain('still being built');
  await vi.waitFor(async () => expect(await ask()).toContain('app.py:3 main'), { timeout: 60_000, interval: 100 });
});

test('exits when its input closes', async () => {
  const server = spawn(process.execPath, [program, 'mcp'], { cwd: project.root });
  server.stdin.end();
  expect(await once(server, 'exit')).toEqual([0, null]);
});

test('exits when its parent is killed while its input stays open', async () => {
  const host = `require('child_process').spawn(process.execPath, [process.argv[1], 'mcp'], { stdio: [3, 1, 2] })`;
  const parent = spawn(process.execPath, ['-e', host, program], {
    cwd: project.root,
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
  });
  parent.stdio[3].write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' })}\n`);
  await once(parent.stdout, 'data');
  parent.kill('SIGKILL');
  // The server holds the last writing end of this pipe.
  await once(parent.stdout.resume(), 'end');
  expect(parent.stdio[3].writableEnded).toBe(false);
});
