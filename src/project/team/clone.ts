// A clone, as it relates to a team's graph.
import { basename, posix } from 'node:path';
import { commitsOfLines } from '../../ingest/git/lines.ts';
import { parseRemote } from '../../ingest/git/remote.ts';
import { statOf } from '../../platform/files.ts';
import { tryGitSync } from '../../platform/git.ts';
import { findRoot, gitFolders } from '../../platform/paths.ts';
import type { Context } from '../../questions/question.ts';
import { type Identity, isSame } from '../../store/falkordb/layout.ts';
import type { FalkorReader } from '../../store/falkordb/reader.ts';

export class Clone {
  private known: Identity | undefined;

  constructor(readonly root: string) {}

  /** What it is called in a graph, and what tells it from another of that name. */
  get identity(): Identity {
    this.known ??= this.identify();
    return this.known;
  }

  /** Its repository, which may have been pushed under another name. */
  among(readers: readonly FalkorReader[]): FalkorReader | undefined {
    const { identity } = this;
    return (
      readers.find(({ pushed }) => pushed.name === identity.name && isSame(pushed, identity) !== false) ??
      readers.find(({ pushed }) => isSame(pushed, identity))
    );
  }

  /** What only a clone can tell. Its lines and changes fit the graph only if its files are those that were pushed. */
  contextFor({ pushed }: FalkorReader, readsChanges: boolean): Partial<Context> {
    const { root } = this;
    const isAsPushed = (): boolean => {
      const state = this.output('status', '--porcelain=v2', '--branch', '--no-ahead-behind') ?? '';
      return state.startsWith(`# branch.oid ${pushed.commit}`) && !/^[^#]/m.test(state);
    };
    if (readsChanges && !isAsPushed()) return {};
    return { root, commitsOfLines: async (...lines) => (isAsPushed() ? commitsOfLines(root, ...lines) : undefined) };
  }

  /** It takes a walk of the whole history, which a shallow clone lacks. */
  firstCommit(): string | undefined {
    const isWhole = this.output('rev-parse', '--is-shallow-repository') === 'false';
    return isWhole ? this.output('rev-list', '--first-parent', '--max-parents=0', 'HEAD') : undefined;
  }

  userName(): string | undefined {
    return this.output('config', 'user.name');
  }

  private identify(): Identity {
    const address = this.output('config', 'remote.upstream.url') ?? this.output('config', 'remote.origin.url');
    const remote = parseRemote(address ?? '');
    if (remote) return { name: posix.basename(remote.name), origin: remote.url.toLowerCase() };
    return { name: basename(this.root), firstCommit: this.firstCommit() };
  }

  private output(...args: string[]): string | undefined {
    return tryGitSync(this.root, args)?.trim();
  }
}

const clones = new Map<string, Clone>();

/** Undefined outside a repository. */
export function cloneAround(folder: string): Clone | undefined {
  const root = statOf(folder) && findRoot(folder);
  if (!root || !gitFolders(root)) return undefined;
  if (!clones.has(root)) clones.set(root, new Clone(root));
  return clones.get(root);
}
