// A GitHub on loopback. It validates and executes queries against GitHub's published schema, charges points by GitHub's
// rule, serves git over HTTP, and fails on request.
import { spawn } from 'node:child_process';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { schema as published } from '@octokit/graphql-schema';
import {
  buildClientSchema,
  execute,
  parse,
  TypeInfo,
  validate,
  valueFromASTUntyped,
  visit,
  visitWithTypeInfo,
} from 'graphql';
import { rootOf } from './graph.mjs';

const schema = buildClientSchema(published.json.data ?? published.json, { assumeValid: true });

/** A point pays for a hundred fetches of a connection, taking every connection above it as full. */
function price(document, variables) {
  const types = new TypeInfo(schema);
  const widths = [1];
  const totals = { fetches: 0, nodes: 0 };
  const Field = {
    enter(field) {
      let width = widths.at(-1);
      if (String(types.getType()).includes('Connection')) {
        const given = field.arguments.find(({ name }) => name.value === 'first' || name.value === 'last');
        const size = given && valueFromASTUntyped(given.value, variables);
        if (!(size >= 1 && size <= 100)) throw new Error(`${field.name.value} needs a first or last of 1 to 100`);
        totals.fetches += width;
        width *= size;
        totals.nodes += width;
      }
      widths.push(width);
    },
    leave: () => void widths.pop(),
  };
  visit(document, visitWithTypeInfo(types, { Field }));
  if (totals.nodes > 500_000) throw new Error('the query asks for more than 500,000 nodes');
  return Math.max(Math.round(totals.fetches / 100), 1);
}

function serveGit(request, response, root, path) {
  const isListing = path === 'info/refs';
  response.setHeader('content-type', `application/x-git-upload-pack-${isListing ? 'advertisement' : 'result'}`);
  const args = [
    '-c',
    'uploadpack.allowFilter=true',
    'upload-pack',
    '--stateless-rpc',
    ...(isListing ? ['--advertise-refs'] : []),
    root,
  ];
  const git = spawn('git', args, { env: { ...process.env, GIT_PROTOCOL: 'version=2' } });
  (request.headers['content-encoding'] === 'gzip' ? request.pipe(createGunzip()) : request)
    .pipe(git.stdin)
    .on('error', () => {});
  git.stdout.pipe(response);
}

/** Ways to fail, for `server.fault` to return. */
export const faults = {
  rateLimitedWith200: (resetIn) => ({
    headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Math.floor(Date.now() / 1000) + resetIn) },
    body: { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] },
  }),
  secondaryLimit: (headers = {}) => ({
    status: 403,
    headers,
    body: { message: 'You have exceeded a secondary rate limit.' },
  }),
  timeout: (status = 502) => ({ status, body: { message: 'We could not respond to your request in time.' } }),
  partial: () => ({
    body: { data: { repository: null }, errors: [{ type: 'SERVICE_UNAVAILABLE', message: 'Try again.' }] },
  }),
  cutShort: () => ({ body: '{"data":{"repos' }),
  hangUp: () => ({ hangUp: true }),
};

/** `org` may be changed while the server runs. */
export async function startGitHub(org, token = 'loopback-test-token') {
  let root;
  const github = {
    token,
    url: '',
    points: 0,
    remaining: 5000,
    queries: [],
    gitRequests: 0,
    fault: undefined,
    close: undefined,
  };

  async function answer(request) {
    const { query, variables } = JSON.parse(await readText(request));
    if (request.headers.authorization !== `bearer ${token}`)
      return { status: 401, body: { message: 'Bad credentials' } };
    github.queries.push({ query, variables });
    const fault = github.fault?.({ query, variables: variables ?? {} });
    if (fault) return fault;
    const document = parse(query);
    const invalid = validate(schema, document);
    if (invalid.length > 0) return { body: { errors: invalid } };
    const cost = price(document, variables);
    github.points += cost;
    github.remaining = Math.max(github.remaining - cost, 0);
    const rootValue = { ...root, rateLimit: { cost } };
    const { data, errors } = await execute({ schema, document, rootValue, variableValues: variables });
    const reset = Math.floor(Date.now() / 1000) + 1800;
    const headers = { 'x-ratelimit-remaining': String(github.remaining), 'x-ratelimit-reset': String(reset) };
    return {
      headers,
      body: { data, errors: errors?.map(({ message, path, extensions }) => ({ message, path, ...extensions })) },
    };
  }

  const server = createServer(async (request, response) => {
    const [, name, path] = /^\/[^/]+\/([^/]+)\.git\/([^?]+)/.exec(request.url) ?? [];
    if (name) {
      github.gitRequests++;
      const repo = org.repositories.find((one) => one.name === name);
      if (request.headers.authorization !== `Basic ${btoa(`x-access-token:${token}`)}`)
        return response.writeHead(403).end();
      return serveGit(request, response, repo.root, path);
    }
    if (request.url !== '/api/graphql') return response.writeHead(404).end();
    const {
      status = 200,
      headers,
      body,
      hangUp,
    } = await answer(request).catch(({ message }) => ({ body: { errors: [{ message }] } }));
    if (hangUp) return request.socket.destroy();
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  github.url = `http://127.0.0.1:${server.address().port}`;
  root = rootOf(org, github.url);
  github.close = () => new Promise((closed) => server.close(closed).closeAllConnections());
  return github;
}
