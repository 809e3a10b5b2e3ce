import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf, UserError } from '../platform/errors.ts';

/** Without a `port`, takes the `usual` one, or any if that is taken. */
export async function listen(server: Server, host: string, port: number | undefined, usual: number): Promise<number> {
  try {
    await once(server.listen(port ?? usual, host), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE')
      throw new UserError(`cannot listen on ${host}: ${messageOf(error)}`);
    if (port === undefined) return listen(server, host, 0, usual);
    throw new UserError(`port ${port} is in use: pick another with --port`);
  }
}
