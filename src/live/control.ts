import { type ChildProcess, spawn } from 'node:child_process';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../platform/errors.ts';
import { dataHome } from '../platform/paths.ts';
import { buildId, programFile } from '../platform/program.ts';
import { callDaemon, daemonIsOff, readAddress } from './client.ts';
import { isDaemonAlive } from './lock.ts';
import { isCallersSetting, type Status } from './protocol.ts';

const WAIT_MS = 15_000;

const readPid = (): number | undefined => readAddress()?.pid;

export const daemonStatus = (): Promise<Status | undefined> => callDaemon<Status>({ kind: 'status' });

async function waitFor<Value>(check: () => Value | Promise<Value>, limitMs = WAIT_MS): Promise<Value> {
  for (const deadline = Date.now() + limitMs; ; await sleep(15)) {
    const value = await check();
    if (value || Date.now() > deadline) return value;
  }
}

/** Starts a daemon that outlives this process, and does not wait for it. A second one ends by itself. */
export function spawnDaemon(): ChildProcess {
  // It serves every project for days, so it keeps neither this caller's settings nor its folder in use.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !isCallersSetting(name)));
  if (env.CODELORE_HOME) env.CODELORE_HOME = dataHome();
  const options = { env, cwd: dirname(process.execPath), detached: true, stdio: 'ignore', windowsHide: true } as const;
  const child = spawn(process.execPath, [programFile(), 'daemon', 'run'], options).on('error', () => {});
  child.unref();
  return child;
}

function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has just ended.
  }
}

/** A daemon clears the last one's address as it takes the lock, so while the lock is held, the pid is the holder's. */
async function livePid(): Promise<number | undefined> {
  const pid = await waitFor(() => !isDaemonAlive() || readPid());
  return typeof pid === 'number' ? pid : undefined;
}

/** Gives the pid of the daemon that it stopped, if one ran. */
export async function stopDaemon(): Promise<number | undefined> {
  const pid = await livePid();
  if (pid === undefined) return undefined;
  const isGone = (): boolean => !isDaemonAlive() || (readPid() ?? pid) !== pid;
  const agreed = await callDaemon({ kind: 'stop' });
  if (!(await waitFor(isGone, agreed ? 5000 : 100))) kill(pid);
  if (!(await waitFor(isGone))) throw new UserError(`the daemon (pid ${pid}) does not stop`);
  return pid;
}

/** Leaves a daemon of this build running, in place of one that is hung or of another. */
export async function startDaemon(): Promise<Status> {
  if (daemonIsOff()) throw new UserError('CODELORE_NO_DAEMON is set: unset it to start the daemon');
  if (await livePid()) {
    const running = await daemonStatus();
    if (running?.build === buildId()) return running;
    await stopDaemon();
  }
  const child = spawnDaemon();
  // Where another start won the race, this child ends. Were it not waited for, it could follow a later stop.
  await waitFor(() => child.exitCode !== null || readPid() === child.pid);
  const started = await daemonStatus();
  if (!started) throw new UserError('the daemon did not start: "codelore daemon run" shows why');
  return started;
}
