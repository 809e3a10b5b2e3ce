import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { messageOf, UserError } from './errors.ts';

export interface Launch {
  /** The program, then its arguments. No shell sees them. */
  command: readonly string[];
  cwd: string;
  /** On top of our own environment. */
  env?: Readonly<Record<string, string>>;
}

export interface Ending {
  /** As a shell gives it: after a signal, 128 and the signal's number. */
  status: number;
  interrupted: boolean;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs a program on our terminal, and outlives it even when both are told to stop, so that there is time to clean up. */
export async function runInForeground({ command: [program = '', ...args], cwd, env }: Launch): Promise<Ending> {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: 'inherit' });
  let received: NodeJS.Signals | null = null;
  const forward = (signal: NodeJS.Signals): void => {
    received = signal;
    // A terminal has already sent its Ctrl-C to both.
    if (signal !== 'SIGINT' || !process.stdin.isTTY) child.kill(signal);
  };
  for (const signal of SIGNALS) process.on(signal, forward);
  try {
    return await new Promise((resolve, reject) => {
      child.on('error', (error: NodeJS.ErrnoException) => {
        const cause = error.code === 'ENOENT' ? 'it is not installed, or not on PATH' : messageOf(error);
        reject(new UserError(`cannot run ${program}: ${cause}`));
      });
      child.on('exit', (code, ended) => {
        const signal = received ?? ended;
        resolve({ status: signal ? 128 + constants.signals[signal] : (code ?? 1), interrupted: signal !== null });
      });
    });
  } finally {
    for (const signal of SIGNALS) process.off(signal, forward);
  }
}
