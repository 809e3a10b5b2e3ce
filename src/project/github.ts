// Fetching from GitHub, into a brain or for the clone at hand.
import type { NodeKind } from '../graph/model.ts';
import { cloneState } from '../ingest/git/clone.ts';
import { Archive, archiveFile } from '../ingest/github/archive.ts';
import { type ClientOptions, GitHubClient } from '../ingest/github/client.ts';
import { updateClone } from '../ingest/github/clones.ts';
import { type Fetching, fetchRepositories } from '../ingest/github/fetch.ts';
import { glanceAt, mostActive } from '../ingest/github/repositories.ts';
import { addressInEnvironment, siteAt, tokenFor } from '../ingest/github/site.ts';
import { UsageError, UserError } from '../platform/errors.ts';
import { statOf } from '../platform/files.ts';
import { findRoot, lastingFolder } from '../platform/paths.ts';
import type { OnProgress } from '../platform/progress.ts';
import { withProject } from './ask.ts';
import { Brain, brainFolder, brainNames } from './brain.ts';

export interface FetchOptions extends Pick<ClientOptions, 'onPause' | 'sleep'> {
  /** The folder that the user is in. */
  folder: string;
  /** The address of a GitHub Enterprise site. */
  url?: string;
  onProgress?: OnProgress;
}

export interface FetchReport {
  /** The brain's name. Undefined where a clone was enriched. */
  brain?: string;
  repositories: string[];
  /** How many were new or changed. */
  pullRequests: number;
  issues: number;
  points: number;
  nodes: Partial<Record<NodeKind, number>>;
  /** What GitHub would not show. */
  refusals: string[];
}

/** A brain, or the root of a clone. */
export type Destination = { owner: string; root?: undefined } | { root: string; owner?: undefined };
type Choose = (client: GitHubClient, known: string[]) => Promise<string[]>;

const folderOf = (to: Destination): string => (to.root === undefined ? brainFolder(to.owner) : lastingFolder(to.root));

/** The API that was used before, if anything has been fetched. */
function earlier(to: Destination): { endpoint?: string; known: string[] } {
  if (!statOf(archiveFile(folderOf(to)))) return { known: [] };
  const archive = new Archive(folderOf(to));
  try {
    return { endpoint: archive.endpoint, known: archive.repositories().map(({ name }) => name) };
  } finally {
    archive.close();
  }
}

async function fetchInto(to: Destination, choose: Choose, options: FetchOptions): Promise<FetchReport> {
  const { onProgress, onPause, sleep } = options;
  const { endpoint, known } = earlier(to);
  const site = siteAt(options.url ?? endpoint ?? addressInEnvironment());
  if (endpoint && siteAt(endpoint).origin !== site.origin) {
    throw new UserError(`${folderOf(to)} holds data from ${siteAt(endpoint).origin}, not ${site.origin}`);
  }
  const token = await tokenFor(site);
  const counts = { PullRequest: 0, Issue: 0 };
  const onAnswer = (): void =>
    onProgress?.(
      `Fetching: ${counts.PullRequest} pull requests, ${counts.Issue} issues, ${client.points} points spent`,
    );
  const client = new GitHubClient({ site, token, onPause, onAnswer, sleep });
  const names = await choose(client, known);
  const glances = await glanceAt(client, names, known);
  if (glances.length === 0) {
    throw new UserError(
      names.length > 0
        ? `${site.origin} shows no ${names.join(', ')} to this token`
        : `${to.owner} has no active repository`,
    );
  }

  const brain = to.root === undefined ? new Brain(to.owner) : undefined;
  const archive = brain?.archive ?? new Archive(folderOf(to));
  try {
    archive.addRepositories(site.endpoint, glances);
    const fetching: Fetching = {
      client,
      archive,
      cloneOf: ({ name }) => brain?.cloneOf(name) ?? (to.root as string),
      updateClone: brain && ((glance) => updateClone(brain.cloneOf(glance.name), glance, site, token)),
      onThreads(kind, count) {
        counts[kind] += count;
      },
    };
    await fetchRepositories(fetching, glances).catch((error) => {
      throw error instanceof UserError
        ? new UserError(`${error.message}. What was fetched is kept: \`codelore brain sync\` goes on from there`)
        : error;
    });
    return {
      brain: to.owner?.toLowerCase(),
      repositories: archive.repositories().map(({ name }) => name),
      pullRequests: counts.PullRequest,
      issues: counts.Issue,
      points: client.points,
      nodes: await (brain ? brain.read((graph) => graph.counts(), onProgress) : enrich(to.root as string, onProgress)),
      refusals: [...client.refusals],
    };
  } finally {
    (brain ?? archive).close();
  }
}

function enrich(root: string, onProgress?: OnProgress): Promise<FetchReport['nodes']> {
  return withProject(root, async (project) => {
    await project.satisfy(['history'], { onProgress });
    return project.read((graph) => graph.counts());
  });
}

/** Takes `OWNER/REPO` for the clone at hand if it is a clone of that, and anything else into its owner's brain. */
export async function buildFromGitHub(
  target: string | undefined,
  count: number,
  options: FetchOptions,
): Promise<FetchReport> {
  const root = findRoot(options.folder);
  const { remote } = await cloneState(root);
  const name = target?.replace(/\/$/, '') ?? remote?.name;
  if (name === undefined)
    throw new UsageError(
      'this is no clone of a GitHub repository: name one, or an organisation, as in `codelore brain build pallets`',
    );
  const [, owner, repository] = /^([\w-]+)(\/[\w.-]+)?$/.exec(name) ?? [];
  if (owner === undefined) throw new UsageError(`"${name}" is neither ORG nor OWNER/REPO`);
  if (name.toLowerCase() !== remote?.name.toLowerCase()) {
    const choose: Choose = async (client) => (repository ? [name] : mostActive(client, owner, count));
    return fetchInto({ owner }, choose, options);
  }
  // A remote's address may be anybody's, so the token goes only to a site that the user has named.
  const { host } = new URL(siteAt(options.url ?? earlier({ root }).endpoint ?? addressInEnvironment()).origin);
  if (target === undefined && options.url === undefined && host !== remote.host) {
    throw new UsageError(`this is a clone from ${remote.host}: if that is GitHub Enterprise, add --url ${remote.host}`);
  }
  return fetchInto({ root }, async (_, known) => (known.length > 0 ? known : [name]), options);
}

/** Takes what has changed: for one brain, or else for the clone at hand, or else for every brain. */
export async function syncFromGitHub(owner: string | undefined, options: FetchOptions): Promise<FetchReport[]> {
  const root = findRoot(options.folder);
  const isEnriched = owner === undefined && earlier({ root }).known.length > 0;
  if (owner !== undefined) Brain.open(owner).close();
  const destinations: Destination[] = isEnriched
    ? [{ root }]
    : (owner ? [owner] : brainNames()).map((name) => ({ owner: name }));
  if (destinations.length === 0)
    throw new UserError('nothing has been fetched from GitHub yet: run `codelore brain build`');
  const reports: FetchReport[] = [];
  for (const to of destinations) reports.push(await fetchInto(to, async (_, known) => known, options));
  return reports;
}

/** The graph that knows a repository: the clone around `folder`, unless that is of another, or else its owner's brain. */
export async function destinationOf(repository: string, folder: string): Promise<Destination | undefined> {
  const root = findRoot(folder);
  const { head, remote } = await cloneState(root);
  const isIt = (name: string | undefined): boolean => name?.toLowerCase() === repository.toLowerCase();
  const owner = repository.slice(0, repository.indexOf('/'));
  if (isIt(remote?.name) || (head && earlier({ root }).known.some(isIt))) return { root };
  if (earlier({ owner }).known.some(isIt)) return { owner };
  return head && !remote ? { root } : undefined;
}

const ADD_COMMENT = `mutation ($subjectId: ID!, $body: String!) {
  addComment(input: { subjectId: $subjectId, body: $body }) { commentEdge { node { url } } }
}`;

/** Comments on an issue of the repository whose web page is `page`, and gives the comment's address. */
export async function commentOn(
  to: Destination,
  page: string | undefined,
  subjectId: string,
  body: string,
): Promise<string> {
  const named = earlier(to).endpoint ?? addressInEnvironment();
  const site = siteAt(named);
  // The token goes only to a site that the user has named, and another site's token never to github.com.
  if (named === undefined && !page?.startsWith(`${site.origin}/`))
    throw new UserError('the issue is not on github.com: set GH_HOST to its site');
  const client = new GitHubClient({ site, token: await tokenFor(site) });
  type Added = { addComment: { commentEdge: { node: { url: string } } } | null };
  const { addComment } = await client.query<Added>(() => ({
    text: ADD_COMMENT,
    variables: { subjectId, body },
    once: true,
  }));
  if (!addComment) throw new UserError(`GitHub refused the comment: ${[...client.refusals].join('; ')}`);
  return addComment.commentEdge.node.url;
}

/** All that was fetched for a brain or for the clone at hand, as JSON lines. */
export function* exportGitHub(owner: string | undefined, folder: string): Generator<string> {
  const place = owner === undefined ? lastingFolder(findRoot(folder)) : brainFolder(owner);
  if (!statOf(archiveFile(place)))
    throw new UserError(`nothing has been fetched for ${owner ?? 'this clone'}: run \`codelore brain build\``);
  const archive = new Archive(place);
  try {
    for (const { name: repository, url } of archive.repositories()) {
      const { threads, releases } = archive.hosted(repository);
      const rows = [{ kind: 'Repo', url }, ...threads, ...releases.map((release) => ({ kind: 'Release', ...release }))];
      for (const row of rows) yield JSON.stringify({ repository, ...row });
    }
    for (const [email, account] of archive.accounts())
      if (account) yield JSON.stringify({ kind: 'Account', email, ...account });
  } finally {
    archive.close();
  }
}
