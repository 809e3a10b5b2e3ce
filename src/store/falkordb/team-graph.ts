import type { GraphEdge } from '../../graph/model.ts';
import { groupBy } from '../../platform/collections.ts';
import { UserError } from '../../platform/errors.ts';
import type { Address } from './address.ts';
import { AwayError, GraphClient } from './client.ts';
import { readDependents } from './dependencies.ts';
import { Kept } from './kept.ts';
import { type Listed, readPushed } from './layout.ts';
import { FalkorReader } from './reader.ts';

const MOST_TRIES = 8;

/** The repositories in one version of a graph. */
export class Repositories {
  readonly readers: readonly FalkorReader[];
  readonly byName: ReadonlyMap<string, FalkorReader>;
  private readonly kept = new Kept();

  constructor(
    private readonly client: GraphClient,
    readonly version: string,
    readonly listed: readonly Listed[],
    earlier: Repositories | undefined,
  ) {
    this.readers = listed.map((pushed) => {
      const reader = earlier?.byName.get(pushed.name);
      return reader?.pushed.version === pushed.version ? reader : new FalkorReader(client, pushed);
    });
    this.byName = new Map(this.readers.map((reader) => [reader.pushed.name, reader]));
  }

  hasUsers(library: string): boolean {
    return this.listed.some(({ libraries }) => libraries.includes(library));
  }

  /** The edges that enter a library from other repositories, by the id at which they end. */
  edgesInto(library: string): Promise<Map<string, [user: FalkorReader, edge: GraphEdge][]>> {
    return this.kept.value(library, async () => {
      const rows = [...(this.hasUsers(library) ? await readDependents(this.client, library) : [])].flatMap(
        ([name, edges]) => {
          const user = this.byName.get(name);
          return user ? edges.map((edge): [FalkorReader, GraphEdge] => [user, edge]) : [];
        },
      );
      return groupBy(rows, ([, { to }]) => to);
    });
  }
}

/** A team's graph. It may serve one question or live for days, and its calls may overlap. */
export class TeamGraph {
  readonly client: GraphClient;
  private latest: Repositories | undefined;

  constructor(address: Address, graph: string) {
    this.client = new GraphClient(address, graph);
  }

  /**
   * Runs `work` on one state of the repositories. FalkorDB keeps no state still from one query to the next, so the work
   * is done again if anything has been written meanwhile.
   */
  async snapshot<Result>(work: (repositories: Repositories) => Promise<Result>): Promise<Result> {
    let state = this.latest ?? (await this.current());
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const [outcome] = await Promise.allSettled([work(state)]);
      if (outcome.status === 'rejected' && outcome.reason instanceof AwayError) throw outcome.reason;
      const now = await this.current();
      if (now.version !== state.version) state = now;
      else if (outcome.status === 'rejected') throw outcome.reason;
      else return outcome.value;
    }
    throw new UserError(`the graph "${this.client.graph}" keeps changing: ask again when the pushes are done`);
  }

  /** The repositories as they are now, for work that must not be done twice. */
  async current(): Promise<Repositories> {
    const version = (await this.client.read<string | null>('MATCH (m:Codelore) RETURN m.version')) ?? '';
    if (version === this.latest?.version) return this.latest;
    const listed = await readPushed(this.client);
    this.latest = new Repositories(this.client, version, listed, this.latest);
    return this.latest;
  }

  close(): void {
    this.client.close();
  }
}
