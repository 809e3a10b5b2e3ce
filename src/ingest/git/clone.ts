import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { readInside } from '../../platform/files.ts';
import { fields, GitError, git, NoGitError } from '../../platform/git.ts';
import type { Detail } from './log.ts';
import { parseRemote, type Remote } from './remote.ts';

const CODEOWNERS = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS', '.gitlab/CODEOWNERS'];
const IGNORED_REVS = '.git-blame-ignore-revs';
const SETTINGS = [...CODEOWNERS, IGNORED_REVS, '.mailmap'];
/** GitHub ignores a larger CODEOWNERS too. */
const MOST_SETTINGS_BYTES = 3 * 2 ** 20;

/** All that the history of a clone depends on. While this stays the same, there is nothing to read. */
export interface CloneState {
  /** Undefined before the first commit, and where there is no repository or no git. */
  head?: string;
  isBare: boolean;
  /** The oldest commits of a shallow clone. */
  boundary: string[];
  detail: Detail;
  tags: [tag: string, commit: string][];
  remote?: Remote;
  /** The work tree's own CODEOWNERS and the like, by path. */
  settings: Record<string, string>;
}

async function tryGit(root: string, args: readonly string[], input?: string): Promise<string> {
  try {
    return await git(root, args, { input });
  } catch (error) {
    if (error instanceof GitError || error instanceof NoGitError) return '';
    throw error;
  }
}

const lines = (text: string): string[] => text.split('\n').filter(Boolean);

function detailOf(config: ReadonlyMap<string, string>): Detail {
  const filters = [...config].filter(([key]) => key.endsWith('.partialclonefilter')).map(([, filter]) => filter);
  if (filters.some((filter) => filter.includes('tree:'))) return 'messages';
  return filters.includes('blob:none') ? 'moves' : 'renames';
}

export async function cloneState(root: string): Promise<CloneState> {
  const [layout, refs, remotes] = await Promise.all([
    tryGit(root, ['rev-parse', '--is-bare-repository', '--git-path', 'shallow', 'HEAD', '--show-prefix']),
    tryGit(root, ['for-each-ref', '--format=%(refname:strip=2) %(objectname) %(*objectname)', 'refs/tags']),
    tryGit(root, ['config', '-z', '--get-regexp', '^remote\\..*\\.(url|partialclonefilter)$']),
  ]);
  const [bare, shallow = '', head, prefix] = layout.split('\n');
  // A folder that merely lies inside some other repository has none of its history.
  if (!head || prefix) return { isBare: false, boundary: [], detail: 'renames', tags: [], settings: {} };
  const isBare = bare === 'true';
  const shallowFile = resolve(root, shallow);
  const config = new Map(fields(remotes).map((entry) => entry.split('\n', 2) as [string, string]));
  const settings: Record<string, string> = {};
  for (const path of isBare ? [] : SETTINGS) {
    const text = readInside(root, path, MOST_SETTINGS_BYTES);
    if (text !== undefined) settings[path] = text;
  }
  return {
    head,
    isBare,
    boundary: existsSync(shallowFile) ? lines(readFileSync(shallowFile, 'utf8')) : [],
    detail: detailOf(config),
    tags: lines(refs).map((line) => {
      const [tag = '', object = '', peeled] = line.split(' ');
      return [tag, peeled || object];
    }),
    // A fork's pull requests are numbered in the repository that it came from.
    remote: parseRemote(config.get('remote.upstream.url') ?? config.get('remote.origin.url') ?? ''),
    settings,
  };
}

export interface Tree {
  files: string[];
  ignoredCommits: Set<string>;
  codeowners?: { path: string; text: string };
}

export async function readTree(root: string, { head, isBare, settings }: CloneState): Promise<Tree> {
  const files = head ? fields(await tryGit(root, ['ls-tree', '-r', '-z', '--name-only', head])) : [];
  const texts = { ...settings };
  for (const path of isBare ? SETTINGS.filter((name) => files.includes(name)) : []) {
    texts[path] = await tryGit(root, ['cat-file', 'blob', `${head}:${path}`]);
  }
  const path = CODEOWNERS.find((name) => name in texts);
  return {
    files,
    ignoredCommits: new Set(texts[IGNORED_REVS]?.match(/^[0-9a-f]{40,64}/gm)),
    codeowners: path ? { path, text: texts[path] as string } : undefined,
  };
}

/** Asks git what `.mailmap` makes of each signature, which also covers the co-authors that its log leaves as they are. */
export async function readMailmap(root: string, signatures: readonly string[]): Promise<Map<string, string>> {
  if (signatures.length === 0) return new Map();
  const mapped = lines(await tryGit(root, ['check-mailmap', '--stdin'], `${signatures.join('\n')}\n`));
  return new Map(mapped.length === signatures.length ? mapped.map((to, at) => [signatures[at] as string, to]) : []);
}

/** All of a history is held in memory at once, at about 5 kB for each commit. */
export const MOST_COMMITS = 300_000;

export async function isTooLong(root: string, head: string): Promise<boolean> {
  // Counting commits means reading them, so it is spared where there are not even that many trees and blobs.
  const objects = Number(/^in-pack: (\d+)/m.exec(await tryGit(root, ['count-objects', '-v']))?.[1]);
  if (!(objects > 4 * MOST_COMMITS)) return false;
  return Number(await tryGit(root, ['rev-list', '--count', `--max-count=${MOST_COMMITS + 1}`, head])) > MOST_COMMITS;
}
