import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { program } from './project.ts';
import { scratchUser } from './user.ts';

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 40 });

/** A scratch user whose daemon, however it came to run, is stopped when the test ends. */
export function userWithDaemon(files = {}, env = {}) {
  const user = scratchUser(files, { CODELORE_HOOK_DEADLINE_MS: '60000', ...env });
  onTestFinished(() => void user.run(['daemon', 'stop']));
  const status = () => JSON.parse(user.run(['daemon', 'status', '--json']).stdout);
  const projectAt = (root) => status().projects.find((project) => project.root === root);
  return {
    ...user,
    status,
    projectAt,
    address: () => JSON.parse(readFileSync(join(user.env.CODELORE_HOME, 'daemon/address.json'), 'utf8')),
    spawn: (args, options) => spawn(process.execPath, [program, ...args], { env: user.env, ...options }),
    /** Waits until the daemon has gone past `generation` by itself, and has nothing left to do. */
    settled: (root, generation = 0) =>
      eventually(() => {
        const project = projectAt(root);
        if (project?.state !== 'fresh' || project.generation <= generation) throw new Error(JSON.stringify(project));
        return project;
      }),
  };
}
