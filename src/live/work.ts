// The inside of a worker process.
import { constants, getPriority, setPriority } from 'node:os';
import { HISTORY_VERSION } from '../ingest/git/read.ts';
import { Project } from '../project/project.ts';
import { prepare, type Request } from '../questions/answer.ts';
import { failureOf, type Reply, type Task } from './protocol.ts';
import type { Job } from './worker.ts';

/** `fresh` gives the project with its graph up to date. An event that needs no graph does not call it. */
export type HookHandler = (payload: object, root: string, fresh: () => Promise<Project>) => Promise<unknown>;

let settings: Task['env'] = {};
let underSettings: Promise<unknown> = Promise.resolve();
let adopted: Promise<unknown> = Promise.resolve();

/** Tasks overlap, so that a slow question holds up no other, unless their callers' environments differ. */
function withSettings<Result>(env: Task['env'], task: () => Promise<Result>): Promise<Result> {
  if (JSON.stringify(env) !== JSON.stringify(settings)) {
    const before = settings;
    settings = env;
    adopted = underSettings.then(() => {
      for (const name of Object.keys(before)) delete process.env[name];
      Object.assign(process.env, env);
    });
  }
  const result = adopted.then(task);
  underSettings = Promise.allSettled([underSettings, result]).then(() => {});
  return result;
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
  const send = (reply: Reply, id?: number): unknown =>
    process.send?.({ ...reply, id, generation: project.generation }, () => {});
  const onProgress = (progress: string): unknown => send({ progress });
  /** Whether the latest update went well. At the start, and after one that did not, anything may have changed. */
  let synced = Promise.resolve(false);

  function sync(paths: readonly string[] | undefined): Promise<unknown> {
    const update = synced.then(async (isSure) => {
      if (!isSure || paths?.length !== 0) await project.refresh({ paths: isSure ? paths : undefined, onProgress });
    });
    synced = update.then(
      () => true,
      () => false,
    );
    return update;
  }

  const fresh = (): Promise<Project> => sync([]).then(() => project);

  async function answer(request: Request): Promise<unknown> {
    const prepared = await prepare(request);
    return (await fresh()).answer(prepared, { refresh: false, onProgress });
  }

  function perform(job: Job): Promise<unknown> {
    if (job.kind === 'sync') return sync(job.paths);
    if (job.kind === 'chores') return doChores(fresh);
    const { kind, payload, env } = job;
    return withSettings(env, () => (kind === 'hook' ? onHook(payload, root, fresh) : answer(payload as Request)));
  }

  let allDone: Promise<unknown> = Promise.resolve();
  process.on('message', ({ id, job }: { id: number; job: Job }) => {
    const done = perform(job).then(
      (result) => send({ result }, id),
      (error) => send({ failure: failureOf(error) }, id),
    );
    allDone = allDone.then(() => done);
  });
  process.on('disconnect', async () => {
    await allDone;
    project.close();
    process.exit();
  });
}
