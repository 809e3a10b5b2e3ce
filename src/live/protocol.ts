// What crosses the daemon's socket: lines of JSON. A connection carries one call at a time, and may be used again.
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { messageOf, UsageError, UserError } from '../platform/errors.ts';
import { dataHome } from '../platform/paths.ts';

export const daemonFile = (name: string): string => join(dataHome(), 'daemon', name);

/** What a running daemon leaves in `address.json`. Every version must be able to read it, and to send `status` and `stop`. */
export interface Address {
  pid: number;
  socket: string;
  build: string;
}

/** Work on one project. The worker that the command line gives the daemon knows what `payload` holds. */
export interface Task {
  kind: 'ask' | 'hook';
  payload: object;
  /** An agent's session is behind it, so more will follow. */
  fromAgent?: boolean;
  /** The caller's own settings, which the daemon's environment may lack. */
  env: Record<string, string>;
}

export type Call =
  { kind: 'status' | 'stop' } | { kind: 'register'; root: string; fromAgent?: boolean } | (Task & { root: string });

export interface Failure {
  message: string;
  blame: 'usage' | 'user' | 'daemon';
}

/** A line with none of these only shows that the daemon is alive. */
export interface Reply {
  progress?: string;
  result?: unknown;
  failure?: Failure;
}

export interface ProjectStatus {
  root: string;
  generation: number;
  /** `polling` when the system has no watches to spare, or does not report changes on this file system. */
  watching: 'events' | 'polling';
  state: 'fresh' | 'updating' | 'failed';
  /** The process that holds the project in memory, while one does. */
  worker?: number;
  problem?: string;
}

export interface Status extends Address {
  startedAt: string;
  projects: ProjectStatus[];
}

export const HEARTBEAT_MS = 200;
/** A daemon that has said nothing for this long is hung. */
export const PATIENCE_MS = 1000;

export const isCallersSetting = (name: string): boolean => /^(CODELORE_(?!HOME$)|FALKORDB_)/.test(name);

export function failureOf(error: unknown): Failure {
  const blame = error instanceof UsageError ? 'usage' : error instanceof UserError ? 'user' : 'daemon';
  return { message: messageOf(error), blame };
}

export function errorOf({ message, blame }: Failure): Error {
  return new { usage: UsageError, user: UserError, daemon: Error }[blame](message);
}

/** A line that is not JSON ends the connection. */
export function onMessages<Message>(socket: Socket, handle: (message: Message) => void): void {
  let partial = '';
  socket.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? '';
    try {
      for (const line of lines) handle(JSON.parse(line));
    } catch {
      socket.destroy();
    }
  });
}
