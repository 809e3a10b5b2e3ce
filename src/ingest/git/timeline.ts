import { commitId } from '../../graph/history.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { Ancestry } from './ancestry.ts';
import type { CommitRecord } from './commit.ts';
import { type Followed, followRenames, type Touches } from './renames.ts';
import type { Repository } from './repository.ts';
import type { Roster } from './roster.ts';

/** A commit that changes more files than this says nothing about who knows them, or about which belong together. */
const BULK_FILES = 50;

/** A commit with its files and people as they are known today. */
export interface Step extends Touches {
  id: string;
  commit: CommitRecord;
  /** The author, then any co-authors. */
  authors: GraphNode[];
  /** False for merges, reformatting, plain moves and bulk changes. */
  counts: boolean;
}

export interface Timeline extends Pick<Followed, 'renamed'> {
  repository: Repository;
  ancestry: Ancestry;
  /** In the order of `ancestry.commits`. */
  steps: Step[];
  /** The files that exist now, with their scope. */
  files: ReadonlySet<string>;
}

export function timelineOf(repository: Repository, roster: Roster): Timeline {
  const { ancestry, scope, ignoredCommits } = repository;
  const { commits } = ancestry;
  const { touches, renamed } = followRenames(commits, new Set(repository.files), scope);
  const steps = commits.map((commit, place): Step => {
    const { paths, edited } = touches[place] as Touches;
    const authors = [roster.signer(repository, commit.author)];
    for (const signature of commit.coauthors ?? []) {
      const person = roster.signer(repository, signature);
      if (!authors.includes(person)) authors.push(person);
    }
    const isSweeping = edited.length > BULK_FILES || commit.formatting || ignoredCommits.has(commit.hash);
    return {
      id: commitId(commit.hash, scope),
      commit,
      paths,
      edited,
      authors,
      counts: edited.length > 0 && !isSweeping,
    };
  });
  const files = new Set(repository.files.map((path) => scope + path));
  return { repository, ancestry, steps, files, renamed };
}
