import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmdirSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type Call, daemonFile, failureOf, HEARTBEAT_MS, onMessages, PATIENCE_MS, type Reply } from './protocol.ts';

export type CallHandler = (call: Call, onProgress: (message: string) => void) => Promise<unknown>;

/** macOS allows a socket's path 104 bytes. */
const MAX_SOCKET_PATH = 100;

/** In a folder that only this user may enter. A Windows pipe takes writes from its owner alone, and its name is secret. */
function socketPath(): string {
  if (process.platform === 'win32') return `\\\\.\\pipe\\codelore-${randomUUID()}`;
  const usual = daemonFile('socket');
  rmSync(usual, { force: true });
  if (Buffer.byteLength(usual) <= MAX_SOCKET_PATH) return usual;
  const temporary = Buffer.byteLength(tmpdir()) < MAX_SOCKET_PATH - 30 ? tmpdir() : '/tmp';
  return join(mkdtempSync(join(temporary, 'codelore-')), 'socket');
}

function converse(socket: Socket, handle: CallHandler): void {
  const send = (reply: Reply): boolean => socket.write(`${JSON.stringify(reply)}\n`);
  socket.on('error', () => {});
  onMessages<Call & { sentAt: number }>(socket, (call) => {
    // The caller has given up and done the work itself. Doing it again could store a note twice.
    if (Date.now() - call.sentAt > PATIENCE_MS) return void socket.destroy();
    const heartbeat = setInterval(() => send({}), HEARTBEAT_MS);
    handle(call, (progress) => send({ progress }))
      .then(
        (result) => send({ result: result ?? null }),
        (error) => send({ failure: failureOf(error) }),
      )
      .finally(() => clearInterval(heartbeat));
  });
}

export async function listen(handle: CallHandler): Promise<{ socket: string; close(): void }> {
  const socket = socketPath();
  const server = createServer((connection) => converse(connection, handle)).listen(socket);
  await once(server, 'listening');
  if (process.platform !== 'win32') chmodSync(socket, 0o600);
  function close(): void {
    server.close();
    if (process.platform !== 'win32' && socket !== daemonFile('socket')) rmdirSync(dirname(socket));
  }
  return { socket, close };
}
