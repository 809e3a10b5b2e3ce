// Every hook and question loads this, so it imports little.
import { connect, type Socket } from 'node:net';
import { readSmallFile, statOf } from '../platform/files.ts';
import { buildId } from '../platform/program.ts';
import {
  type Address,
  type Call,
  daemonFile,
  errorOf,
  isCallersSetting,
  onMessages,
  PATIENCE_MS,
  type Reply,
  type Task,
} from './protocol.ts';

export const daemonIsOff = (): boolean => !['', '0', undefined].includes(process.env.CODELORE_NO_DAEMON);

/** Where a daemon said that it listens. It may have died since. */
export function readAddress(): Address | undefined {
  try {
    const text = readSmallFile(daemonFile('address.json'));
    return text ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** One connection. `listen` gets each reply, and undefined when the connection ends. */
interface Line {
  socket: Socket;
  listen?: (reply: Reply | undefined) => void;
}

/** Kept for the next call of a long-lived caller, such as the MCP server. */
let spare: Line | undefined;

function takeSpare(): Line | undefined {
  const line = spare;
  spare = undefined;
  return line?.socket.destroyed ? undefined : line;
}

function dial(address: Address | undefined): Line | undefined {
  // A socket in the temporary folder may have been cleared away, and its name taken by another user.
  if (!address || (process.getuid && statOf(address.socket)?.uid !== process.getuid())) return undefined;
  const line: Line = { socket: connect(address.socket) };
  onMessages<Reply>(line.socket, (reply) => line.listen?.(reply));
  line.socket.on('error', () => {}).on('close', () => line.listen?.(undefined));
  // The timer of a call keeps the process alive while there is one.
  line.socket.unref();
  return line;
}

function exchange(line: Line, call: Call, onProgress?: (message: string) => void): Promise<Reply | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => line.socket.destroy(), PATIENCE_MS);
    line.listen = (reply) => {
      if (reply && !('result' in reply || reply.failure)) {
        timer.refresh();
        if (reply.progress) onProgress?.(reply.progress);
        return;
      }
      clearTimeout(timer);
      line.listen = undefined;
      resolve(reply);
    };
    line.socket.write(`${JSON.stringify({ ...call, sentAt: Date.now() })}\n`);
  });
}

/** Undefined when the daemon is absent or hung. It may be of any version. */
export async function callDaemon<Result>(call: Call): Promise<Result | undefined> {
  const line = dial(readAddress());
  if (!line) return undefined;
  const reply = await exchange(line, call);
  line.socket.destroy();
  if (reply?.failure) throw errorOf(reply.failure);
  return reply?.result as Result | undefined;
}

const RETRY_AFTER_MS = 30_000;
/** A long-lived caller does not wait out a hung daemon on every call. */
let silent: { pid: number; since: number } | undefined;

function dialOwnBuild(): Line | undefined {
  const address = readAddress();
  if (!address || (address.pid === silent?.pid && Date.now() - silent.since < RETRY_AFTER_MS)) return undefined;
  return address.build === buildId() ? dial(address) : undefined;
}

/**
 * Has the daemon do a task for the project at `root`. Undefined when the caller must do it: the daemon is off, absent,
 * hung, broken or of another build, or it does not follow that folder. A mistake of the user's is thrown.
 */
export async function delegate<Result>(
  root: string,
  task: Omit<Task, 'env'>,
  onProgress?: (message: string) => void,
): Promise<Result | undefined> {
  const line = daemonIsOff() ? undefined : (takeSpare() ?? dialOwnBuild());
  if (!line) return undefined;
  const env: Task['env'] = {};
  for (const name of Object.keys(process.env).filter(isCallersSetting)) env[name] = process.env[name] ?? '';
  const reply = await exchange(line, { ...task, root, env }, onProgress);
  if (!reply) {
    silent = { pid: readAddress()?.pid ?? 0, since: Date.now() };
    return undefined;
  }
  spare?.socket.destroy();
  spare = line;
  if (reply.failure && reply.failure.blame !== 'daemon') throw errorOf(reply.failure);
  return (reply.result ?? undefined) as Result | undefined;
}
