import { findRoot } from '../platform/paths.ts';
import type { Answer, Request } from '../questions/answer.ts';
import { takeBrain, takeTeam } from '../questions/graph-option.ts';
import { daemonIsOff, delegate } from './client.ts';

export interface AskOptions {
  /** Takes one line about long work, such as a first build. */
  onProgress?(text: string): void;
  /** Keeps the project open for later questions, as a server wants. */
  keepOpen?: boolean;
}

/** The one way in which every front end asks a question: the daemon answers if it can, and else this process. */
export async function ask(request: Request, options: AskOptions = {}): Promise<Answer> {
  const team = takeTeam(request);
  if (team) return (await import('../project/team/ask.ts')).askTeam(team);
  const brain = takeBrain(request);
  if (brain) return (await import('../project/brain.ts')).askBrain(brain.owner, brain.request, options);
  const task = { kind: 'ask', payload: request, fromAgent: options.keepOpen } as const;
  const warm = daemonIsOff() ? undefined : await delegate<Answer>(findRoot(request.folder), task, options.onProgress);
  return warm ?? (await import('../project/ask.ts')).askHere(request, options);
}
