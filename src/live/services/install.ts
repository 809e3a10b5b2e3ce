import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { writeAtomically } from '../../platform/atomic.ts';
import { UserError } from '../../platform/errors.ts';
import { dataHome } from '../../platform/paths.ts';
import { machineLaunch, onPath } from '../../setup/launch.ts';
import { stopDaemon } from '../control.ts';
import { launchd } from './launchd.ts';
import type { Service } from './service.ts';
import { systemd } from './systemd.ts';
import { windowsTask } from './windows.ts';

export function currentService(): Service {
  if (process.platform === 'darwin') return launchd();
  return process.platform === 'win32' ? windowsTask() : systemd();
}

/** Gives why the command failed, if it did. */
function attempt([program = '', ...args]: string[]): string | undefined {
  const { status, stderr, error } = spawnSync(program, args, { encoding: 'utf8', windowsHide: true });
  if (status === 0) return undefined;
  return `"${[program, ...args].join(' ')}" failed: ${error ? `${program} was not found` : stderr.trim().split('\n')[0]}`;
}

export function serviceDefinition(dryRun: boolean): string | Uint8Array {
  const { command, args } = machineLaunch(dryRun);
  // A service has no shell's settings, yet must find the same data and the same git.
  const folders = new Set([...onPath('git').slice(0, 1).map(dirname), '/usr/local/bin', '/usr/bin', '/bin']);
  const env = { CODELORE_HOME: dataHome(), PATH: [...folders].join(':') };
  return currentService().definition([command, ...args, 'daemon', 'run'], env);
}

/** Gives the service's file. */
export async function installService(): Promise<string> {
  const { file, enable, disable } = currentService();
  if (existsSync(file)) disable.forEach(attempt);
  writeAtomically(file, serviceDefinition(false));
  // The service's own daemon takes over.
  await stopDaemon();
  for (const command of enable) {
    const problem = attempt(command);
    if (problem) throw new UserError(`${file} is written, but ${problem}. "codelore daemon start" needs no service.`);
  }
  return file;
}

/** Gives the file that it removed, if there was one. */
export function uninstallService(): string | undefined {
  const { file, disable } = currentService();
  if (!existsSync(file)) return undefined;
  // These fail for a service that was never enabled, which is as good.
  disable.forEach(attempt);
  rmSync(file);
  return file;
}
