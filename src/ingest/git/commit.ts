import type { PullClaim, RevertClaim } from './messages.ts';

/** What one commit says and does. It never changes, so it is read once. People are `Name <email>`. */
export interface CommitRecord {
  hash: string;
  parents: string[];
  author: string;
  time: number;
  /** A hash of the subject, by which a revert that quotes it finds it. */
  subjectKey: number;
  /** Git's status letter, then the path. A rename is `R`, or `=` if the text stayed the same, then `old NUL new`. */
  changes: string[];
  coauthors?: string[];
  reviewers?: string[];
  pull?: PullClaim;
  revert?: RevertClaim;
  closes?: number[];
  formatting?: true;
}
