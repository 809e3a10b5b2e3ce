// How much of a server's memory the brain of a made-up organisation takes.
// usage: node bench/team/memory.mjs [--scale 0.73]
import { parseArgs } from 'node:util';
import { generateOrg } from '../../test/support/github/generate.mjs';
import { startGitHub } from '../../test/support/github/server.mjs';
import { scratch } from '../history/harness.mjs';
import { codelore, infoNumber, ownServer } from './common.mjs';

const { values } = parseArgs({ options: { scale: { type: 'string', default: '0.73' } } });
const github = await startGitHub(generateOrg(scratch, { scale: Number(values.scale) }));
process.env.GH_ENTERPRISE_TOKEN = github.token;
await codelore(scratch, 'brain', 'build', 'acme', '--url', github.url);
await github.close();

const server = await ownServer();
const before = await infoNumber(server, 'used_memory');
const { nodes, edges } = await codelore(scratch, 'team', 'push', '--brain', 'acme');
const megabytes = Math.round(((await infoNumber(server, 'used_memory')) - before) / 1e6);
const graphMegabytes = (await codelore(scratch, 'team', 'status')).megabytes;
const { text } = await codelore(scratch, 'who-knows', 'repo0/src/vector', '--team');
const isSameAnswer = text === (await codelore(scratch, 'who-knows', 'repo0/src/vector', '--brain', 'acme')).text;
console.log(JSON.stringify({ nodes, edges, megabytes, graphMegabytes, isSameAnswer }));
await server.remove();
