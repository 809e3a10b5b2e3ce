// A warm MCP call through the daemon, and the same question put to CodeGraph's server if its program is given.
// usage: node bench/live/mcp.mjs FOLDER [--codegraph PROGRAM] [--commit HEAD]
import { execFileSync } from 'node:child_process';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { asScratchUser, commandLine, median, milliseconds, program, round } from './common.mjs';

const { folders, codegraph, commit } = commandLine({ codegraph: '', commit: 'HEAD' });
const VERBS = ['parsed', 'validated', 'formatted', 'matched', 'cached'];
const NOUNS = ['errors', 'default values', 'paths', 'arguments', 'headers', 'options'];
const TOPICS = NOUNS.flatMap((noun) => VERBS.map((verb) => `how are ${noun} ${verb}`));
/** These many topics only warm a server up. */
const WARMING = 15;

/** Medians, for a question that the server has not had before, and for the same again. */
async function timeServer(transport, prefix, callsByTopic) {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ ...transport, stderr: 'ignore' }));
  const times = {};
  async function time(label, calls) {
    for (const [name, args] of calls) {
      const time = await milliseconds(async () => {
        const { isError, content } = await client.callTool({ name: prefix + name, arguments: args });
        if (isError) throw new Error(content[0].text);
      });
      if (label) times[`${name}, ${label}`] = [...(times[`${name}, ${label}`] ?? []), time];
    }
    // No work at all: what the protocol alone costs.
    times.ping = [...(times.ping ?? []), await milliseconds(() => client.ping())];
  }
  try {
    for (let turn = 0; turn < 5; turn++) await time('', callsByTopic.slice(0, WARMING).flat());
    for (const label of ['new', 'again']) for (const calls of callsByTopic.slice(WARMING)) await time(label, calls);
  } finally {
    await client.close();
  }
  return Object.fromEntries(Object.entries(times).map(([name, each]) => [name, round(median(each))]));
}

await asScratchUser(async ({ env, codelore, clone, settled }) => {
  const cwd = clone(folders[0], commit);
  codelore(cwd, ['init']);
  await settled();
  const taken = new Set();
  const calls = TOPICS.flatMap((query) => {
    // Asked with no daemon, which would otherwise have read the rows already.
    const { locations } = JSON.parse(
      execFileSync(process.execPath, [program, 'explore', query, '--json'], {
        cwd,
        env: { ...env, CODELORE_NO_DAEMON: '1' },
      }),
    );
    const symbol = locations.find(({ kind, name }) => kind === 'Function' && !taken.has(name))?.name;
    if (!symbol) return [];
    taken.add(symbol);
    const about = ['callers', 'impact', 'callees', 'node'].map((name) => [name, { symbol }]);
    return [[...about, ['search', { query: symbol }], ['explore', { query }]]];
  });
  const result = {
    codeloreMs: await timeServer({ command: process.execPath, args: [program, 'mcp'], cwd, env }, '', calls),
  };
  if (codegraph) {
    const peerEnv = {
      ...env,
      CODEGRAPH_NO_DAEMON: '1',
      CODEGRAPH_NO_UPDATE_CHECK: '1',
      CODEGRAPH_TELEMETRY: '0',
      CODEGRAPH_MCP_TOOLS: 'explore,search,node,callers,callees,impact',
    };
    execFileSync(codegraph, ['init', '--yes'], { cwd, env: peerEnv, stdio: 'ignore' });
    await settled();
    const transport = { command: codegraph, args: ['serve', '--mcp'], cwd, env: peerEnv };
    result.codegraphMs = await timeServer(transport, 'codegraph_', calls);
    const ratios = Object.entries(result.codegraphMs).map(([name, time]) => [
      name,
      round(time / result.codeloreMs[name]),
    ]);
    result.timesAsFast = Object.fromEntries(ratios);
  }
  console.log(JSON.stringify(result));
});
