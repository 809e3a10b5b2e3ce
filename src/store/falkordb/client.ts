// One connection to one graph. Only `GRAPH.*` commands are sent, since FalkorDB Cloud allows few others.
import { isIP } from 'node:net';
import { Redis, ReplyError } from 'ioredis';
import { messageOf, UserError } from '../../platform/errors.ts';
import type { Address } from './address.ts';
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

const CONNECT_MS = 5000;
const READ_MS = 60_000;
const WRITE_MS = 600_000;
/** Redis takes 512 MB in one argument. */
const LONGEST_QUERY = 400_000_000;

export class GraphClient {
  private connection: Promise<Redis> | undefined;

  constructor(
    private readonly address: Address,
    readonly graph: string,
  ) {}

  get place(): string {
    return `${this.address.host}:${this.address.port}`;
  }

  /** The first value of the first row. Queries collect their rows into one, which a server's row limit cannot cut. */
  async read<Result>(cypher: string, parameters: Parameters = {}): Promise<Result> {
    return firstOf(await this.table(cypher, parameters));
  }

  async write<Result>(cypher: string, parameters: Parameters = {}): Promise<Result> {
    const query = withParameters(cypher, parameters);
    if (query.length > LONGEST_QUERY) throw new UserError('this is more than the 400 MB that one push may send');
    return firstOf(tableOf(await this.send(WRITE_MS, 'GRAPH.QUERY', this.graph, query, '--compact')));
  }

  /** Runs a query that the server itself keeps from writing, and stops after `limitMs`. */
  async table(cypher: string, parameters: Parameters, limitMs?: number): Promise<Table> {
    const limit = limitMs ? ['TIMEOUT', String(limitMs)] : [];
    const query = withParameters(cypher, parameters);
    return tableOf(
      await this.send(READ_MS + (limitMs ?? 0), 'GRAPH.RO_QUERY', this.graph, query, '--compact', ...limit),
    );
  }

  /** Undefined where the server does not tell. */
  async megabytes(): Promise<number | undefined> {
    const reply = await this.send(READ_MS, 'GRAPH.MEMORY', 'USAGE', this.graph).catch(() => []);
    return (reply as number[])[1];
  }

  close(): void {
    this.connection?.then(
      (redis) => redis.disconnect(),
      () => {},
    );
    this.connection = undefined;
  }

  private async send(waitMs: number, command: string, ...args: string[]): Promise<unknown> {
    let timer: NodeJS.Timeout | undefined;
    try {
      this.connection ??= this.connect();
      const redis = await this.connection;
      timer = setTimeout(() => redis.stream.destroy(), waitMs);
      redis.stream.ref();
      return await redis.call(command, ...args).finally(() => {
        // An idle connection must not keep the process alive.
        if (redis.commandQueue.length === 0) redis.stream.unref();
      });
    } catch (error) {
      throw this.explained(error);
    } finally {
      clearTimeout(timer);
    }
  }

  /** A lost connection fails its commands, none of which is sent twice. The next command connects anew. */
  private async connect(): Promise<Redis> {
    const { tls, ...address } = this.address;
    const redis = new Redis({
      ...address,
      tls: tls ? { servername: isIP(address.host) ? undefined : address.host } : undefined,
      protocol: 2,
      lazyConnect: true,
      retryStrategy: null,
      enableReadyCheck: false,
      enableOfflineQueue: false,
      disableClientInfo: true,
      disconnectTimeout: 0,
      connectTimeout: CONNECT_MS,
      keepAlive: 30_000,
    });
    let cause: unknown;
    redis.on('error', (error) => {
      cause ??= error;
    });
    redis.once('end', () => {
      this.connection = undefined;
    });
    // A server that wants TLS may accept the connection and then say nothing.
    const timer = setTimeout(() => redis.stream.destroy(new Error('it does not answer')), CONNECT_MS);
    try {
      await redis.connect();
      await redis.ping().catch((error) => {
        if (!messageOf(error).startsWith('NOPERM')) throw error;
      });
      return redis;
    } catch (error) {
      redis.disconnect();
      throw cause ?? error;
    } finally {
      clearTimeout(timer);
    }
  }

  private explained(error: unknown): UserError {
    const { place, graph } = this;
    const text = messageOf(error).split('\n', 1)[0] || String((error as NodeJS.ErrnoException).code);
    if (!(error instanceof ReplyError)) return new AwayError(`cannot reach FalkorDB at ${place}: ${text}`);
    if (/^(WRONGPASS|NOAUTH)/.test(text)) return new ServerError(`${place} refused the user name or password`);
    if (/^(LOADING|MASTERDOWN|BUSY)/.test(text)) return new AwayError(`FalkorDB at ${place} is not ready: try again`);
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
