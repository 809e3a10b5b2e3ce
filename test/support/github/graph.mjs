// An organisation's data, as the objects that GitHub's schema is executed against.
import { execFileSync } from 'node:child_process';
import { GraphQLError } from 'graphql';

const refusal = (type, message) => new GraphQLError(message, { extensions: { type } });

/** `keyOf` sorts the items and is their cursor, so that paging survives changes as GitHub's does. */
function connection(items, keyOf = (_, at) => String(at).padStart(9, '0'), { descending = false } = {}) {
  return ({ first, after }) => {
    const keyed = items
      .map((item, at) => [keyOf(item, at), item])
      .sort((a, b) => (a[0] < b[0] !== descending ? -1 : 1));
    const left = after ? keyed.filter(([key]) => (descending ? key < atob(after) : key > atob(after))) : keyed;
    const page = left.slice(0, first);
    return {
      totalCount: items.length,
      nodes: page.map(([, item]) => (typeof item.view === 'function' ? item.view() : item)),
      pageInfo: { hasNextPage: left.length > first, endCursor: page.length > 0 ? btoa(page.at(-1)[0]) : null },
    };
  };
}

/** `name[bot]` is a bot, and null a deleted account. */
function actor(login, org) {
  if (!login) return null;
  if (login.endsWith('[bot]')) return { __typename: 'Bot', login: login.slice(0, -5) };
  return { __typename: 'User', login, name: org.people?.[login]?.name ?? null };
}

const EVENT_TYPES = {
  IssueComment: 'ISSUE_COMMENT',
  PullRequestReview: 'PULL_REQUEST_REVIEW',
  AssignedEvent: 'ASSIGNED_EVENT',
  ClosedEvent: 'CLOSED_EVENT',
};

export function rootOf(org, origin) {
  const nodes = new Map();
  const known = (node) => nodes.set(node.id, node).get(node.id);

  function remark(__typename, id, { by, body = '', at, ...rest }, thread) {
    return {
      __typename,
      id,
      author: actor(by, org),
      body,
      createdAt: at ?? thread.at,
      url: `${origin}/${id}`,
      ...rest,
    };
  }

  function threadView(repo, __typename, thread) {
    const id = `${org.login}/${repo.name}/${__typename === 'Issue' ? 'issues' : 'pull'}/${thread.number}`;
    const events = [
      ...(thread.comments ?? []).map((comment, at) => remark('IssueComment', `${id}#c${at}`, comment, thread)),
      ...(thread.reviews ?? []).map(({ comments = [], ...review }, at) => {
        const lines = comments.map((comment, line) =>
          remark('PullRequestReviewComment', `${id}#r${at}-${line}`, comment, thread),
        );
        return known({
          state: 'APPROVED',
          ...remark('PullRequestReview', `${id}#r${at}`, review, thread),
          comments: connection(lines),
        });
      }),
      ...(thread.assignees ?? []).map(() => ({ __typename: 'AssignedEvent' })),
    ];
    const repository = { nameWithOwner: `${org.login}/${repo.name}` };
    if (thread.closedBy)
      events.push({
        __typename: 'ClosedEvent',
        closer: { __typename: 'PullRequest', number: thread.closedBy, repository },
      });
    return known({
      ...remark(__typename, id, thread, thread),
      state: thread.state ?? (thread.mergedBy ? 'MERGED' : 'OPEN'),
      updatedAt: thread.updated ?? thread.at,
      mergedAt: thread.mergedBy ? thread.at : null,
      mergedBy: actor(thread.mergedBy, org),
      mergeCommit: thread.commit ? { oid: thread.commit } : null,
      assignees: connection((thread.assignees ?? []).map((login) => actor(login, org))),
      files: connection((thread.files ?? []).map((path) => ({ path }))),
      timelineItems: (args) =>
        connection(events.filter((event) => args.itemTypes.includes(EVENT_TYPES[event.__typename])))(args),
    });
  }

  function repositoryView(repo) {
    const git = (...args) =>
      execFileSync('git', ['-C', repo.root, ...args], { encoding: 'utf8', maxBuffer: 2 ** 28 }).trim();
    const threads =
      (kind, all = []) =>
      (args) => {
        if (args.orderBy?.field !== 'UPDATED_AT') throw new Error('this server only orders threads by UPDATED_AT');
        const items = all.map((thread) => ({ thread, view: () => threadView(repo, kind, thread) }));
        const keyOf = ({ thread }) => `${thread.updated ?? thread.at} ${String(thread.number).padStart(9, '0')}`;
        return connection(items, keyOf, { descending: args.orderBy.direction === 'DESC' })(args);
      };
    const releases = (repo.releases ?? []).map(({ tag, name, body, at }) => {
      const url = `${origin}/${org.login}/${repo.name}/releases/tag/${tag}`;
      return { tagName: tag, name, description: body, url, publishedAt: at, updatedAt: at ?? '2025-01-01T00:00:00Z' };
    });
    let emails;
    return known({
      __typename: 'Repository',
      id: `${org.login}/${repo.name}`,
      nameWithOwner: `${org.login}/${repo.name}`,
      url: `${origin}/${org.login}/${repo.name}`,
      pushedAt: repo.pushedAt ?? '2026-01-01T00:00:00Z',
      isArchived: repo.isArchived ?? false,
      isEmpty: !repo.root,
      defaultBranchRef: () =>
        repo.root && { name: 'main', target: { __typename: 'Commit', oid: git('rev-parse', 'main') } },
      pullRequests: threads('PullRequest', repo.pulls),
      issues: threads('Issue', repo.issues),
      releases: connection(releases),
      object({ oid }) {
        emails ??= new Map(
          git('log', '--format=%H %ae', 'main')
            .split('\n')
            .map((line) => line.split(' ')),
        );
        const login = Object.keys(org.people ?? {}).find((one) => org.people[one].email === emails.get(oid));
        return emails.has(oid) ? { __typename: 'Commit', author: { user: actor(login, org) } } : null;
      },
    });
  }

  const same = (a, b) => a.toLowerCase() === b.toLowerCase();
  return {
    addComment({ input }) {
      const url = `${origin}/comments/${org.posted.push({ ...input })}`;
      return { commentEdge: { node: { url } } };
    },
    node({ id }) {
      if (!nodes.has(id)) throw refusal('NOT_FOUND', `Could not resolve to a node with the global id of '${id}'`);
      return nodes.get(id);
    },
    repository({ owner, name }) {
      const repo = same(owner, org.login) && org.repositories.find((one) => same(one.name, name));
      if (!repo) throw refusal('NOT_FOUND', `Could not resolve to a Repository with the name '${owner}/${name}'.`);
      return repositoryView(repo);
    },
    repositoryOwner({ login }) {
      if (!same(login, org.login)) return null;
      const repositories = (args) => {
        const listed = org.repositories
          .filter((repo) => args.isFork === undefined || !!repo.isFork === args.isFork)
          .map(repositoryView);
        return connection(listed, (repo) => `${repo.pushedAt} ${repo.id}`, { descending: true })(args);
      };
      return { __typename: 'Organization', repositories };
    },
  };
}
