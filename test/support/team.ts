import { afterAll, beforeAll } from 'vitest';
import { redisServer, startFalkor } from './falkordb.mjs';
import { lacks } from './tools.ts';

export const lacksFalkor = lacks(redisServer);

/** A server for the tests of one `describe`, which `FALKORDB_URL` names meanwhile. */
export function falkorForSuite(options) {
  const server = {};
  beforeAll(async () => {
    Object.assign(server, await startFalkor(options));
    process.env.FALKORDB_URL = server.url;
  });
  afterAll(() => server.remove?.());
  return server;
}
