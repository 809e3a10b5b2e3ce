import { isIP } from 'node:net';
import { Redis } from 'ioredis';
import { messageOf } from '../../platform/errors.ts';
import type { Address } from './address.ts';

const CONNECT_MS = 5000;
/** A server answers nobody while it applies a large push. */
const GREETING_MS = 30_000;

/** One socket, opened when it is needed. The server answers its commands one after another. */
export class Connection {
  private redis: Promise<Redis> | undefined;

  constructor(private readonly address: Address) {}

  async call(waitMs: number, command: string, args: readonly string[]): Promise<unknown> {
    this.redis ??= this.open();
    const redis = await this.redis;
    const timer = setTimeout(() => redis.stream.destroy(), waitMs);
    redis.stream.ref();
    try {
      return await redis.call(command, ...args);
    } finally {
      clearTimeout(timer);
      // An idle connection must not keep the process alive.
      if (redis.commandQueue.length === 0) redis.stream.unref();
    }
  }

  close(): void {
    this.redis?.then(
      (redis) => redis.disconnect(),
      () => {},
    );
    this.redis = undefined;
  }

  /** A lost connection fails its commands, none of which is sent twice. The next command connects anew. */
  private async open(): Promise<Redis> {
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
      this.redis = undefined;
    });
    // A server that wants TLS may accept the connection and then say nothing.
    const timer = setTimeout(() => redis.stream.destroy(new Error('it does not answer')), GREETING_MS);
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
}
