import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { UserError } from '../platform/errors.ts';
import { findRoot, isTooWide } from '../platform/paths.ts';
import { programFile } from '../platform/program.ts';
import { createApp } from './app.ts';
import { inUrl, isEveryAddress, ownHosts } from './guard.ts';
import { listen } from './listen.ts';
import { projectSource, teamSourceFor } from './sources.ts';
import { SECRET_VARIABLE } from './webhook.ts';

export interface ServerOptions {
  folder: string;
  host: string;
  /** By default the usual one, or any if that is taken. */
  port?: number;
  /** More names that the server goes by, as behind a proxy. */
  allowHost: readonly string[];
  /** Whether the webhook answers new issues on GitHub. */
  comment?: boolean;
  /** Opens the team's graph first, in place of the project. */
  team?: boolean;
}

const USUAL_PORT = 4747;

/** Gives the page's address. The token is in its fragment, which a browser never sends. */
export async function startServer({ folder, host, port, allowHost, comment, team }: ServerOptions): Promise<string> {
  const root = findRoot(folder);
  const token = process.env.CODELORE_TOKEN || randomBytes(24).toString('base64url');
  const secret = process.env[SECRET_VARIABLE];
  if (comment && !secret) throw new UserError(`--comment answers a webhook, which needs ${SECRET_VARIABLE} to be set`);
  const app = createApp({
    folder: root,
    own: team ? await teamSourceFor(root) : isTooWide(root) ? undefined : projectSource(root),
    token,
    hosts: ownHosts(host, allowHost),
    webhook: { secret, comment },
    pages: join(dirname(programFile()), 'web'),
  });
  // Node's own Request and Response stay, for the clients of GitHub and of models.
  // Hono's body limit cannot copy the adapter's stand-in for a request, as it does when no length is stated.
  const handle = (request: Request, env: object): unknown => app.fetch(new Request(request.url, request), env);
  const server = createServer(getRequestListener(handle, { overrideGlobalObjects: false }));
  const bound = await listen(server, host, port, USUAL_PORT);
  return `http://${isEveryAddress(host) ? '127.0.0.1' : inUrl(host)}:${bound}/#token=${encodeURIComponent(token)}`;
}
