import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { program } from '../support/project.ts';
import { falkorForSuite, lacksFalkor, pushable } from '../support/team.ts';

const TOKEN = 'a-token-for-ada-alone';

/** Starts the program, and gives the address that it prints. */
async function started(...args) {
  const child = spawn(process.execPath, [program, ...args, '--port', '0'], {
    cwd: tmpdir(),
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => child.kill());
  return new URL(/http\S+/.exec(await once(child.stdout, 'data'))[0]);
}

async function toolsAt(url, headers) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }));
  onTestFinished(() => client.close());
  return async (name, args) => (await client.callTool({ name, arguments: args })).content[0].text;
}

async function statusOf(url, headers) {
  const [response] = await once(request(url, { method: 'POST', headers, agent: false }).end(), 'response');
  return response.resume().statusCode;
}

describe.skipIf(lacksFalkor)('serving a team', () => {
  falkorForSuite();
  const project = pushable('codelore');
  beforeAll(async () => {
    await project.push();
    await project.push({ graph: 'other' });
  });

  test('mcp --http keeps a token to its graphs, and strangers out', async () => {
    project.write({ 'tokens.json': `\ufeff{ // people\r\n"Ada": {"token": "${TOKEN}", "graphs": ["codelore"]} }` });
    const url = await started('mcp', '--http', '--tokens', join(project.root, 'tokens.json'));
    const headers = { authorization: `Bearer ${TOKEN}` };
    const call = await toolsAt(url, headers);
    expect(await call('callers', { symbol: 'derive_key' })).toContain('Signer.sign');
    await call('remember', { text: 'Keys rotate' });
    const query = 'MATCH (n:Note) RETURN n.author, n.text';
    expect(await call('more', { question: 'cypher', args: { query } })).toContain('Ada\tKeys rotate');
    expect(await call('cypher', { query, graph: 'other' })).toContain('to one graph');
    for (const selector of [{ team: 'other' }, { projectPath: project.root }, { brain: 'acme' }])
      expect(await call('search', { query: 'sign', ...selector })).toContain('has no parameter');

    expect(await statusOf(url, {})).toBe(401);
    expect(await statusOf(url, { authorization: 'Bearer wrong' })).toBe(401);
    expect(await statusOf(`${url}/other`, headers)).toBe(403);
    expect(await statusOf(url, { ...headers, host: 'example.com' })).toBe(403);
    expect(await statusOf(url, { ...headers, origin: 'https://example.com' })).toBe(403);
  });

  test('mcp --http needs no token on loopback, and one beyond it', async () => {
    const call = await toolsAt(await started('mcp', '--http', '--graph', 'other'));
    expect(await call('who_knows', { symbol: 'src' })).toContain('Ada');
    expect(project.run(['mcp', '--http', '--allow-host', 'example.com']).stderr).toContain('a token is needed');
  });

  test("serve offers the team's repositories", async () => {
    const url = await started('serve', '--team');
    const headers = { authorization: `Bearer ${url.hash.slice('#token='.length)}` };
    const get = async (path, more) => (await fetch(new URL(path, url), { headers, ...more })).json();
    expect((await get('/api/projects')).projects).toMatchObject([{ id: 'team:seal', kind: 'team' }]);
    const body = JSON.stringify({ symbol: 'derive_key' });
    expect((await get('/api/questions/callers', { method: 'POST', body })).text).toContain('Signer.sign');
  });
});
