import type { Command } from 'commander';
import { callDaemon, daemonIsOff } from '../../live/client.ts';
import { startDaemon } from '../../live/control.ts';
import { register } from '../../live/projects.ts';
import { findRoot } from '../../platform/paths.ts';
import { print } from '../terminal.ts';
import { runBare as index } from './index.ts';

export const summary = 'Index this repository, and have the daemon keep it fresh';
export const examples = ['init'];

export function define(command: Command): void {
  command.action(runBare);
}

export async function runBare(): Promise<void> {
  await index();
  const root = findRoot(process.cwd());
  await register(root);
  if (daemonIsOff()) return print('The daemon will follow it once started; CODELORE_NO_DAEMON is set.');
  const { pid } = await startDaemon();
  await callDaemon({ kind: 'register', root });
  print(`The daemon (pid ${pid}) now keeps it fresh.`);
}
