import type { GraphEdge } from '../../graph/model.ts';
import { Resolver } from '../../resolve/resolver.ts';
import type { CallCounts, Workspace } from '../../resolve/workspace.ts';
import type { FactsCache } from './facts-cache.ts';

export interface Linked {
  path: string;
  edges: GraphEdge[];
  calls: CallCounts;
  reads: Int32Array;
}

/** Resolves files within a bound on memory. */
export class Linker {
  private resolver: Resolver | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly cache: FactsCache,
  ) {}

  *link(paths: readonly string[]): Generator<Linked> {
    for (const path of paths) {
      // A resolver holds on to all the facts that it has seen.
      if (this.cache.isFull) {
        this.cache.clear();
        this.resolver = undefined;
      }
      this.resolver ??= new Resolver(this.workspace);
      const { edges, calls, reads } = this.resolver.resolveFile(path);
      yield { path, edges, calls, reads };
    }
  }
}
