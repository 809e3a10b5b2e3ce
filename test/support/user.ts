import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { program } from './project.ts';

/** A user with an empty home folder, whose programs inherit nothing of this process's environment but its PATH. */
export function scratchUser(files = {}, more = {}) {
  const home = mkdtempSync(join(tmpdir(), 'user-'));
  const data = `${home}-data`;
  const env = { HOME: home, USERPROFILE: home, CODELORE_HOME: data, PATH: process.env.PATH, TMPDIR: tmpdir(), ...more };
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), content);
  }
  const run = (args, options = {}) =>
    spawnSync(process.execPath, [options.program ?? program, ...args], {
      cwd: home,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      ...options,
      env: { ...env, ...options.env },
    });
  return { home, data, env, run, read: (path) => readFileSync(join(home, path), 'utf8') };
}

/** Every file's text and every folder, by path. */
export function contentsOf(folder) {
  return Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
      const path = join(entry.parentPath, entry.name);
      return [relative(folder, path), entry.isFile() ? readFileSync(path, 'utf8') : null];
    }),
  );
}
