import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { siteAt } from '../../src/ingest/github/site.ts';
import { ask } from '../../src/live/ask.ts';
import { Brain, brainFolder } from '../../src/project/brain.ts';
import { buildFromGitHub, exportGitHub, syncFromGitHub } from '../../src/project/github.ts';
import { faults, startGitHub } from '../support/github/server.mjs';
import { program } from '../support/project.ts';
import { ADA, BOB, CY, everythingIn, prose, scratchFolder, story } from './support.ts';

const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const minute = (at) => new Date(Date.UTC(2025, 1, 1, 0, at)).toISOString().replace('.000', '');
const people = {
  ada: { name: 'Ada L.', email: 'ada@example.com' },
  cy: { name: 'Cy Young', email: 'cy@example.com' },
  bnoyce: {},
};
const [shop, web] = [story(), story()];
const at = {};

beforeAll(() => {
  shop.commit(ADA, 'Start', {
    'lib/store.py': prose('store'),
    'docs/adr/1.md': '# Één store\n\nAll goes through `store.py`.\n',
  });
  at.docs = shop.commit(BOB, 'Document the loader (#1)', { 'docs/loader.md': prose('loader') });
  at.undo = shop.commit(ADA, 'Drop the loader page', { 'docs/loader.md': null });
  web.commit(CY, 'Start', { 'lib/page.ts': prose('page') });
  web.commit('Ada at Work <ada@example.com>', 'Edit', { 'lib/page.ts': prose('page', 1) });
});
afterEach(() => vi.unstubAllEnvs());

function acme() {
  const reviews = [
    { by: 'cy', body: 'Fine', comments: [{ by: 'cy', body: 'Why the semaphore?', path: 'docs/loader.md' }] },
    { by: 'coderabbitai[bot]', body: 'Summary', state: 'COMMENTED' },
    { by: 'ada', body: 'A draft', state: 'PENDING' },
  ];
  const pulls = [
    { number: 1, title: 'Document the loader', by: 'bnoyce', mergedBy: 'cy', commit: at.docs, at: minute(1), reviews },
    {
      number: 2,
      title: 'Drop the page',
      body: 'Reverts acme/shop#1\n\nIt breaks spellcheck.',
      by: 'ada',
      mergedBy: 'cy',
      commit: at.undo,
      at: minute(2),
    },
    {
      number: 3,
      title: 'Shard the store',
      by: 'ada',
      files: ['lib/store.py'],
      at: minute(3),
      comments: [{ by: null, body: 'From a deleted account' }],
    },
  ];
  const issues = [
    { number: 4, title: 'The store is slow', by: 'cy', assignees: ['ada'], at: minute(4) },
    { number: 5, title: 'No loader docs', by: 'cy', state: 'CLOSED', closedBy: 1, at: minute(5) },
  ];
  const releases = [
    { tag: 'v1', name: 'Aardvark', body: 'Notes', at: minute(6) },
    { tag: 'v2', name: 'Draft', at: null },
  ];
  const repositories = [
    { name: 'shop', root: shop.root, pulls, issues, releases, pushedAt: minute(9) },
    { name: 'web', root: web.root, pushedAt: minute(8) },
    { name: 'fork', root: web.root, isFork: true },
    { name: 'attic', root: web.root, isArchived: true },
    { name: 'empty' },
  ];
  return { login: 'acme', people, repositories };
}

/** A GitHub on loopback, and a data folder of this test's own. Waits are recorded, not waited. */
async function setUp(org = acme()) {
  const github = await startGitHub(org);
  onTestFinished(github.close);
  vi.stubEnv('CODELORE_HOME', scratchFolder());
  vi.stubEnv('GH_ENTERPRISE_TOKEN', github.token);
  const waits = [];
  const options = { folder: scratchFolder(), url: github.url, sleep: async (milliseconds) => waits.push(milliseconds) };
  return {
    org,
    github,
    waits,
    options,
    build: (target = 'acme') => buildFromGitHub(target, 8, options),
    sync: async () => (await syncFromGitHub('acme', options))[0],
    ask: (question, ...words) => ask({ question, words: [...words, '--brain', 'acme'], folder: '/' }),
    stored: () => [...exportGitHub('acme', '/')].map((line) => JSON.parse(line)),
  };
}

function graphOfBrain() {
  const brain = Brain.open('acme');
  return brain.read(everythingIn).finally(() => brain.close());
}

test("an organisation's brain answers from any folder", async () => {
  const { build, ask: askBrain, github } = await setUp();
  expect(await build()).toMatchObject({
    repositories: ['acme/shop', 'acme/web'],
    pullRequests: 3,
    issues: 2,
    points: github.points,
  });

  const trail = (await askBrain('decision_trail', 'docs/loader.md')).text;
  expect(trail).toMatch(/PR shop#2 reverted PR shop#1 by Ada Lovelace @ada; merged by Cy Young @cy/);
  expect(trail).toContain('Reason: It breaks spellcheck.');
  expect(trail).toContain(`${github.url}/acme/shop/pull/2`);
  expect(trail).toContain('closes shop#5 No loader docs');

  const experts = await askBrain('who_knows', 'lib');
  expect(experts.data.people).toMatchObject([{ login: 'ada', commits: 2, files: 2 }, { login: 'cy' }]);
  expect((await askBrain('top_reviewers')).data.people).toMatchObject([{ login: 'cy', reviews: 2 }]);
  const leaving = (await askBrain('impact_of_leaving', '@ada')).data;
  expect(leaving.openWork.map(({ ref }) => ref)).toEqual(['shop#3', 'shop#4']);
  expect((await askBrain('decision_trail', 'shop/lib/store.py')).text).toMatch(
    /adr\/1.md:3 Één store[\s\S]*PR shop#3 \(open\)/,
  );
  expect((await askBrain('search', 'semaphore')).text).toContain('comment');
  expect((await askBrain('search', 'draft')).data.hits).toEqual([]);
  expect((await askBrain('overview')).text).toContain('acme/shop');
  expect((await ask({ question: 'reverts', input: { brain: 'ACME' }, folder: '/' })).data.revertCount).toBe(1);
});

test('every connection is read to its end, nested ones too', async () => {
  const org = acme();
  const [repo] = org.repositories;
  const remarks = (count) => many(count, (n) => ({ by: 'cy', body: `Remark ${n}`, path: 'lib/store.py' }));
  repo.pulls = many(130, (n) => ({ number: n + 10, title: `Pull ${n}`, by: 'ada', at: minute(n), state: 'CLOSED' }));
  Object.assign(repo.pulls[0], {
    state: 'OPEN',
    comments: remarks(250),
    reviews: [{ by: 'cy', comments: remarks(120) }],
    files: many(150, String),
  });
  repo.releases = many(120, (n) => ({ tag: `v${n}`, at: minute(n) }));
  org.repositories.push(...many(110, (n) => ({ name: `attic${n}`, isArchived: true, pushedAt: minute(100 + n) })));
  const { build, stored } = await setUp(org);
  await build();
  const rows = stored();
  expect(rows.filter(({ kind }) => kind === 'PullRequest')).toHaveLength(130);
  expect(rows.filter(({ kind }) => kind === 'Release')).toHaveLength(120);
  expect(rows.find(({ number }) => number === 10)).toMatchObject({ remarks: { length: 371 }, files: { length: 150 } });
});

test('a sync takes only what changed, and ends with the graph of a fresh build', async () => {
  const org = acme();
  const extra = story();
  extra.commit(CY, 'Start', { 'a.md': '# A\n' });
  org.repositories.push({ name: 'extra', root: extra.root });
  const { build, sync, github } = await setUp(org);
  await build();
  Object.assign(github, { queries: [], gitRequests: 0 });
  expect(await sync()).toMatchObject({ pullRequests: 0, issues: 0, points: 1 });
  expect([github.queries.length, github.gitRequests]).toEqual([1, 0]);

  Object.assign(org.repositories[0].pulls[2], { state: 'CLOSED', comments: [], updated: minute(50) });
  extra.commit(BOB, 'Move', { 'a.md': null, 'b.md': '# A\n' });
  expect(await sync()).toMatchObject({ pullRequests: 1, issues: 0 });
  const synced = await graphOfBrain();
  expect(synced.nodes.map(({ id }) => id)).toContain('extra/b.md');
  vi.stubEnv('CODELORE_HOME', scratchFolder());
  await build();
  expect(await graphOfBrain()).toEqual(synced);
});

test.each([
  ['a rate limit sent as HTTP 200', () => faults.rateLimitedWith200(600), [595_000, 605_000]],
  ['a secondary limit with retry-after', () => faults.secondaryLimit({ 'retry-after': '7' }), [7000, 7000]],
  ['a secondary limit that names no time', () => faults.secondaryLimit(), [60_000, 60_000]],
  ['a gateway timeout', () => faults.timeout(504), [1, 1000]],
  ['errors beside partial data', faults.partial, [1, 1000]],
  ['an answer that is cut short', faults.cutShort, [1, 1000]],
  ['a dropped connection', faults.hangUp, [1, 1000]],
])('%s is waited out', async (_, fault, [least, most]) => {
  const { build, github, waits } = await setUp();
  let isDue = true;
  github.fault = ({ query }) => {
    if (!isDue || !query.includes('page: pullRequests')) return undefined;
    isDue = false;
    return fault();
  };
  expect(await build('acme/shop')).toMatchObject({ pullRequests: 3, issues: 2 });
  expect(waits).toHaveLength(1);
  expect(waits[0]).toBeGreaterThanOrEqual(least);
  expect(waits[0]).toBeLessThanOrEqual(most);
});

test('when the last point is spent, it waits for the reset before asking again', async () => {
  const { build, github, options } = await setUp();
  github.remaining = 1;
  const asked = [];
  options.sleep = async (milliseconds) => {
    asked.push([github.queries.length, Math.round(milliseconds / 60_000)]);
    github.remaining = 5000;
  };
  await build('acme/shop');
  expect(asked).toEqual([[1, 30]]);
});

test('pages shrink until GitHub answers in time, and an interrupted build resumes', async () => {
  const org = acme();
  const { pulls } = Object.assign(org.repositories[0], {
    pulls: many(60, (n) => ({ number: n + 10, title: 'Old', by: 'ada', at: minute(n) })),
  });
  const { build, sync, github, stored, ask: askBrain } = await setUp(org);
  const isPage = ({ query }) => query.includes('page: pullRequests');
  github.fault = (asked) => isPage(asked) && (asked.variables.first > 25 || asked.variables.after) && faults.timeout();
  await expect(build('acme/shop')).rejects.toThrow(/HTTP 502.*brain sync/);
  expect(stored().filter(({ kind }) => kind === 'PullRequest')).toHaveLength(25);

  expect((await askBrain('recent')).text).toContain('was interrupted');

  // Meanwhile one that has not been fetched yet moves to the front.
  Object.assign(pulls[0], { title: 'New', updated: minute(99) });
  Object.assign(github, { fault: undefined, queries: [] });
  expect(await sync()).toMatchObject({ pullRequests: 35 });
  expect(github.queries.find(isPage).variables.after).toBeTruthy();
  expect(stored().find(({ number }) => number === 10).title).toBe('New');
  expect((await askBrain('recent')).text).not.toContain('was interrupted');
});

test('what was fetched outlasts the index, and a repository that is gone', async () => {
  const { build, sync, github, org } = await setUp();
  await build();
  const built = await graphOfBrain();
  org.repositories.shift();
  expect((await sync()).refusals.join()).toContain('acme/shop');
  await github.close();
  rmSync(join(brainFolder('acme'), 'graph.db'));
  expect(await graphOfBrain()).toEqual(built);
});

test('in a clone it enriches that graph, also after the index is deleted', async () => {
  const { github, options } = await setUp();
  const folder = join(scratchFolder(), 'shop');
  shop.git('clone', '--quiet', shop.root, folder);
  shop.git('-C', folder, 'remote', 'set-url', 'origin', `${github.url}/acme/shop.git`);
  expect(await buildFromGitHub(undefined, 8, { ...options, folder })).toMatchObject({
    brain: undefined,
    nodes: { Issue: 2 },
  });
  expect(github.gitRequests).toBe(0);
  rmSync(join(folder, '.codelore'), { recursive: true });
  const { text } = await ask({ question: 'reverts', words: ['docs/loader.md'], folder });
  expect(text).toMatch(/reverted PR #1 by Ada Lovelace @ada.*\n.*\n {2}Reason.*: It breaks spellcheck\./);
  expect(await syncFromGitHub(undefined, { ...options, folder })).toMatchObject([
    { repositories: ['acme/shop'], pullRequests: 0 },
  ]);
});

test("a clone's remote is not trusted with the token", async () => {
  const [{ github: named, options }, stranger] = [await setUp(), await startGitHub(acme())];
  onTestFinished(stranger.close);
  vi.stubEnv('GITHUB_GRAPHQL_URL', named.url);
  const clone = story();
  clone.commit(ADA, 'Start');
  clone.git('remote', 'add', 'origin', `${stranger.url}/acme/shop.git`);
  await expect(buildFromGitHub(undefined, 8, { ...options, url: undefined, folder: clone.root })).rejects.toThrow(
    'add --url',
  );
  expect(stranger.queries).toEqual([]);
});

test('the command never stores or prints the token, and names what went wrong', async () => {
  const org = acme();
  const secret = `ghp_${'a1B2'.repeat(9)}`;
  org.repositories[0].issues[0].body = `It fails with ${secret}`;
  const { github } = await setUp(org);
  const run = (args, env = {}) =>
    promisify(execFile)(process.execPath, [program, ...args], {
      cwd: scratchFolder(),
      env: { ...process.env, ...env },
    }).catch((error) => error);
  const build = (target, env) => run(['brain', 'build', target, '--url', github.url], env);

  const built = await build('acme');
  expect(built.stdout).toMatch(
    /^The brain of acme \(acme\/shop, acme\/web\) has \d+ nodes\. 3 pull requests and 2 issues.* points spent\./,
  );
  expect((await run(['who-knows', 'web/lib', '--brain=acme'])).stdout).toContain('@ada');
  expect((await run(['brain', 'list'])).stdout).toBe('acme: acme/shop, acme/web\n');
  const files = readdirSync(process.env.CODELORE_HOME, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const kept =
    files.map((file) => readFileSync(join(file.parentPath, file.name), 'latin1')).join() + built.stdout + built.stderr;
  for (const text of [github.token, btoa(`x-access-token:${github.token}`), secret]) expect(kept).not.toContain(text);

  github.fault = () => ({ status: 400, body: { message: `No use for ${github.token}` } });
  expect(await build('acme')).toMatchObject({ code: 1, stderr: expect.stringContaining('No use for [token]') });
  github.fault = undefined;
  expect((await build('acme', { GH_ENTERPRISE_TOKEN: 'wrong-token' })).stderr).toMatch(
    /the token is wrong or has expired\n$/,
  );
  const noToken = {
    GH_ENTERPRISE_TOKEN: '',
    GITHUB_ENTERPRISE_TOKEN: '',
    GH_TOKEN: '',
    GITHUB_TOKEN: '',
    PATH: scratchFolder(),
  };
  expect((await build('acme', noToken)).stderr).toContain('there is no token');
  expect((await build('nobody')).stderr).toContain('no organisation or user called nobody');
  expect(await run(['reverts', '--brain', 'nobody'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('ask one of: acme'),
  });
  expect(await run(['reverts', '--brain', '../acme'])).toMatchObject({ code: 2 });
});

test('a site is found from its host, its page or its API', () => {
  for (const address of ['ghe.example.test', 'https://ghe.example.test/', 'https://ghe.example.test/api/v3']) {
    expect(siteAt(address)).toEqual({
      origin: 'https://ghe.example.test',
      endpoint: 'https://ghe.example.test/api/graphql',
    });
  }
  expect(siteAt()).toEqual({ origin: 'https://github.com', endpoint: 'https://api.github.com/graphql' });
  expect(() => siteAt('http://ghe.example.test')).toThrow('https');
});
