import { UserError } from '../../platform/errors.ts';
import type { Address } from './address.ts';
import { AwayError, GraphClient } from './client.ts';
import { readPushed } from './layout.ts';
import { FalkorReader } from './reader.ts';

const MOST_TRIES = 5;

/** A team's graph. It may serve one question or live for days, and its calls may overlap. */
export class TeamGraph {
  readonly client: GraphClient;
  private state: { version: string; readers: FalkorReader[] } | undefined;

  constructor(address: Address, graph: string) {
    this.client = new GraphClient(address, graph);
  }

  /**
   * Runs `work` on one state of the repositories. FalkorDB keeps no state still from one query to the next, so the work
   * is done again if a push to a repository that it may have read has landed meanwhile.
   */
  async snapshot<Result>(work: (readers: readonly FalkorReader[]) => Promise<Result>): Promise<Result> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const state = this.state ?? (await this.load(await this.version()));
      const [outcome] = await Promise.allSettled([work(state.readers)]);
      if (outcome.status === 'rejected' && outcome.reason instanceof AwayError) throw outcome.reason;
      const version = await this.version();
      if (version !== state.version) await this.load(version);
      else if (outcome.status === 'rejected') throw outcome.reason;
      else return outcome.value;
    }
    throw new UserError(`the graph "${this.client.graph}" keeps changing: ask again when the pushes are done`);
  }

  /** The repositories as they are now, for work that must not be done twice. */
  async current(): Promise<readonly FalkorReader[]> {
    const version = await this.version();
    return (version === this.state?.version ? this.state : await this.load(version)).readers;
  }

  close(): void {
    this.client.close();
  }

  private async version(): Promise<string> {
    return (await this.client.read<string | null>('MATCH (m:Codelore) RETURN m.version')) ?? '';
  }

  private async load(version: string): Promise<{ version: string; readers: FalkorReader[] }> {
    const earlier = new Map(this.state?.readers.map((reader) => [reader.pushed.version, reader]));
    this.state = undefined;
    const pushed = await readPushed(this.client);
    this.state = {
      version,
      readers: pushed.map((each) => earlier.get(each.version) ?? new FalkorReader(this.client, each)),
    };
    return this.state;
  }
}
