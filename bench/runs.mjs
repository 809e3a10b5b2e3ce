// What the benchmarks of indexing share. They work on copies, and never change the folder that they are given.
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const program = resolve(import.meta.dirname, '../dist/cli.js');
export const scratch = mkdtempSync(join(tmpdir(), 'codelore-bench-'));
export const env = { ...process.env, CODELORE_HOME: join(scratch, 'home'), CODELORE_NO_DAEMON: '1' };
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const options = (cwd) => ({ cwd, env, encoding: 'utf8', maxBuffer: 2 ** 31 });
export const git = (cwd, ...args) => execFileSync('git', args, { ...options(cwd), stdio: 'pipe' }).trim();

/** The text of a definition, by file extension. */
export const DEFINE = {
  '.py': (name) => `def ${name}(): pass`,
  '.ts': (name) => `export function ${name}() {}`,
  '.go': (name) => `func ${name}() {}`,
  '.java': (name) => `class ${name} {}`,
};

export function folderArgument(usage) {
  if (process.argv[2]) return resolve(process.argv[2]);
  console.error(`usage: node ${usage}`);
  process.exit(2);
}

export function cloneOf(folder, name) {
  git(scratch, 'clone', '--quiet', '--shared', folder, name);
  return join(scratch, name);
}

const REPORT_USAGE = `process.on('exit', () => console.error('usage', JSON.stringify(process.resourceUsage())));
  require(process.argv[1]);`;

/** Runs a command as a whole process. Anything on stderr is a failure. */
export function codelore(cwd, ...args) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ['-e', REPORT_USAGE, program, ...args], options(cwd));
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0 || !stderr.startsWith('usage')) throw new Error(`codelore ${args.join(' ')}: ${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.slice('usage'.length));
  const cost = {
    seconds: +seconds.toFixed(2),
    cpu: +((userCPUTime + systemCPUTime) / 1e6).toFixed(2),
    megabytes: maxRSS >> 10,
  };
  return { stdout, cost };
}

export function exportHash(cwd) {
  return createHash('sha1').update(codelore(cwd, 'export').stdout).digest('hex');
}

export function removeIndex(cwd) {
  rmSync(join(cwd, '.codelore'), { recursive: true, force: true });
}
