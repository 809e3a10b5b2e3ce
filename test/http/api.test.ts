import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { get } from 'node:http';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { questionNames } from '../../src/questions/registry.ts';
import { eventually } from '../support/daemon.ts';
import { program, tinyProject } from '../support/project.ts';
import { serve } from '../support/serve.ts';
import { scratchUser } from '../support/user.ts';

const project = tinyProject({ 'a.ts': 'export function sign() {}\nexport function send() {\n  sign();\n}\n' });
project.commit('Start');
const server = await serve(project.root);
afterAll(server.stop);

/** `fetch` would neither send another Host nor leave a path as it is written. */
async function statusOf(path, headers) {
  const { hostname, port } = new URL(server.origin);
  const [response] = await once(get({ hostname, port, path, headers }), 'response');
  return response.destroy().statusCode;
}

test('a question answers as on the command line, by GET and by POST', async () => {
  const expected = project.json('callers', 'sign', '--depth', '2');
  expect(expected.text).toContain('send');
  expect(await server.json('/api/questions/callers?symbol=sign&depth=2')).toEqual(expected);
  expect(await server.json('/api/questions/callers', { body: { symbol: 'sign', depth: 2 } })).toEqual(expected);
});

test('the OpenAPI document has every question with its input', async () => {
  const { paths } = await server.json('/api/openapi.json');
  expect(Object.keys(paths)).toEqual(expect.arrayContaining(questionNames().map((name) => `/api/questions/${name}`)));
  expect(paths['/api/questions/callers'].get.parameters[0]).toMatchObject({ name: 'symbol', required: true });
  expect(paths['/api/questions/remember']).not.toHaveProperty('get');
});

test.each([
  ['/api/questions/caller', undefined, 404, 'callers'],
  ['/api/questions/callers', undefined, 400, 'needs a symbol'],
  ['/api/questions/callers?symbol=sing', undefined, 422, 'sign'],
  ['/api/questions/callers', '{', 400, 'not JSON'],
  ['/api/questions/callers', '[]', 400, 'JSON object'],
  ['/api/questions/remember?text=hello', undefined, 405, 'POST'],
  ['/api/questions/overview?project=%2Ftmp', undefined, 404, 'no such project'],
  ['/api/questions/overview?brain=acme', undefined, 400, '?project='],
  ['/api/brains', { owner: '../acme' }, 400, 'not the name'],
])('%s with %j is refused with %i', async (path, body, status, cause) => {
  const response = await server.request(path, { body });
  expect([response.status, (await response.json()).error]).toEqual([status, expect.stringContaining(cause)]);
});

test('the API needs the token, and the pages do not', async () => {
  expect(new URL(server.origin).hostname).toBe('127.0.0.1');
  for (const path of ['/api/projects', '/api/openapi.json', '/api/changes', '/api/chats', '/api/questions/overview']) {
    expect([await statusOf(path), await statusOf(path, { Authorization: 'Bearer wrong' })]).toEqual([401, 401]);
  }
  for (const path of ['/', '/graph', '/chat', '/app.js']) expect(await statusOf(path)).toBe(200);
  expect(await statusOf('/../cli.js')).toBe(404);
  const page = await fetch(server.origin);
  expect(page.headers.get('content-security-policy')).toContain("default-src 'none'");
  expect(await page.text()).not.toContain(server.token);
});

test.each([
  { Host: 'other.example' },
  { Origin: 'https://other.example' },
  { Origin: 'http://127.0.0.1:1' },
  { Origin: 'null' },
])('%j gets 403 everywhere, even with the token', async (foreign) => {
  for (const path of ['/', '/app.js', '/api/projects', '/nothing']) {
    expect(await statusOf(path, { ...foreign, Authorization: `Bearer ${server.token}` })).toBe(403);
  }
});

test('a save is announced, and the next answer has it', async () => {
  const { body } = await server.request('/api/changes');
  const versions = [];
  const stream = Readable.fromWeb(body);
  onTestFinished(() => void stream.destroy());
  createInterface(stream).on('line', (line) => versions.push(...[JSON.parse(line).version ?? []].flat()));
  await eventually(() => expect(versions).toHaveLength(1));
  project.write({ 'b.ts': 'export function added() {}\n' });
  await eventually(() => expect(versions.at(-1)).not.toBe(versions[0]));
  expect((await server.json('/api/questions/node?symbol=added')).text).toContain('b.ts');
});

test('a port that is taken or impossible is named', () => {
  const { port } = new URL(server.origin);
  expect(project.run(['serve', '--port', port])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('in use'),
  });
  expect(project.run(['serve', '--port', '70000']).status).toBe(2);
});

test.runIf(process.platform === 'linux')('on a terminal, the page is opened with its token', async () => {
  const user = scratchUser({ 'bin/xdg-open': '#!/bin/sh\necho "$1" > "$HOME/opened"\n' });
  chmodSync(`${user.home}/bin/xdg-open`, 0o755);
  const env = { ...user.env, PATH: `${user.home}/bin:${user.env.PATH}`, CODELORE_TOKEN: 'sesame' };
  const command = `'${process.execPath}' '${program}' serve --port 0`;
  const terminal = spawn('script', ['--quiet', '--command', command, '/dev/null'], { cwd: project.root, env });
  onTestFinished(() => terminal.stdin.end('\x03') && once(terminal, 'exit'));
  await eventually(() => expect(user.read('opened')).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=sesame\n$/));
});
