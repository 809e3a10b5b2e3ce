import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { messageOf, UsageError, UserError } from '../platform/errors.ts';
import { type Build, Builds } from './brains.ts';
import { changeRoutes } from './changes.ts';
import { chatRoutes } from './chat.ts';
import { refuseForeigners, requireToken, strictHeaders } from './guard.ts';
import { type Env, jsonBody } from './messages.ts';
import { openApiDocument } from './openapi.ts';
import { pageRoutes } from './pages.ts';
import { questionRoutes } from './questions.ts';
import { listSources, type Source } from './sources.ts';
import { type WebhookOptions, webhookRoute } from './webhook.ts';

export interface AppOptions {
  /** The folder that the server was started in. */
  folder: string;
  /** The graph that is asked when a request names none. A home folder has none. */
  own?: Source;
  token: string;
  hosts: ReadonlySet<string>;
  /** The folder of the prebuilt pages. */
  pages: string;
  webhook?: Omit<WebhookOptions, 'folder'>;
}

export interface Listing {
  projects: Source[];
  builds: Build[];
}

const LARGEST_BODY = 2 ** 21;

export function createApp(options: AppOptions): Hono {
  const app = new Hono();
  // Routes above the guard take any Host and no token, and must guard themselves.
  app.route('/', webhookRoute({ ...options.webhook, folder: options.folder }));
  app.use(strictHeaders, refuseForeigners(options.hosts));
  app.route('/api', apiRoutes(options));
  app.route('/', pageRoutes(options.pages));
  app.notFound((c) => c.json({ error: 'There is no such page or route.' }, 404));
  app.onError(explain);
  return app;
}

function apiRoutes({ folder, own, token }: AppOptions): Hono<Env> {
  const api = new Hono<Env>();
  const builds = new Builds(folder);
  const onError = (c: Context): Response => c.json({ error: 'The body is larger than 2 MB.' }, 413);
  api.use(requireToken(token), bodyLimit({ maxSize: LARGEST_BODY, onError }));
  api.get('/openapi.json', async (c) => c.json(await openApiDocument()));
  api.get('/projects', async (c) =>
    c.json({ projects: await listSources(folder, own), builds: builds.list() } satisfies Listing),
  );
  api.post('/brains', async (c) => c.json(builds.start((await jsonBody(c)).owner), 202));

  // The routes below are about one graph.
  api.use(async (c, next) => {
    const id = c.req.query('project') ?? own?.id;
    const source =
      own && id === own.id
        ? own
        : (await listSources(folder, own, id?.startsWith('team:'))).find((each) => !id || each.id === id);
    if (!source) return c.json({ error: 'There is no such project. /api/projects lists them.' }, 404);
    c.set('source', source);
    return next();
  });
  api.route('/', questionRoutes);
  api.route('/', changeRoutes);
  api.route('/', chatRoutes);
  return api;
}

function explain(error: Error, c: Context): Response {
  if (error instanceof HTTPException) return c.json({ error: error.message }, error.status);
  if (!(error instanceof UserError)) console.error(error);
  return c.json(
    { error: messageOf(error) },
    error instanceof UsageError ? 400 : error instanceof UserError ? 422 : 500,
  );
}
