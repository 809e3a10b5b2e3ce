// A warm MCP call through the daemon, and the same question put to CodeGraph's server if its program is given.
// usage: node bench/live/mcp.mjs FOLDER [--codegraph PROGRAM] [--commit HEAD]
import { execFileSync } from 'node:child_process';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { asScratchUser, commandLine, median, milliseconds, program, round } from './common.mjs';

const { folders, codegraph, commit } = commandLine({ codegraph: '', commit: 'HEAD' });
const TOPICS = [
  'how are errors reported when parsing fails',
  'where are default values applied',
  'how is the output formatted',
  'what validates the arguments',
  'how are paths matched',
];
const ROUNDS = 7;

async function timeServer(transport, prefix, calls) {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ ...transport, stderr: 'ignore' }));
  const times = {};
  try {
    // The first two rounds warm it up.
    for (let turn = 0; turn < ROUNDS + 2; turn++) {
      for (const [name, args] of calls) {
        const time = await milliseconds(async () => {
          const { isError, content } = await client.callTool({ name: prefix + name, arguments: args });
          if (isError) throw new Error(content[0].text);
        });
        if (turn >= 2) times[name] = [...(times[name] ?? []), time];
      }
      // No work at all: what the protocol alone costs.
      times.ping = [...(times.ping ?? []), await milliseconds(() => client.ping())];
    }
  } finally {
    await client.close();
  }
  return Object.fromEntries(Object.entries(times).map(([name, each]) => [name, round(median(each))]));
}

await asScratchUser(async ({ env, codelore, clone, settled }) => {
  const cwd = clone(folders[0], commit);
  codelore(cwd, ['init']);
  await settled();
  const symbols = TOPICS.map((topic) => {
    const { locations } = JSON.parse(codelore(cwd, ['explore', topic, '--json']));
    return locations.find(({ kind }) => kind === 'Function').name;
  });
  const calls = [
    ...TOPICS.map((query) => ['explore', { query }]),
    ...symbols.map((query) => ['search', { query }]),
    ...['node', 'callers', 'callees', 'impact'].flatMap((name) => symbols.map((symbol) => [name, { symbol }])),
  ];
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
