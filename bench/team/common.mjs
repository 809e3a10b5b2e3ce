// What the team benchmarks share. Each starts its own FalkorDB; see scripts/install-falkordb.sh.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { startFalkor } from '../../test/support/falkordb.mjs';
import { program } from '../history/harness.mjs';

export async function ownServer() {
  const server = await startFalkor();
  process.env.FALKORDB_URL = server.url;
  return server;
}

export async function codelore(cwd, ...args) {
  const { stdout } = await promisify(execFile)(process.execPath, [program, ...args, '--json'], {
    cwd,
    maxBuffer: 2 ** 28,
  });
  return JSON.parse(stdout);
}

export async function infoNumber(server, name) {
  return Number(new RegExp(`^${name}:(.*)`, 'm').exec(await server.call('INFO'))[1]);
}
