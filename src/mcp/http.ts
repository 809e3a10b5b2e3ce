// Serves a team's graphs. A client reaches nothing of this machine: no project, no brain and no private note.

import { hash } from 'node:crypto';
import { createServer as createHttpServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { Hono } from 'hono';
import { bearerOf, inUrl, isEveryAddress, ownHosts, refuseForeigners } from '../http/guard.ts';
import { listen } from '../http/listen.ts';
import { UserError } from '../platform/errors.ts';
import { addressFrom, usualGraph } from '../store/falkordb/address.ts';
import { type Grant, readGrants } from './access.ts';
import { teamBackend } from './backends.ts';
import { createServer } from './server.ts';
import type { ToolSet } from './tools.ts';

export interface HttpOptions {
  tools: ToolSet;
  host: string;
  port?: number;
  allowHost?: string[];
  graph?: string;
  /** A file. */
  tokens?: string;
}

const USUAL_PORT = 4748;
const LARGEST_BODY = 2 ** 21;
const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/;

/** Tokens are looked up by their hashes, so that the time taken says nothing about them. */
const digestOf = (token: string): string => hash('sha256', token);

/** Gives the address. */
export async function serveOverHttp(options: HttpOptions): Promise<string> {
  const { tools, host, port, allowHost = [], graph = usualGraph() } = options;
  addressFrom();
  const grants = new Map(readGrants(options.tokens, graph).map((grant) => [digestOf(grant.token), grant]));
  if (grants.size === 0 && (!LOOPBACK.test(host) || allowHost.length > 0))
    throw new UserError('beyond loopback a token is needed: give --tokens FILE, or set CODELORE_TOKEN');
  const anybody = grants.size === 0 ? { name: '', token: '', graphs: [graph] } : undefined;

  const handler = createMcpHandler(
    ({ authInfo }) =>
      createServer(teamBackend({ guest: authInfo?.clientId ?? '', graph: authInfo?.scopes[0] ?? '' }), tools),
    { maxRequestBodySize: LARGEST_BODY },
  );
  const app = new Hono().use(refuseForeigners(ownHosts(host, allowHost))).all('/mcp/:graph?', (c) => {
    const grant: Grant | undefined = anybody ?? grants.get(digestOf(bearerOf(c)));
    if (!grant) return c.json({ error: 'Send "Authorization: Bearer TOKEN".' }, 401, { 'WWW-Authenticate': 'Bearer' });
    const wanted = c.req.param('graph') ?? (grant.graphs[0] as string);
    if (!grant.graphs.includes(wanted)) return c.json({ error: `You may use only: ${grant.graphs.join(', ')}.` }, 403);
    return handler.fetch(c.req.raw, { authInfo: { token: grant.token, clientId: grant.name, scopes: [wanted] } });
  });
  const bound = await listen(createHttpServer(getRequestListener(app.fetch)), host, port, USUAL_PORT);
  return `http://${isEveryAddress(host) ? '127.0.0.1' : inUrl(host)}:${bound}/mcp`;
}
