// Which files belong to a project: those that git tracks or would track.
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { readSmallFile } from '../../platform/files.ts';
import { fields, GitError, gitSync } from '../../platform/git.ts';
import { INSTALLED_FOLDERS, UNTRACKED } from '../../platform/installed.ts';
import type { GitFolders } from '../../platform/paths.ts';

/** The rules of one repository or plain folder. Paths are from its top. */
export interface Visibility {
  /** Called for each folder that has a `.gitignore`, before anything in it is asked about. */
  readRules?(folder: string): void;
  showsFile(path: string): boolean;
  /** Those that are not ignored, and so may hold a visible file now or later. */
  openFolders(paths: readonly string[]): string[];
}

function isInstalled(folder: string): boolean {
  return INSTALLED_FOLDERS.includes(folder.slice(folder.lastIndexOf('/') + 1));
}

/** Where the file system ignores case and the form of accents, git may spell a name otherwise than the disk. */
const spelling: (path: string) => string =
  process.platform === 'linux' ? (path) => path : (path) => path.normalize().toLowerCase();

export function gitVisibility(top: string): Visibility {
  const listed = fields(gitSync(top, ['ls-files', '-z', '--cached', ...UNTRACKED]));
  const files = new Set(listed.map(spelling));
  const folders = new Set<string>();
  for (const path of files) {
    for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
      if (folders.size === folders.add(path.slice(0, end)).size) break;
    }
  }
  // A submodule is listed like a file.
  const isListed = (path: string): boolean => folders.has(spelling(path)) || files.has(spelling(path));
  return {
    showsFile: (path) => files.has(spelling(path)),
    openFolders(paths) {
      const unlisted = paths.filter((path) => !isListed(path) && !isInstalled(path));
      const ignored = new Set(ignoredByGit(top, unlisted));
      return [...paths.filter(isListed), ...unlisted.filter((path) => !ignored.has(path))];
    },
  };
}

function ignoredByGit(top: string, paths: readonly string[]): string[] {
  if (paths.length === 0) return [];
  try {
    // The prefix keeps a leading colon from being read as a pathspec's magic.
    const input = paths.map((path) => `./${path}\0`).join('');
    return fields(gitSync(top, ['check-ignore', '-z', '--no-index', '--stdin'], { input })).map((path) =>
      path.slice(2),
    );
  } catch (error) {
    // It exits 1 when nothing is ignored.
    if (error instanceof GitError && error.status === 1) return [];
    throw error;
  }
}

/** Follows the `.gitignore` files by itself, for a folder that git cannot list. */
export async function plainVisibility(top: string, git: GitFolders | undefined): Promise<Visibility> {
  const { default: ignore } = await import('ignore');
  const rulesIn = (...files: string[]): ReturnType<typeof ignore> =>
    ignore({ ignorecase: false, allowRelativePaths: true }).add(
      files.map((file) => readSmallFile(file) ?? '').join('\n'),
    );
  const general = rulesIn(...(git ? excludeFiles(git) : []));
  const byFolder = new Map<string, ReturnType<typeof ignore>>();

  function isIgnored(path: string): boolean {
    // The nearest rule that speaks of the path decides.
    for (let end = path.length - 1; end >= 0; ) {
      end = end === 0 ? -1 : path.lastIndexOf('/', end - 1);
      const verdict = byFolder.get(path.slice(0, Math.max(end, 0)))?.test(path.slice(end + 1));
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return general.ignores(path);
  }

  return {
    readRules: (folder) => void byFolder.set(folder, rulesIn(join(top, folder, '.gitignore'))),
    showsFile: (path) => !isIgnored(path),
    openFolders: (paths) => paths.filter((path) => !isInstalled(path) && !isIgnored(`${path}/`)),
  };
}

function userGitFolder(): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git');
}

function configFiles({ common }: GitFolders): string[] {
  const { GIT_CONFIG_GLOBAL } = process.env;
  const user = GIT_CONFIG_GLOBAL
    ? [GIT_CONFIG_GLOBAL]
    : [join(userGitFolder(), 'config'), join(homedir(), '.gitconfig')];
  return [...user, join(common, 'config')];
}

function excludeFiles(git: GitFolders): string[] {
  const named = configFiles(git).flatMap(
    (file) => readSmallFile(file)?.match(/^\s*excludesfile\s*=\s*"?([^"\r\n]+)/im)?.[1] ?? [],
  );
  const user =
    named
      .at(-1)
      ?.trim()
      .replace(/^~(?=\/)/, homedir()) ?? join(userGitFolder(), 'ignore');
  return [resolve(git.common, '..', user), join(git.common, 'info', 'exclude')];
}

/** The files outside the work tree on which git's list depends. */
export function gitRuleFiles(git: GitFolders): string[] {
  return [join(git.own, 'index'), ...configFiles(git), ...excludeFiles(git)];
}
