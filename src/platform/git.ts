// The only way that Codelore runs git. A repository may be a stranger's, so nothing that its config names is run, and
// nothing is fetched unless the caller asks for it.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { UserError } from './errors.ts';

export class NoGitError extends UserError {
  constructor() {
    super('git was not found: install it, or add it to PATH');
  }
}

/** Git ran, and failed. */
export class GitError extends UserError {
  readonly status: number | null;

  constructor(command: string, status: number | null, stderr: string) {
    const lines = stderr.trim().split('\n');
    const cause = lines.find((line) => /^(fatal|error): /.test(line)) ?? lines[0];
    super(`git ${command} failed: ${cause?.replace(/^(fatal|error): /, '') || `exit status ${status}`}`);
    this.status = status;
  }
}

export interface GitOptions {
  input?: string;
  /** Lets this one command fetch over HTTP, with these settings. For Codelore's own clones only. */
  network?: readonly [key: string, value: string][];
}

const SAFE_CONFIG: Readonly<Record<string, string>> = {
  'core.fsmonitor': '',
  'core.hooksPath': '/dev/null',
  'core.quotePath': 'false',
  'color.ui': 'false',
  'diff.submodule': 'short',
  'gc.auto': '0',
  'gpg.program': '',
  'gpg.ssh.program': '',
  'gpg.x509.program': '',
  'i18n.logOutputEncoding': 'UTF-8',
  'log.showSignature': 'false',
  'maintenance.auto': 'false',
  'submodule.recurse': 'false',
};

const NO_DRIVERS = ['--no-ext-diff', '--no-textconv'];
// Looking into a submodule's work tree would run git there, with the submodule's own filters.
const NO_SUBMODULES = '--ignore-submodules=dirty';
const SAFE_FLAGS: Readonly<Record<string, readonly string[]>> = {
  blame: ['--no-textconv'],
  diff: [...NO_DRIVERS, NO_SUBMODULES],
  'diff-files': [NO_SUBMODULES],
  'diff-index': [NO_SUBMODULES],
  log: NO_DRIVERS,
  show: NO_DRIVERS,
  status: [NO_SUBMODULES],
};

/** These never pass a file through a filter, so they are spared a look at the config. */
const UNFILTERED =
  /^(cat-file|check-ignore|check-mailmap|config|diff-tree|for-each-ref|log|ls-tree|merge-base|rev-.*)$/;
const FILTERING_FLAG = /^(-m|--modified|--filters)$/;

/** A git hook that calls Codelore passes these on, and they would point git at another repository. */
const INHERITED = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|EXTERNAL_DIFF|\w+_PATHSPECS)$/;

/** Overrides that switch off each filter which the repository itself defines. The user's own, such as LFS, stay. */
function filterOverrides(root: string): [string, string][] {
  const listing = fields(tryGitSync(root, ['config', '-z', '--show-scope', '--name-only', '--list']) ?? '');
  return listing
    .filter((key, at) => at % 2 === 1 && key.startsWith('filter.') && !/^(global|system)$/.test(listing[at - 1] ?? ''))
    .map((key) => [key, '']);
}

function environment(root: string, overrides: readonly [string, string][], mayFetch: boolean): NodeJS.ProcessEnv {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name)));
  let count = Number(env.GIT_CONFIG_COUNT) || 0;
  for (const [key, value] of overrides) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  // This outranks `core.worktree`, which may name any folder.
  if (existsSync(join(root, '.git'))) env.GIT_WORK_TREE = root;
  return Object.assign(env, {
    GIT_CONFIG_COUNT: String(count),
    GIT_ALLOW_PROTOCOL: mayFetch ? 'http:https' : 'none',
    GIT_NO_LAZY_FETCH: '1',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    LC_ALL: 'C',
  });
}

interface Invocation {
  argv: string[];
  options: { cwd: string; env: NodeJS.ProcessEnv; windowsHide: true };
}

function invocation(
  folder: string,
  [command = '', ...rest]: readonly string[],
  network?: GitOptions['network'],
): Invocation {
  const root = resolve(folder);
  const unfiltered = (UNFILTERED.test(command) || command === 'ls-files') && !rest.some((a) => FILTERING_FLAG.test(a));
  const config = Object.entries(SAFE_CONFIG).flatMap(([key, value]) => ['-c', `${key}=${value}`]);
  // `check-ignore` takes plain paths, and refuses the flag.
  const literal = command === 'check-ignore' ? [] : ['--literal-pathspecs'];
  return {
    argv: ['-C', root, '--no-pager', ...literal, ...config, command, ...(SAFE_FLAGS[command] ?? []), ...rest],
    options: {
      // Windows looks for a program in the current folder first, so that must not be the repository.
      cwd: dirname(process.execPath),
      env: environment(root, network ?? (unfiltered ? [] : filterOverrides(root)), network !== undefined),
      windowsHide: true,
    },
  };
}

function startFailure(error: Error): Error {
  return (error as NodeJS.ErrnoException).code === 'ENOENT' ? new NoGitError() : error;
}

/** The fields of output that was asked for with `-z`. */
export function fields(output: string): string[] {
  const parts = output.split('\0');
  if (parts.at(-1) === '') parts.pop();
  return parts;
}

/** `args` starts with the command. Paths are literal; put `--` before them, and `--end-of-options` before a revision. */
export function gitSync(root: string, args: readonly string[], { input }: GitOptions = {}): string {
  const { argv, options } = invocation(root, args);
  const result = spawnSync('git', argv, { ...options, input, encoding: 'utf8', maxBuffer: 2 ** 29 });
  if (result.error && result.status === null) throw startFailure(result.error);
  if (result.status !== 0) throw new GitError(args[0] ?? '', result.status, result.stderr);
  return result.stdout;
}

/** Undefined where git fails or is not installed. */
export function tryGitSync(root: string, args: readonly string[], options?: GitOptions): string | undefined {
  try {
    return gitSync(root, args, options);
  } catch (error) {
    if (error instanceof GitError || error instanceof NoGitError) return undefined;
    throw error;
  }
}

/** Output as it comes. Leaving the loop early ends git. A failure is thrown after all that git did print. */
export async function* gitChunks(
  root: string,
  args: readonly string[],
  { input, network }: GitOptions = {},
): AsyncGenerator<string> {
  const { argv, options } = invocation(root, args, network);
  const child = spawn('git', argv, options);
  const ended = new Promise<Error | number | null>((done) => child.on('error', done).on('close', done));
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-4000);
  });
  // Git may exit without reading its input; its status then tells why.
  child.stdin.on('error', () => {}).end(input);
  try {
    yield* child.stdout.setEncoding('utf8');
    const outcome = await ended;
    if (outcome instanceof Error) throw startFailure(outcome);
    if (outcome !== 0) throw new GitError(args[0] ?? '', outcome, stderr);
  } finally {
    if (child.pid !== undefined) child.kill();
  }
}

export async function git(root: string, args: readonly string[], options?: GitOptions): Promise<string> {
  let output = '';
  for await (const chunk of gitChunks(root, args, options)) output += chunk;
  return output;
}

/** The NUL-separated fields of a long output, a batch at a time. */
export async function* gitFields(
  root: string,
  args: readonly string[],
  options?: GitOptions,
): AsyncGenerator<string[]> {
  let rest = '';
  for await (const chunk of gitChunks(root, args, options)) {
    const parts = chunk.split('\0');
    parts[0] = rest + parts[0];
    rest = parts.pop() ?? '';
    if (parts.length > 0) yield parts;
  }
  if (rest !== '') yield [rest];
}
