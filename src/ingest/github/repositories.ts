// What GitHub says of whole repositories: which there are, whether they have changed, their releases and their authors.
import { UserError } from '../../platform/errors.ts';
import { redact } from '../../platform/redact.ts';
import type { Account, HostedRelease } from '../git/repository.ts';
import type { GitHubClient } from './client.ts';
import { FollowUps, itemsOf, PAGE_INFO, type Page } from './follow-ups.ts';
import { NEWEST_FIRST, seconds, THREAD_FIELDS, type ThreadKind } from './threads.ts';

/** Enough of a repository to tell what has changed in it. */
export interface Glance {
  id: string;
  /** `owner/name`, as it was first known. GitHub follows a rename. */
  name: string;
  url: string;
  /** Undefined for an empty repository. */
  branch?: string;
  /** Each of these changes with the commits or tags, with the releases, and with the threads of one kind. */
  pushed: string;
  released: string;
  updated: Record<ThreadKind, number>;
}

type Newest = { nodes: ({ updatedAt: string } | null)[] | null } | null;

interface RawGlance extends Record<ThreadKind, Newest> {
  id: string;
  nameWithOwner: string;
  url: string;
  pushedAt: string | null;
  defaultBranchRef: { name: string; target: { oid: string } | null } | null;
  releases: (Newest & { totalCount: number }) | null;
}

const GLANCE = `id nameWithOwner url pushedAt defaultBranchRef { name target { oid } }
  releases(first: 5, orderBy: { field: CREATED_AT, direction: DESC }) { totalCount nodes { updatedAt } }
  ${Object.entries(THREAD_FIELDS).map(([kind, field]) => `${kind}: ${field}(first: 1, ${NEWEST_FIRST}) { nodes { updatedAt } }`)}`;
const GLANCES_PER_QUERY = 30;

function glanceOf(raw: RawGlance, name: string): Glance {
  const updated = (newest: Newest): number => seconds(itemsOf(newest)[0]?.updatedAt ?? '') || 0;
  return {
    id: raw.id,
    name,
    url: raw.url,
    branch: raw.defaultBranchRef?.name,
    pushed: `${raw.pushedAt} ${raw.defaultBranchRef?.name} ${raw.defaultBranchRef?.target?.oid}`,
    released: JSON.stringify(raw.releases),
    updated: { PullRequest: updated(raw.PullRequest), Issue: updated(raw.Issue) },
  };
}

function* batches<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size);
}

/** Leaves out those that do not exist, or that the token may not see. */
export async function glanceAt(
  client: GitHubClient,
  names: readonly string[],
  known: readonly string[],
): Promise<Glance[]> {
  const glances: Glance[] = [];
  for (const batch of batches(names, GLANCES_PER_QUERY)) {
    const parameters = batch.map((_, at) => `$owner${at}: String!, $name${at}: String!`);
    const parts = batch.map((_, at) => `r${at}: repository(owner: $owner${at}, name: $name${at}) { ${GLANCE} }`);
    const variables = batch.flatMap((name, at) =>
      name.split('/').map((part, side) => [`${side ? 'name' : 'owner'}${at}`, part]),
    );
    const text = `query(${parameters}) { rateLimit { cost } ${parts.join(' ')} }`;
    const data = await client.query<Record<string, RawGlance | null>>(() => ({
      text,
      variables: Object.fromEntries(variables),
    }));
    for (const [at, name] of batch.entries()) {
      const raw = data[`r${at}`];
      if (raw)
        glances.push(glanceOf(raw, known.find((one) => one.toLowerCase() === name.toLowerCase()) ?? raw.nameWithOwner));
    }
  }
  return glances;
}

/** The names of an organisation's or user's own repositories that were pushed to last, without forks and archives. */
export async function mostActive(client: GitHubClient, owner: string, count: number): Promise<string[]> {
  const text = `query($owner: String!, $after: String) {
    rateLimit { cost }
    repositoryOwner(login: $owner) {
      repositories(first: 100, after: $after, isFork: false, ownerAffiliations: [OWNER], orderBy: { field: PUSHED_AT, direction: DESC }) {
        nodes { nameWithOwner isArchived isEmpty } ${PAGE_INFO}
      }
    }
  }`;
  type Listed = { nameWithOwner: string; isArchived: boolean; isEmpty: boolean };
  const names: string[] = [];
  let after: string | null = null;
  do {
    const data: { repositoryOwner: { repositories: Page<Listed> } | null } = await client.query(() => ({
      text,
      variables: { owner, after },
    }));
    if (!data.repositoryOwner) throw new UserError(`${client.site.origin} has no organisation or user called ${owner}`);
    const page = data.repositoryOwner.repositories;
    for (const { nameWithOwner, isArchived, isEmpty } of itemsOf(page))
      if (!isArchived && !isEmpty) names.push(nameWithOwner);
    after = page.pageInfo.hasNextPage ? page.pageInfo.endCursor : null;
  } while (after !== null && names.length < count);
  return names.slice(0, count);
}

interface RawRelease {
  tagName: string;
  name: string | null;
  description: string | null;
  url: string;
  /** Null for a draft. */
  publishedAt: string | null;
}

function releaseOf({ tagName, name, description, url, publishedAt }: RawRelease): HostedRelease[] {
  return publishedAt
    ? [{ tag: tagName, title: name ?? '', body: redact(description ?? ''), url, time: seconds(publishedAt) }]
    : [];
}

/** The published releases of each repository. */
export async function releasesOf(
  client: GitHubClient,
  glances: readonly Glance[],
): Promise<Map<Glance, HostedRelease[]>> {
  const all = new Map(glances.map((glance): [Glance, HostedRelease[]] => [glance, []]));
  const followUps = new FollowUps();
  const connection = { type: 'Repository', field: 'releases', selection: 'tagName name description url publishedAt' };
  for (const [{ id }, own] of all)
    followUps.add<RawRelease>(id, connection, (items) => own.push(...items.flatMap(releaseOf)));
  await followUps.finish(client);
  return all;
}

/** Whose account each email is, or null, found through one commit that it signed. */
export async function* accountsBehind(
  client: GitHubClient,
  { id }: Glance,
  commits: readonly (readonly [email: string, hash: string])[],
): AsyncGenerator<[email: string, account: Account | null][]> {
  type Signed = { author: { user: { login: string } | null } | null } | null;
  for (const batch of batches(commits, 100)) {
    const parameters = batch.map((_, at) => `$c${at}: GitObjectID`);
    const parts = batch.map((_, at) => `c${at}: object(oid: $c${at}) { ... on Commit { author { user { login } } } }`);
    const text = `query($id: ID!, ${parameters}) { rateLimit { cost } node(id: $id) { ... on Repository { ${parts.join(' ')} } } }`;
    const variables = { id, ...Object.fromEntries(batch.map(([, hash], at) => [`c${at}`, hash])) };
    const { node } = await client.query<{ node: Record<string, Signed> | null }>(() => ({ text, variables }));
    // A commit that has not been pushed says nothing yet.
    yield batch.flatMap(([email], at) => (node?.[`c${at}`] ? [[email, node[`c${at}`]?.author?.user ?? null]] : []));
  }
}
