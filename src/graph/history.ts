// The ids and measures that history's writers and readers share.
// Where one graph holds several repositories, a `scope` such as `web/` leads each one's paths and ids. Alone it is empty.

export const commitId = (hash: string, scope = ''): string => `commit:${scope}${hash}`;
export const pullId = (number: number, scope = ''): string => `pr:${scope}${number}`;
export const issueId = (number: number, scope = ''): string => `issue:${scope}${number}`;
export const releaseId = (tag: string, scope = ''): string => `release:${scope}${tag}`;
export const commentId = (key: string): string => `comment:${key}`;
export const personId = (key: string): string => `person:${key}`;
export const repoId = (name: string): string => `repo:${name}`;
export const docId = (path: string): string => `doc:${path}`;

/** The fact of who leads a folder now, or of who led it in an earlier tenure, counted from 1. */
export const ownerFactId = (folder: string, tenure?: number): string => `owner:${folder}/${tenure ?? ''}`;

/** The fact of how few people a folder depends on. */
export const riskFactId = (folder: string): string => `bus-factor:${folder}/`;

/** Where `OWNED_BY` ends for a team, or for someone who has left no trace. It is not a node. */
export const handleId = (handle: string): string => `handle:${handle}`;

/** Where `REVERTS` ends when a revert does not say what it undid. It is not a node. */
export const UNNAMED_COMMIT = 'commit:?';

/** A commit's `name` is this much of its hash, so that any usual abbreviation finds it. */
export const COMMIT_NAME_LENGTH = 7;

export const isCommitId = (id: string): boolean => id.startsWith('commit:');
export const isPullId = (id: string): boolean => id.startsWith('pr:');

export function hashOf(commit: string): string {
  return commit.slice(Math.max(commit.lastIndexOf('/'), commit.indexOf(':')) + 1);
}

/** The key of the store's meta value that holds a `HistorySummary` as JSON. */
export const HISTORY_SUMMARY = 'history.summary';

export interface HistorySummary {
  /** The time of the latest work. Ages count from here, so that an answer does not change while a repository sleeps. */
  latest: number;
  /** `url` is the web page of a repository that is hosted somewhere. */
  repositories: { name: string; scope: string; url?: string }[];
  /** Every file at the last commit, code or not. */
  files: string[];
  /** Paths that have history and no longer exist. */
  deleted: string[];
  /** Former paths, each with its file's present one. */
  renamed: [string, string][];
  /** The ids of all bots, and of all commits and pull requests that revert something. */
  bots: string[];
  reverts: string[];
  /** Differs between two states of the graph of history. */
  digest?: number;
  /** What could not be read, each as a sentence. */
  gaps: string[];
}

export const DAY = 86_400;

/** What one commit adds to its author's knowledge of each of its files. A wide commit says less about each. */
export function shareOfCommit(files: number): number {
  return 1 / Math.sqrt(Math.max(files, 1));
}

/** From 1 for work done just now towards 0. It halves in three months, and has a long tail: knowledge fades slowly. */
export function recency(ageInSeconds: number): number {
  return 1 / (1 + Math.max(ageInSeconds, 0) / (90 * DAY));
}

/** Somebody who has done nothing for this long has gone quiet. */
export const QUIET_AFTER = 365 * DAY;

/** The folders around a path, from the root, which is empty, inwards. */
export function foldersAround(path: string): string[] {
  const folders = [''];
  for (let end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) folders.push(path.slice(0, end));
  return folders;
}

/** A hash, a pull request or an issue, which only history knows. */
export const isEventName = (text: string): boolean => /^(?:[0-9a-f]{7,64}|\S*#\d+|(?:commit|pr|issue):\S+)$/.test(text);
