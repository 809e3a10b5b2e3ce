import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { program } from './project.ts';
import { scratchUser } from './user.ts';

/** Runs `codelore serve` in `folder` for a scratch user, who has no keys but those in `env`. Call `stop` when done. */
export async function serve(folder, { env = {}, args = [], user = scratchUser() } = {}) {
  const child = spawn(process.execPath, [program, 'serve', '--port', '0', ...args], {
    cwd: folder,
    env: { ...user.env, CODELORE_NO_DAEMON: '1', ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), exited]);
  const url = new URL(String(line).split(' ').at(-1));
  const token = new URLSearchParams(url.hash.slice(1)).get('token');

  /** With the token. A `body` is sent as JSON, by POST unless `method` says otherwise. */
  const request = (path, { body, headers, ...options } = {}) =>
    fetch(url.origin + path, {
      method: body === undefined ? 'GET' : 'POST',
      body: typeof body === 'object' ? JSON.stringify(body) : body,
      headers: { Authorization: `Bearer ${token}`, ...headers },
      ...options,
    });
  const json = async (path, options) => (await request(path, options)).json();
  const stop = async () => void (child.kill() && (await exited));
  return { origin: url.origin, token, user, request, json, stop };
}
