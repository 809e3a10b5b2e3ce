// Pull requests and issues. GitHub charges for each nested connection of each item, so a page asks for just one, the
// timeline, and the few items that need more get it by follow-up.
import { redact } from '../../platform/redact.ts';
import type { Account, Remark, Thread } from '../git/repository.ts';
import type { GitHubClient } from './client.ts';
import { type Connection, FollowUps, itemsOf, PAGE_INFO, type Page } from './follow-ups.ts';

export type ThreadKind = Thread['kind'];

interface RawActor {
  __typename: string;
  login: string;
  name?: string | null;
}

interface RawRemark {
  id: string;
  author: RawActor | null;
  body: string;
  url: string;
  createdAt: string;
  path?: string;
}

type RawEvent =
  | ({ __typename: 'IssueComment' } & RawRemark)
  | ({ __typename: 'PullRequestReview'; state: string } & RawRemark)
  | { __typename: 'AssignedEvent' }
  | { __typename: 'ClosedEvent'; closer: { number?: number; repository?: { nameWithOwner: string } } | null };

interface RawThread extends RawRemark {
  number: number;
  title: string;
  updatedAt: string;
  state: string;
  timelineItems: Page<RawEvent> | null;
  mergedAt?: string | null;
  mergedBy?: RawActor | null;
  mergeCommit?: { oid: string } | null;
}

const ACTOR = '{ __typename login ... on User { name } }';
const REMARK = `id author ${ACTOR} body url createdAt`;
const FIRST_EVENTS = 40;

const TIMELINES: Record<ThreadKind, Connection> = {
  PullRequest: {
    type: 'PullRequest',
    field: 'timelineItems',
    filter: 'itemTypes: [ISSUE_COMMENT, PULL_REQUEST_REVIEW, ASSIGNED_EVENT]',
    selection: `__typename ... on IssueComment { ${REMARK} } ... on PullRequestReview { ${REMARK} state }`,
  },
  Issue: {
    type: 'Issue',
    field: 'timelineItems',
    filter: 'itemTypes: [ISSUE_COMMENT, CLOSED_EVENT, ASSIGNED_EVENT]',
    selection: `__typename ... on IssueComment { ${REMARK} }
      ... on ClosedEvent { closer { ... on PullRequest { number repository { nameWithOwner } } } }`,
  },
};
const LINE_COMMENTS: Connection = { type: 'PullRequestReview', field: 'comments', selection: `${REMARK} path` };
const FILES: Connection = { type: 'PullRequest', field: 'files', selection: 'path' };
const assigneesOf = (type: ThreadKind): Connection => ({
  type,
  field: 'assignees',
  selection: '__typename login name',
});

export const THREAD_FIELDS: Record<ThreadKind, string> = { PullRequest: 'pullRequests', Issue: 'issues' };
export const NEWEST_FIRST = 'orderBy: { field: UPDATED_AT, direction: DESC }';

export const seconds = (date: string): number => Date.parse(date) / 1000;

/** A deleted account is null. A bot's login lacks the `[bot]` that its commits have, and a mannequin is nobody's account. */
export function accountOf(actor: RawActor | null | undefined): Account | undefined {
  if (!actor || actor.__typename === 'Mannequin') return undefined;
  if (actor.__typename === 'Bot') return { login: `${actor.login.replace('[bot]', '')}[bot]`, bot: true };
  return { login: actor.login, name: actor.name ?? undefined };
}

function remarkOf({ id, author, body, url, createdAt, path }: RawRemark, verdict?: string): Remark {
  return { key: id, author: accountOf(author), time: seconds(createdAt), body: redact(body), url, verdict, path };
}

/** The thread as far as it is known. `followUps` fills in the rest. */
function threadOf(kind: ThreadKind, raw: RawThread, repository: string, followUps: FollowUps): Thread {
  const { author, time, body, url } = remarkOf(raw);
  const thread: Thread = {
    ...{ kind, number: raw.number, title: redact(raw.title), body, url, time, author },
    state: raw.state.toLowerCase() as Thread['state'],
    updated: seconds(raw.updatedAt),
    assignees: [],
    remarks: [],
  };
  if (raw.mergedAt)
    thread.merge = { time: seconds(raw.mergedAt), by: accountOf(raw.mergedBy), commit: raw.mergeCommit?.oid };
  if (kind === 'PullRequest' && thread.state === 'open') {
    const files: string[] = [];
    thread.files = files;
    followUps.add<{ path: string }>(raw.id, FILES, (items) => files.push(...items.map(({ path }) => path)));
  }

  let isAssigned = false;
  function take(event: RawEvent): void {
    if (event.__typename === 'IssueComment') thread.remarks.push(remarkOf(event));
    // A pending review is a draft that only its author sees.
    if (event.__typename === 'PullRequestReview' && event.state !== 'PENDING') {
      thread.remarks.push(remarkOf(event, event.state.toLowerCase()));
      followUps.add<RawRemark>(event.id, LINE_COMMENTS, (items) =>
        thread.remarks.push(...items.map((item) => remarkOf(item))),
      );
    }
    if (
      event.__typename === 'ClosedEvent' &&
      event.closer?.number &&
      event.closer.repository?.nameWithOwner === repository
    ) {
      thread.closedBy = [...(thread.closedBy ?? []), event.closer.number];
    }
    if (event.__typename === 'AssignedEvent' && !isAssigned) {
      isAssigned = true;
      followUps.add<RawActor>(raw.id, assigneesOf(kind), (items) =>
        thread.assignees.push(...items.flatMap((item) => accountOf(item) ?? [])),
      );
    }
  }
  followUps.resume(raw.id, TIMELINES[kind], raw.timelineItems, (events: RawEvent[]) => events.forEach(take));
  return thread;
}

export interface ThreadRequest {
  /** `owner/name`. */
  repository: string;
  kind: ThreadKind;
  after: string | null;
  /** Threads last updated before this are known already. */
  since: number;
}

export interface ThreadPage {
  threads: Thread[];
  /** Where the next page starts. Null once there is nothing more that is new. */
  next: string | null;
}

/** Every thread that is new or changed, whole, in pages from the most recently updated down. */
export async function* threadPages(client: GitHubClient, request: ThreadRequest): AsyncGenerator<ThreadPage> {
  const { repository, kind, since } = request;
  const [owner, name] = repository.split('/');
  const { filter, selection } = TIMELINES[kind];
  const merge = kind === 'PullRequest' ? `mergedAt mergedBy ${ACTOR} mergeCommit { oid }` : '';
  const text = `query($owner: String!, $name: String!, $first: Int!, $after: String) {
    rateLimit { cost }
    repository(owner: $owner, name: $name) {
      nameWithOwner
      page: ${THREAD_FIELDS[kind]}(first: $first, after: $after, ${NEWEST_FIRST}) {
        nodes {
          ${REMARK} number title updatedAt state ${merge}
          timelineItems(first: ${FIRST_EVENTS}, ${filter}) { nodes { ${selection} } ${PAGE_INFO} }
        }
        ${PAGE_INFO}
      }
    }
  }`;
  // A sync seldom finds much, and a small page comes sooner.
  let [first, largest] = [since > 0 ? 25 : 100, 100];
  let { after } = request;
  do {
    const data = await client.query<{ repository: { nameWithOwner: string; page: Page<RawThread> } | null }>(
      () => ({ text, variables: { owner, name, first, after } }),
      () => {
        largest = first = Math.ceil(first / 2);
      },
    );
    if (!data.repository) return;
    const { nameWithOwner, page } = data.repository;
    const items = itemsOf(page);
    const fresh = items.filter(({ updatedAt }) => seconds(updatedAt) >= since);
    const followUps = new FollowUps();
    const threads = fresh.map((raw) => threadOf(kind, raw, nameWithOwner, followUps));
    await followUps.finish(client);
    for (const { remarks } of threads) remarks.sort((a, b) => a.time - b.time || (a.key < b.key ? -1 : 1));
    after = fresh.length === items.length && page.pageInfo.hasNextPage ? page.pageInfo.endCursor : null;
    first = largest;
    yield { threads, next: after };
  } while (after !== null);
}
