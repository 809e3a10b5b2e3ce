// Many clients of one `mcp --http` ask about random functions of many repositories: the clones given, each under several names.
// usage: node bench/team/load.mjs CLONE... [--repositories 50] [--clients 20] [--seconds 20] [--pauses 1000,0]
// With no clone, it asks the graph that FALKORDB_URL and FALKORDB_GRAPH name.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { program, scratch } from '../history/harness.mjs';
import { codelore, ownServer } from './common.mjs';

const defaults = { repositories: '50', clients: '20', seconds: '20', pauses: '1000,0' };
const options = Object.fromEntries(
  Object.entries(defaults).map(([name, value]) => [name, { type: 'string', default: value }]),
);
const { values, positionals: clones } = parseArgs({ allowPositionals: true, options });

const server = clones.length > 0 ? await ownServer() : undefined;
for (let at = 0; server && at < Number(values.repositories); at++)
  await codelore(clones[at % clones.length], 'team', 'push', '--repo', `repository${at}`);
const { repositories, megabytes } = await codelore(scratch, 'team', 'status');
const nodes = repositories.reduce((sum, each) => sum + each.nodes, 0);
console.log(JSON.stringify({ repositories: repositories.length, nodes, megabytes }));
const sample = 'MATCH (f:Function) WHERE f.role IS NULL WITH f ORDER BY rand() RETURN f.repo, f.id, f.name, f.file';
const { rows } = await codelore(scratch, 'cypher', sample, '--limit', '10000', '--seconds', '60');

const child = spawn(process.execPath, [program, 'mcp', '--http', '--port', '0'], {
  stdio: ['ignore', 'pipe', 'inherit'],
});
const [url] = /http\S+/.exec(await once(child.stdout, 'data'));
const agent = new Agent({ keepAlive: true });

/** A bare request, so that the clients take little of the machine from the servers. */
async function call(name, args) {
  const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } });
  const [response] = await once(request(url, { method: 'POST', headers, agent }).end(body), 'response');
  const reply = await text(response);
  if (response.statusCode !== 200 || reply.includes('"isError":true')) throw new Error(`${name}: ${reply}`);
}

const QUESTIONS = Object.entries({
  callers: ([repo, id]) => ({ repo, symbol: id }),
  search: ([repo, , name]) => ({ repo, query: name.replace(/(?<=[a-z])(?=[A-Z])|_+/g, ' ').trim() || name }),
  who_knows: ([repo, , , file]) => ({ repo, symbol: file }),
});

let asked = 0;
/** Each client waits `pause` milliseconds between its questions, on average. */
async function measure(pause) {
  const times = Object.fromEntries(QUESTIONS.map(([name]) => [name, []]));
  const end = Date.now() + 1000 * Number(values.seconds);
  async function client() {
    while (Date.now() < end) {
      if (pause > 0) await sleep(2 * pause * Math.random());
      const [name, argsOf] = QUESTIONS[asked % QUESTIONS.length];
      const start = performance.now();
      await call(name, argsOf(rows[asked++ % rows.length]));
      times[name].push(performance.now() - start);
    }
  }
  await Promise.all(Array.from({ length: Number(values.clients) }, client));
  for (const [question, all] of Object.entries(times)) {
    const at = (share) => Math.round(all.sort((a, b) => a - b)[Math.floor(share * all.length)]);
    console.log(JSON.stringify({ pause, question, asked: all.length, p50: at(0.5), p95: at(0.95) }));
  }
}

try {
  // A server reads each repository's ranks and list of documents once.
  for (const row of new Map(rows.map((each) => [each[0], each])).values())
    for (const [name, argsOf] of QUESTIONS) await call(name, argsOf(row));
  for (const pause of values.pauses.split(',')) await measure(Number(pause));
} finally {
  child.kill();
  agent.destroy();
  await server?.remove();
}
