// GitHub's deliveries: checked, recorded and answered at once, and then worked on one at a time.
import { createHash, createHmac } from 'node:crypto';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { timingSafeEqual } from 'hono/utils/buffer';
import * as z from 'zod/mini';
import { issueId } from '../graph/history.ts';
import { NOTE_PREFIX, type Note, type NoteStore } from '../graph/notes.ts';
import { ask } from '../live/ask.ts';
import { messageOf, UsageError } from '../platform/errors.ts';
import { commentOn, type Destination, destinationOf } from '../project/github.ts';
import { notesAt } from '../project/notes.ts';
import type { Triage } from '../questions/acting/triage.ts';
import { oneLine } from '../questions/format.ts';

export interface WebhookOptions {
  folder: string;
  secret?: string;
  /** Whether to answer an issue on GitHub. */
  comment?: boolean;
}

export const SECRET_VARIABLE = 'CODELORE_WEBHOOK_SECRET';

/** GitHub sends nothing larger. */
const LARGEST_BODY = 25 * 2 ** 20;

const OPENED = z.object({
  issue: z.object({ number: z.int(), node_id: z.optional(z.string()), title: z.string(), body: z.nullish(z.string()) }),
  repository: z.object({
    full_name: z.string().check(z.regex(/^\w[\w-]*\/[\w.-]+$/)),
    html_url: z.optional(z.string()),
  }),
});

interface Job extends z.output<typeof OPENED> {
  to: Destination;
  notes: NoteStore;
  action: Note;
}

export function webhookRoute(options: WebhookOptions): Hono {
  const started = Math.floor(Date.now() / 1000);
  const running = new Set<string>();
  let queue = Promise.resolve();
  const limited = bodyLimit({
    maxSize: LARGEST_BODY,
    onError: (c) => c.json({ error: 'The body is over 25 MB.' }, 413),
  });

  return new Hono().post('/webhook', limited, async (c) => {
    if (!options.secret) return c.json({ error: `The webhook is off: set ${SECRET_VARIABLE}, and start again.` }, 503);
    const body = Buffer.from(await c.req.arrayBuffer());
    const signature = `sha256=${createHmac('sha256', options.secret).update(body).digest('hex')}`;
    if (!(await timingSafeEqual(signature, c.req.header('x-hub-signature-256') ?? '')))
      return c.json({ error: 'The signature is missing or wrong.' }, 401);
    const payload = payloadOf(body, c.req.header('content-type'));
    if (c.req.header('x-github-event') !== 'issues' || payload?.action !== 'opened')
      return c.json({ status: 'ignored' });

    const job = await jobFor(payload, c.req.header('x-github-delivery'), options.folder);
    const { notes, action } = job;
    const [earlier] = await notes.find({ ids: [action.id], also: 'forgotten' });
    // Work that failed, or that an earlier server did not live to finish, is taken up when it is delivered again.
    const isDropped = earlier?.state === 'running' && earlier.time <= started && !running.has(action.id);
    action.revision += earlier && (earlier.state === 'failed' || isDropped) ? earlier.revision : 0;
    if ((await notes.put([action])).length === 0) return c.json({ status: 'duplicate', action: action.id });
    running.add(action.id);
    queue = queue
      .then(() => handle(job, options))
      .catch((error) => console.error(`codelore: ${action.id} was not recorded: ${messageOf(error)}`))
      .finally(() => running.delete(action.id));
    return c.json({ status: 'accepted', action: action.id }, 202);
  });
}

/** A webhook may be set to send its JSON as a form's field. */
function payloadOf(body: Buffer, type = ''): { action?: unknown } | null {
  const text = body.toString();
  try {
    return JSON.parse((type.includes('urlencoded') && new URLSearchParams(text).get('payload')) || text);
  } catch {
    throw new UsageError('The body is not JSON.');
  }
}

const scopeOf = ({ to, repository }: Pick<Job, 'to' | 'repository'>): string =>
  to.owner === undefined ? '' : `${repository.full_name.split('/')[1]}/`;

async function jobFor(payload: unknown, delivery: string | undefined, folder: string): Promise<Job> {
  const { data } = z.safeParse(OPENED, payload);
  if (!data || !delivery)
    throw new UsageError('A delivery needs an X-GitHub-Delivery header, an issue and a repository.');
  const { issue, repository } = data;
  const to = await destinationOf(repository.full_name, folder);
  if (!to) throw new HTTPException(422, { message: `Neither this clone nor a brain is of ${repository.full_name}.` });
  const action: Note = {
    id: NOTE_PREFIX + createHash('sha256').update(delivery).digest('hex').slice(0, 12),
    kind: 'action',
    title: `Triage of ${repository.full_name}#${issue.number}, ${oneLine(issue.title, 200)}`,
    text: 'Received.',
    time: Math.floor(Date.now() / 1000),
    state: 'running',
    cites: [{ id: issueId(issue.number, scopeOf({ to, repository })) }],
    revision: 1,
  };
  return { issue, repository, to, notes: notesAt(folder, to.owner), action };
}

const COMMENTED = 'Commented: ';

async function handle(job: Job, { folder, comment }: WebhookOptions): Promise<void> {
  const { issue, to, notes, action } = job;
  const query = `${issue.title}\n${issue.body ?? ''}`;
  const input = { query, number: issue.number, brain: to.owner, in: scopeOf(job) || undefined };
  const triage = (more = {}) => ask({ question: 'triage', folder, input: { ...input, ...more } }, { keepOpen: true });
  const done: Note = { ...action, text: '', state: 'done', revision: action.revision + 1 };
  try {
    const { text, data } = await triage();
    const { weak, code, people } = data as Triage;
    done.text = text;
    done.cites = [...action.cites, ...(weak ? [] : [...code, ...people]).map(({ id }) => ({ id }))];
    if (comment && !weak && !(await hasCommented(job))) {
      // Anybody can open an issue, and must not be able to read the notes by doing so.
      const body = (await triage({ markdown: true, notes: false })).text;
      done.text += `\n\n${COMMENTED}${await commentOn(to, job.repository.html_url, issue.node_id ?? '', body)}`;
    }
  } catch (error) {
    console.error(`codelore: ${action.id} failed: ${messageOf(error)}`);
    Object.assign(done, { state: 'failed', text: `Failed: ${messageOf(error)}\n\n${done.text}`.trim() });
  }
  await notes.put([done]);
}

/** The signature does not cover a delivery's id, so the same issue may come again under another. */
async function hasCommented({ notes, action }: Job): Promise<boolean> {
  const earlier = await notes.find({ kinds: ['action'], citing: action.cites.map(({ id }) => id) });
  return earlier.some(({ text }) => text.split('\n').at(-1)?.startsWith(COMMENTED));
}
