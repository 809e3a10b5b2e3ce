import { type Answer, prepare, type Request } from '../questions/answer.ts';
import { Project, type WorkOptions } from './project.ts';

export interface AskHereOptions extends WorkOptions {
  /** Keeps the project open for later questions, as a server wants. */
  keepOpen?: boolean;
}

const kept = new Map<string, Project>();

/** Runs `work` on the project around `folder`, and closes it. */
export async function withProject<Result>(
  folder: string,
  work: (project: Project) => Promise<Result>,
): Promise<Result> {
  const project = Project.open(folder);
  try {
    return await work(project);
  } finally {
    project.close();
  }
}

/** Answers in this process, from a graph that it first brings up to date. */
export async function askHere(request: Request, { keepOpen, onProgress }: AskHereOptions = {}): Promise<Answer> {
  const prepared = await prepare(request);
  if (!keepOpen) return withProject(request.folder, (project) => project.answer(prepared, { onProgress }));
  const opened = Project.open(request.folder);
  const project = kept.get(opened.root) ?? opened;
  kept.set(project.root, project);
  return project.answer(prepared, { onProgress });
}
