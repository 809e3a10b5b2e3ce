import { commentId, issueId } from '../../graph/history.ts';
import type { GraphNode, Properties } from '../../graph/model.ts';
import { closedNumbers, mentionedNumbers } from './messages.ts';
import type { Pull, Pulls } from './pulls.ts';
import type { Thread } from './repository.ts';
import type { Reviews } from './reviews.ts';
import type { Roster } from './roster.ts';
import { plainNode, type Rows } from './rows.ts';
import type { Timeline } from './timeline.ts';

/** The lasting store keeps whole texts. The graph keeps their beginnings, for it is mostly text by size. */
const MOST_BODY = 4000;
const MOST_COMMENT = 1000;

const clip = (text: string, length: number): string => (text.length > length ? `${text.slice(0, length)}…` : text);

/** Pull requests and issues, with the people, commits and comments of each. */
export function addDiscussions(rows: Rows, timeline: Timeline, pulls: Pulls, roster: Roster, reviews: Reviews): void {
  const { repository, steps, files } = timeline;
  const { scope } = repository;
  const issues = new Map(repository.hosted?.threads.filter(({ kind }) => kind === 'Issue').map((t) => [t.number, t]));
  const nameOf = (number: number): string => `${scope.slice(0, -1)}#${number}`;

  function addMentions(from: string, text: string, own: number): void {
    for (const number of new Set(mentionedNumbers(text))) {
      const to = issues.has(number) ? issueId(number, scope) : pulls.byNumber.get(number)?.id;
      if (to && number !== own) rows.edge('MENTIONS', from, to);
    }
  }

  function addCloses(from: string, numbers: readonly number[]): void {
    for (const number of numbers) if (!pulls.byNumber.has(number)) rows.edge('CLOSES', from, issueId(number, scope));
  }

  function addThread(id: string, thread: Thread): void {
    addMentions(id, thread.body, thread.number);
    for (const account of thread.assignees) rows.edge('ASSIGNED_TO', id, roster.holder(account).id);
    for (const { key, author, time, body, url, verdict, path } of thread.remarks) {
      if (!body.trim()) continue;
      const comment = commentId(key);
      const props = { url, ...(verdict && { verdict }), ...(path && { file: scope + path }) };
      const name = `comment on ${nameOf(thread.number)}`;
      rows.node(plainNode('Comment', comment, name, { doc: clip(body, MOST_COMMENT), time, props }));
      rows.edge('PART_OF', comment, id);
      if (author) rows.edge('AUTHORED', roster.holder(author).id, comment, { time });
      addMentions(comment, body, thread.number);
    }
  }

  function addReviews({ id, thread, author, merger, time }: Pull): void {
    const verdicts = new Map<GraphNode, Properties>();
    for (const remark of thread?.remarks ?? []) {
      if (!remark.verdict || !remark.author) continue;
      verdicts.set(roster.holder(remark.author), { verdict: remark.verdict, time: remark.time });
    }
    if (author) verdicts.delete(author);
    for (const [reviewer, props] of verdicts) rows.edge('REVIEWED', reviewer.id, id, props);
    if (merger) rows.edge('MERGED', merger.id, id, merger === author ? { time, own: true } : { time });
    // Git records no reviews, but whoever merges somebody else's work has accepted it.
    if (author) reviews.add(new Set([...verdicts.keys(), ...(merger ? [merger] : [])]), author, id, time);
  }

  for (const pull of [...pulls.byNumber.values(), ...pulls.displaced]) {
    const { id, number, title, thread, author, time, isDisplaced } = pull;
    const props = {
      number,
      state: thread?.state ?? 'merged',
      ...(thread && { url: thread.url }),
      ...(isDisplaced && { displaced: true }),
    };
    const doc = thread?.body ? clip(thread.body, MOST_BODY) : undefined;
    rows.node(plainNode('PullRequest', id, nameOf(number), { signature: title, doc, time, props }));
    if (author) rows.edge('AUTHORED', author.id, id, { time });
    addReviews(pull);
    if (!thread) continue;
    addThread(id, thread);
    if (thread.state !== 'closed') addCloses(id, closedNumbers(thread.body));
    for (const path of thread.files ?? []) if (files.has(scope + path)) rows.edge('TOUCHED', id, scope + path);
  }

  for (const thread of issues.values()) {
    const { number, title, body, time, state, url, author } = thread;
    const id = issueId(number, scope);
    const doc = clip(body, MOST_BODY) || undefined;
    rows.node(plainNode('Issue', id, nameOf(number), { signature: title, doc, time, props: { number, state, url } }));
    if (author) rows.edge('AUTHORED', roster.holder(author).id, id, { time });
    addThread(id, thread);
    for (const closer of thread.closedBy ?? []) {
      const pull = pulls.byNumber.get(closer);
      if (pull) rows.edge('CLOSES', pull.id, id);
    }
  }

  for (const [place, { id, commit, authors }] of steps.entries()) {
    const pull = pulls.byPlace[place];
    if (pull) rows.edge('PART_OF', id, pull.id);
    if (commit.closes) addCloses(id, commit.closes);
    if (!commit.reviewers) continue;
    const reviewers = new Set(commit.reviewers.map((signature) => roster.signer(repository, signature)));
    reviewers.delete(authors[0] as GraphNode);
    for (const reviewer of reviewers)
      rows.edge('REVIEWED', reviewer.id, id, { verdict: 'approved', time: commit.time });
    if (!pull?.thread) reviews.add(reviewers, authors[0] as GraphNode, id, commit.time);
  }
}
