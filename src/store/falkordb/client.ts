// Queries of one graph. Only `GRAPH.*` commands are sent, since FalkorDB Cloud allows few others.
import { ReplyError } from 'ioredis';
import { messageOf, UserError } from '../../platform/errors.ts';
import type { Address } from './address.ts';
import { Connection } from './connection.ts';
import { decode, type Parameters, type Typed, withParameters } from './values.ts';

/** The server or its graph cannot be used, whatever is asked. */
export class ServerError extends UserError {}

/** The server cannot be reached just now. */
export class AwayError extends ServerError {}

export class NoGraphError extends ServerError {}

/** The server refused the query itself. */
export class QueryError extends UserError {}

export interface Table {
  columns: string[];
  rows: Typed[][];
}

const READ_MS = 60_000;
const WRITE_MS = 600_000;
/** Redis takes 512 MB in one argument. */
const LONGEST_QUERY = 400_000_000;

const MOST_CONNECTIONS = 8;
/** Another connection is opened when this many quick queries wait on each. One that may be slow counts for as many. */
const BUSY = 8;

export class GraphClient {
  private readonly lanes: { connection: Connection; load: number }[] = [];
  /** The lowest time limit that the server has refused, because its own highest is lower. */
  private refusedMs = Number.POSITIVE_INFINITY;

  constructor(
    private readonly address: Address,
    readonly graph: string,
  ) {}

  get place(): string {
    return `${this.address.host}:${this.address.port}`;
  }

  /** The first value of the first row. Queries collect their rows into one, which a server's row limit cannot cut. */
  async read<Result>(cypher: string, parameters: Parameters = {}): Promise<Result> {
    return firstOf(await this.query('GRAPH.RO_QUERY', withParameters(cypher, parameters), READ_MS, 1));
  }

  async write<Result>(cypher: string, parameters: Parameters = {}): Promise<Result> {
    const query = withParameters(cypher, parameters);
    if (query.length > LONGEST_QUERY) throw new UserError('this is more than the 400 MB that one push may send');
    return firstOf(await this.query('GRAPH.QUERY', query, WRITE_MS, BUSY));
  }

  /** Runs a query that the server itself keeps from writing, and stops after `limitMs`. */
  table(cypher: string, parameters: Parameters, limitMs: number): Promise<Table> {
    return this.query('GRAPH.RO_QUERY', withParameters(cypher, parameters), limitMs, BUSY);
  }

  /** Undefined where the server does not tell. */
  async megabytes(): Promise<number | undefined> {
    const reply = await this.send('GRAPH.MEMORY', ['USAGE', this.graph], READ_MS, BUSY).catch(() => []);
    return (reply as number[])[1];
  }

  close(): void {
    for (const { connection } of this.lanes) connection.close();
  }

  /** The limit is always given, since a server's usual one may be a second. */
  private async query(command: string, query: string, limitMs: number, load: number): Promise<Table> {
    const limit = limitMs < this.refusedMs ? ['TIMEOUT', String(limitMs)] : [];
    try {
      return tableOf(await this.send(command, [this.graph, query, '--compact', ...limit], limitMs + READ_MS, load));
    } catch (error) {
      if (limit.length === 0 || !messageOf(error).includes('exceed the TIMEOUT_MAX')) throw error;
      this.refusedMs = Math.min(limitMs, this.refusedMs);
      return this.query(command, query, limitMs, load);
    }
  }

  private async send(command: string, args: readonly string[], waitMs: number, load: number): Promise<unknown> {
    let [lane] = this.lanes.toSorted((a, b) => a.load - b.load);
    if (!lane || (lane.load >= BUSY && this.lanes.length < MOST_CONNECTIONS)) {
      lane = { connection: new Connection(this.address), load: 0 };
      this.lanes.push(lane);
    }
    lane.load += load;
    try {
      return await lane.connection.call(waitMs, command, args);
    } catch (error) {
      throw this.explained(error);
    } finally {
      lane.load -= load;
    }
  }

  private explained(error: unknown): UserError {
    const { place, graph } = this;
    const text = messageOf(error).split('\n', 1)[0] || String((error as NodeJS.ErrnoException).code);
    if (!(error instanceof ReplyError)) return new AwayError(`cannot reach FalkorDB at ${place}: ${text}`);
    if (/^(WRONGPASS|NOAUTH)/.test(text)) return new ServerError(`${place} refused the user name or password`);
    if (/^(LOADING|MASTERDOWN|BUSY|Max pending)/.test(text))
      return new AwayError(`FalkorDB at ${place} is not ready: try again`);
    if (/^ERR unknown command/.test(text)) return new ServerError(`${place} is a Redis without the FalkorDB module`);
    if (/^OOM|mem consumption/.test(text)) return new ServerError(`FalkorDB at ${place} is full; nothing was changed`);
    if (/^READONLY/.test(text)) return new ServerError(`${place} is a read-only replica: write to its primary`);
    if (/^NOPERM/.test(text)) return new ServerError(`this user may not do that to the graph "${graph}" at ${place}`);
    if (/^WRONGTYPE/.test(text)) return new ServerError(`"${graph}" at ${place} is not a graph: pick another --graph`);
    if (/empty key/.test(text))
      return new NoGraphError(`there is no graph "${graph}" at ${place}: run \`codelore team push\``);
    return new QueryError(`FalkorDB: ${text}`);
  }
}

function tableOf(reply: unknown): Table {
  const parts = reply as [header: [number, string][], rows: Typed[][], statistics: string[]];
  return parts.length < 3 ? { columns: [], rows: [] } : { columns: parts[0].map(([, name]) => name), rows: parts[1] };
}

function firstOf<Result>({ rows }: Table): Result {
  const first = rows[0]?.[0];
  return (first && decode(first)) as Result;
}
