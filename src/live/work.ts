// The inside of a worker process.
import { constants, getPriority, setPriority } from 'node:os';
import { HISTORY_VERSION } from '../ingest/git/read.ts';
import { Project } from '../project/project.ts';
import { prepare, type Request } from '../questions/answer.ts';
import { failureOf, isCallersSetting, type Reply } from './protocol.ts';
import type { Job } from './worker.ts';

/** `fresh` gives the project with its graph up to date. An event that needs no graph does not call it. */
export type HookHandler = (payload: object, root: string, fresh: () => Promise<Project>) => Promise<unknown>;

let settings: Record<string, string | undefined> = {};

/** Jobs run one at a time, so each can have its caller's environment. */
function adopt(env: Record<string, string>): void {
  for (const name of Object.keys(settings)) delete process.env[name];
  settings = Object.fromEntries(Object.entries(env).filter(([name]) => isCallersSetting(name)));
  Object.assign(process.env, settings);
}

/** True if there was new history. */
async function doChores(fresh: () => Promise<Project>): Promise<boolean> {
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  const project = await fresh();
  const history = (): Promise<unknown> => project.read((graph) => graph.meta(HISTORY_VERSION));
  const before = await history();
  await project.satisfy(['ranks', 'history']);
  return before !== (await history());
}

/** Serves the parent's jobs, and ends once it has gone and they are done. */
export function work(root: string, onHook: HookHandler): void {
  const project = Project.open(root);
  const send = (reply: Reply): unknown => process.send?.({ ...reply, generation: project.generation }, () => {});
  const onProgress = (progress: string): unknown => send({ progress });
  /** At the start, and after a failed update, anything may have changed. */
  let isUnsure = true;

  async function refresh(paths?: readonly string[]): Promise<void> {
    const known = isUnsure ? undefined : paths;
    isUnsure = true;
    await project.refresh({ paths: known, onProgress });
    isUnsure = false;
  }

  async function fresh(): Promise<Project> {
    if (isUnsure) await refresh();
    return project;
  }

  async function perform(job: Job): Promise<unknown> {
    if (job.kind === 'sync') return refresh(job.paths);
    if (job.kind === 'chores') return doChores(fresh);
    adopt(job.env);
    if (job.kind === 'hook') return onHook(job.payload, root, fresh);
    const prepared = await prepare(job.payload as Request);
    return (await fresh()).answer(prepared, { refresh: false, onProgress });
  }

  let queue: Promise<unknown> = Promise.resolve();
  process.on('message', (job: Job) => {
    queue = queue
      .then(() => perform(job))
      .then(
        (result) => send({ result }),
        (error) => send({ failure: failureOf(error) }),
      );
  });
  process.on('disconnect', () => {
    queue.then(() => {
      project.close();
      process.exit();
    });
  });
}
