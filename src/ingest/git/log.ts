import { hashText } from '../../graph/hash.ts';
import { COMMIT_NAME_LENGTH, commitId } from '../../graph/history.ts';
import type { GraphNode } from '../../graph/model.ts';
import { GitError, git, gitFields } from '../../platform/git.ts';
import { redact, redactTokens } from '../../platform/redact.ts';
import type { CommitRecord } from './commit.ts';
import { closedNumbers, isFormatting, pullClaim, revertClaim, trailerPeople } from './messages.ts';
import { plainNode } from './rows.ts';

export interface Logged {
  record: CommitRecord;
  subject: string;
  body: string;
}

/** How closely a commit's changes can be read, which depends on the objects at hand. */
export type Detail = 'renames' | 'moves' | 'messages';

const DETAIL_FLAGS: Record<Detail, string[]> = {
  renames: ['--name-status', '-M50%', '-l1000'],
  // An unchanged file is recognised by its hash, so this reads no file's contents.
  moves: ['--name-status', '-M100%'],
  messages: [],
};
const LESS_DETAIL: Partial<Record<Detail, Detail>> = { renames: 'moves', moves: 'messages' };
/** Each commit with a missing object costs two more runs of git. Past this many, the rest are read in less detail. */
const MOST_RETRIES = 50;
const MOST_MESSAGE = 8000;
const HEADER_FIELDS = 4;
/** Of the year 9999. Git takes any number as a date. */
const LAST_SECOND = 253_402_300_799;

/** The arguments for the `git log` that history is read from. They override whatever the user has configured. */
export function logArguments(detail: Detail): string[] {
  const fixed = ['-z', '--root', '--no-notes', '--no-mailmap', '--no-relative', '--diff-merges=off'];
  return ['log', ...fixed, '--format=%x01%H %P%x00%an <%ae>%x00%at%x00%B', ...DETAIL_FLAGS[detail]];
}

/** Returns the same fields always, and leaves most undefined, which keeps many thousand records small and quick. */
function parseHeader([hashes = '', author = '', time = '', text = '']: readonly string[]): Logged {
  const [hash = '', ...parents] = hashes.slice(1).trimEnd().split(' ');
  const message = text.slice(0, MOST_MESSAGE).replaceAll('\r\n', '\n').trim();
  const end = message.indexOf('\n');
  const subject = redactTokens(end < 0 ? message : message.slice(0, end).trimEnd());
  const body = end < 0 ? '' : redact(message.slice(end).trimStart());
  const some = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);
  const record: CommitRecord = {
    hash,
    parents,
    author,
    time: Math.min(Number(time) || 0, LAST_SECOND),
    subjectKey: hashText(subject),
    changes: [],
    coauthors: some(trailerPeople(body, 'co-authored-by')),
    reviewers: some(trailerPeople(body, 'reviewed-by')),
    pull: pullClaim(subject, body, parents.length > 1),
    revert: revertClaim(subject, body),
    closes: some(closedNumbers(message)),
    formatting: isFormatting(subject) || undefined,
  };
  return { record, subject, body };
}

/** Reads whole commits from the front of `fields`, and returns the rest. */
function parseCommits(fields: string[], isEnd: boolean, into: Logged[]): string[] {
  let start = 0;
  while (start + HEADER_FIELDS <= fields.length) {
    const changes: string[] = [];
    let at = start + HEADER_FIELDS;
    while (at < fields.length && fields[at]?.[0] !== '\x01') {
      const status = (fields[at] as string).trimStart();
      const isRename = status[0] === 'R';
      if (isRename) changes.push(`${status === 'R100' ? '=' : 'R'}${fields[at + 1]}\0${fields[at + 2]}`);
      else changes.push(status + fields[at + 1]);
      at += isRename ? 3 : 2;
    }
    if (at >= fields.length && !isEnd) break;
    const logged = parseHeader(fields.slice(start, start + HEADER_FIELDS));
    logged.record.changes = changes;
    into.push(logged);
    start = at;
  }
  return fields.slice(start);
}

/** Passes on every commit that git printed, and returns its error if it then failed. */
async function runLog(
  root: string,
  args: string[],
  input: string | undefined,
  take: (batch: Logged[]) => void,
): Promise<GitError | undefined> {
  let rest: string[] = [];
  let failure: GitError | undefined;
  function parse(fields: string[], isEnd: boolean): void {
    const batch: Logged[] = [];
    rest = parseCommits(rest.concat(fields), isEnd, batch);
    take(batch);
  }
  try {
    for await (const fields of gitFields(root, args, { input })) parse(fields, false);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    failure = error;
  }
  // Git compares a commit's files before it prints any of it, so even a failed run ends with a whole commit.
  parse([], true);
  return failure;
}

/** Reads the commits of `range`. One whose objects are missing, as in a partial clone, is read in less detail. */
export async function readLog(
  root: string,
  range: readonly string[],
  detail: Detail,
  take: (batch: Logged[]) => void,
): Promise<void> {
  const seen = new Set<string>();
  function note(batch: Logged[]): void {
    for (const { record } of batch) seen.add(record.hash);
    take(batch);
  }

  async function readEach(hashes: string[], level: Detail): Promise<void> {
    for (let retries = 0, left = hashes; left.length > 0; retries++) {
      const args = [...logArguments(level), '--no-walk=unsorted', '--stdin'];
      const failure = await runLog(root, args, `${left.join('\n')}\n`, note);
      if (!failure) return;
      const less = LESS_DETAIL[level];
      if (!less) throw failure;
      left = left.filter((hash) => !seen.has(hash));
      await readEach(left.splice(0, retries < MOST_RETRIES ? 1 : left.length), less);
    }
  }

  const walk = ['--ignore-missing', ...range, '--'];
  if (!(await runLog(root, [...logArguments(detail), ...walk], undefined, note))) return;
  const hashes = (await git(root, ['rev-list', ...walk])).split('\n');
  await readEach(
    hashes.filter((hash) => hash && !seen.has(hash)),
    detail,
  );
}

export function commitNode({ record, subject, body }: Logged, scope: string): GraphNode {
  const { hash, time, parents, changes } = record;
  const props = parents.length > 1 ? { files: 0, merge: true } : { files: changes.length };
  const more = { signature: subject, doc: body || undefined, time, props } as Partial<GraphNode>;
  return plainNode('Commit', commitId(hash, scope), hash.slice(0, COMMIT_NAME_LENGTH), more);
}
