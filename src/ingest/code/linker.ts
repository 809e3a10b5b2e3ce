import { Resolver } from '../../resolve/resolver.ts';
import type { Resolution, Workspace } from '../../resolve/workspace.ts';
import type { FactsCache } from './facts-cache.ts';

export interface Linked extends Resolution {
  path: string;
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
      yield { path, ...this.resolver.resolveFile(path) };
    }
  }
}
