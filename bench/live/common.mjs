// What the daemon's benchmarks share. Each works on a clone of the folder that it is given, as a user with an empty home.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { git, SOURCE } from '../locate/fixes.mjs';

export const program = resolve(import.meta.dirname, '../../dist/cli.js');
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const round = (value) => Math.round(100 * value) / 100;

/** `defaults` names the options, all of which take a value. */
export function commandLine(defaults = {}) {
  const options = Object.entries(defaults).map(([name, value]) => [name, { type: 'string', default: String(value) }]);
  const { values, positionals } = parseArgs({ allowPositionals: true, options: Object.fromEntries(options) });
  return { ...values, folders: (positionals.length > 0 ? positionals : ['.']).map((folder) => resolve(folder)) };
}

/** Runs `work` as a scratch user, then stops that user's daemon and removes all their files. */
export async function asScratchUser(work, more = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'codelore-bench-')));
  const env = { HOME: home, CODELORE_HOME: join(home, '.data'), PATH: process.env.PATH, ...more };
  const codelore = (cwd, args, input) =>
    execFileSync(process.execPath, [program, ...args], { cwd, env, input, encoding: 'utf8', maxBuffer: 2 ** 30 });

  /** Objects are borrowed and no ref is copied, so that nothing after `commit` can be seen. */
  function clone(folder, commit = 'HEAD', name = 'tree') {
    const tree = join(home, name);
    mkdirSync(tree);
    git(tree, 'init', '--quiet');
    const objects = git(folder, 'rev-parse', '--path-format=absolute', '--git-path', 'objects');
    writeFileSync(join(tree, '.git/objects/info/alternates'), objects);
    checkOut(tree, git(folder, 'rev-parse', commit).trim());
    return tree;
  }

  /** Straight from the socket, since starting a process would take longer than what is measured. */
  async function status() {
    const socket = connect(JSON.parse(readFileSync(join(env.CODELORE_HOME, 'daemon/address.json'))).socket);
    socket.write(`${JSON.stringify({ kind: 'status', sentAt: Date.now() })}\n`);
    let text = '';
    for await (const chunk of socket) {
      text += chunk;
      if (text.endsWith('\n')) return JSON.parse(text).result;
    }
  }

  async function settled() {
    for (let quiet = 0; quiet < 3; await sleep(100)) {
      const { projects } = await status();
      const failed = projects.find(({ problem }) => problem);
      if (failed) throw new Error(failed.problem);
      quiet = projects.every(({ state }) => state === 'fresh') ? quiet + 1 : 0;
    }
  }

  try {
    return await work({ home, env, codelore, clone, status, settled });
  } finally {
    codelore(home, ['daemon', 'stop']);
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** A partial clone may lack its largest files, which are then left out. */
export function checkOut(tree, commit) {
  const absent = [...git(tree, 'ls-tree', '-r', '-l', commit).matchAll(/ BAD\t(.*)/g)].map((match) => `!/${match[1]}`);
  if (absent.length > 0) git(tree, 'sparse-checkout', 'set', '--no-cone', '/*', ...absent);
  git(tree, 'checkout', '--quiet', '--force', '--detach', commit);
}

/** Up to `count` source files, spread evenly over the tree. */
export function sourceFiles(tree, count = Infinity) {
  const all = git(tree, 'ls-files')
    .split('\n')
    .filter((path) => SOURCE.test(path) && !path.endsWith('.d.ts'));
  const length = Math.min(count, all.length);
  return Array.from({ length }, (_, at) => all[Math.floor(((at + 0.5) * all.length) / length)]);
}

/** A new top-level declaration, for the end of the file at `path`. */
export function declaration(path, name) {
  const forms = {
    py: `def ${name}():\n    pass`,
    go: `func ${name}() {}`,
    java: `class ${name} {}`,
    rs: `fn ${name}() {}`,
  };
  return `\n${forms[path.split('.').pop()] ?? `export function ${name}() {}`}\n`;
}

export async function milliseconds(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
