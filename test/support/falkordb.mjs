// A real FalkorDB on loopback, for tests and benchmarks. `scripts/install-falkordb.sh` installs it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Redis } from 'ioredis';

const tools = resolve(import.meta.dirname, '../../.test-tools/falkordb');
export const redisServer = join(tools, 'redis-server');

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** `settings` are Redis's own. `stop` kills it, as a crash would, and `start` brings it back with the same folder. */
export async function startFalkor({ settings = {}, withModule = true } = {}) {
  const port = await freePort();
  const dir = mkdtempSync(join(tmpdir(), 'falkor-'));
  const all = { bind: '127.0.0.1', port, dir, save: '', 'repl-diskless-sync-delay': 0, ...settings };
  if (withModule) all.loadmodule = join(tools, 'falkordb.so');
  const args = Object.entries(all).flatMap(([name, value]) => [`--${name}`, ...[value].flat().map(String)]);
  let child;
  const kill = () => child?.kill('SIGKILL');
  process.once('exit', kill);

  function start() {
    child = spawn(redisServer, args, { stdio: ['ignore', 'pipe', 'inherit'] });
    return new Promise((done, fail) => {
      let log = '';
      child.stdout.on('data', (text) => {
        log += text;
        if (log.includes('Ready to accept connections')) done();
      });
      child.once('error', fail).once('exit', () => fail(new Error(`FalkorDB did not start:\n${log}`)));
    });
  }

  async function stop() {
    if (kill()) await once(child, 'exit');
    child = undefined;
  }

  async function call(...command) {
    const redis = new Redis({
      host: '127.0.0.1',
      port,
      password: settings.requirepass,
      protocol: 2,
      enableReadyCheck: false,
    });
    return redis.call(...command).finally(() => redis.disconnect());
  }

  async function remove() {
    await stop();
    process.off('exit', kill);
    rmSync(dir, { recursive: true, force: true });
  }

  await start();
  const address = { host: '127.0.0.1', port, tls: false };
  return { address, url: `falkor://127.0.0.1:${port}`, start, stop, call, remove };
}
