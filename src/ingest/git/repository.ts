// All that is known of a repository's past, as plain data. The graph of history is a function of this alone, which is
// why an updated graph equals a fresh one.
import type { Ancestry } from './ancestry.ts';

/** An account at the repository's host. */
export interface Account {
  login: string;
  name?: string;
  bot?: boolean;
}

/** A comment or a review. A deleted account leaves no author. */
export interface Remark {
  key: string;
  author?: Account;
  time: number;
  body: string;
  url: string;
  /** For a review: `approved`, `changes_requested`, `commented` or `dismissed`. */
  verdict?: string;
  /** For a comment on a line of the change. */
  path?: string;
}

/** A pull request or an issue. */
export interface Thread {
  kind: 'PullRequest' | 'Issue';
  number: number;
  title: string;
  body: string;
  url: string;
  state: 'open' | 'closed' | 'merged';
  time: number;
  updated: number;
  author?: Account;
  assignees: Account[];
  remarks: Remark[];
  merge?: { time: number; by?: Account; commit?: string };
  /** For an open pull request, whose commits are not in the history yet. */
  files?: string[];
  /** For an issue: the pull requests that closed it. */
  closedBy?: number[];
}

export interface HostedRelease {
  tag: string;
  title: string;
  body: string;
  url: string;
  time: number;
}

/** What the host knows and git does not. */
export interface Hosted {
  /** True while the latest fetch has not run to its end. */
  isPartial: boolean;
  threads: Thread[];
  releases: HostedRelease[];
  /** By the lower-case email of a commit's author. Null where it is nobody's. */
  accounts: ReadonlyMap<string, Account | null>;
}

export interface Repository {
  /** `owner/name`, or empty for a clone of nothing. */
  name: string;
  scope: string;
  url?: string;
  ancestry: Ancestry;
  /** The commit of each tag. */
  tags: ReadonlyMap<string, string>;
  /** The files at the head. */
  files: readonly string[];
  /** The signatures that `.mailmap` replaces. */
  mailmap: ReadonlyMap<string, string>;
  /** The commits that `.git-blame-ignore-revs` lists. */
  ignoredCommits: ReadonlySet<string>;
  codeowners?: { path: string; text: string };
  gaps: string[];
  hosted?: Hosted;
}
