import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export const program = resolve(import.meta.dirname, '../../dist/cli.js');

/** A real folder, by default a git repository, that holds `files` and is removed after the test file. */
export function tinyProject(files = {}, { git: withGit = true } = {}) {
  const root = mkdtempSync(join(tmpdir(), 'project-'));
  const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim();

  /** Writes each file; `null` removes it. */
  function write(changes) {
    for (const [path, content] of Object.entries(changes)) {
      const file = join(root, path);
      if (content === null) rmSync(file, { recursive: true, force: true });
      else {
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, content);
      }
    }
  }

  function commit(message, { author = 'Ada <ada@example.com>', date = '2026-01-01T12:00:00Z' } = {}) {
    git('add', '--all');
    execFileSync('git', ['commit', '--quiet', '--allow-empty', '--author', author, '--date', date, '-m', message], {
      cwd: root,
      env: {
        ...process.env,
        GIT_COMMITTER_NAME: 'Ada',
        GIT_COMMITTER_EMAIL: 'ada@example.com',
        GIT_COMMITTER_DATE: date,
      },
    });
    return git('rev-parse', 'HEAD');
  }

  /** Runs the built program here. */
  const run = (args, options = {}) =>
    spawnSync(process.execPath, [program, ...args], { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 28, ...options });

  function json(...args) {
    const { status, stdout, stderr } = run([...args, '--json']);
    if (status !== 0) throw new Error(`codelore ${args.join(' ')} exited with ${status}: ${stderr}`);
    return JSON.parse(stdout);
  }

  if (withGit) git('init', '--quiet', '--initial-branch=main');
  write(files);
  return { root, write, git, commit, run, json };
}
