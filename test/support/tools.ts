// Programs beyond npm's that some tests drive. `.ci/run` installs them.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

const tools = resolve(import.meta.dirname, '../../.test-tools');

export const python = `${tools}/python/bin/python`;
export const jestModules = `${tools}/jest/node_modules`;

/** For `describe.skipIf`. In CI nothing is skipped, so a missing tool fails its tests. */
export function lacks(tool) {
  const isHere = tool.includes('/') ? existsSync(tool) : !spawnSync(tool, ['version']).error;
  if (isHere || process.env.CI) return false;
  console.warn(`Skipping the tests that need ${tool}; see .ci/run.`);
  return true;
}
