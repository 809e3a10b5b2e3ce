// Where an MCP server's answers come from.
import { resolve } from 'node:path';
import { ask } from '../live/ask.ts';
import { UsageError } from '../platform/errors.ts';
import type { Question } from '../questions/question.ts';
import { hasAddress } from '../store/falkordb/address.ts';

export type Arguments = Record<string, unknown>;

export interface Backend {
  /** The parameters that every tool takes, and their types. */
  selectors: Record<string, 'string' | 'boolean'>;
  /** The first and last sentences of the instructions. */
  about: [source: string, selectors: string];
  ask(question: Question, args: Arguments): Promise<string>;
}

export interface ProjectOptions {
  /** The project that is asked when a call names none. */
  folder: string;
  /** How long a call waits for a build before it answers with the progress so far. */
  waitSeconds: number;
}

export function projectBackend(options: ProjectOptions): Backend {
  const hasTeam = hasAddress();
  return {
    selectors: { projectPath: 'string', brain: 'string', ...(hasTeam && { team: 'boolean', repo: 'string' }) },
    about: [
      "Codelore answers from a graph of this repository's code, tests and history, current as of each call.",
      `projectPath names another repository, and brain a GitHub organisation.${hasTeam ? " team asks the team's graph, and repo picks one of its repositories." : ''}`,
    ],
    ask: (question, args) => askProject(question, args, options),
  };
}

/** One graph and no other. A `guest` is a client on another machine. */
export function teamBackend({
  graph,
  guest,
  folder = '',
}: {
  graph?: string;
  guest?: string;
  folder?: string;
}): Backend {
  return {
    selectors: { repo: 'string' },
    about: [
      "Codelore answers from a team's graph of its repositories' code, tests and history, as they were last pushed.",
      'repo picks a repository; without it, one that has the subject answers.',
    ],
    async ask(question, { repo, graph: named, ...input }) {
      if (typeof (repo ?? '') !== 'string') throw new UsageError('repo must be the name of a repository.');
      if ((named ?? graph) !== graph)
        throw new UsageError('This connection is to one graph, which no call can change.');
      const { askTeam } = await import('../project/team/ask.ts');
      const request = { question: question.name, folder, input, textOnly: true };
      return (await askTeam({ graph, repo: (repo as string) || undefined, request }, guest)).text;
    },
  };
}

/** The latest progress in each folder. A call that waits behind a build hears nothing from it. */
const progress = new Map<string, string>();

async function askProject(
  question: Question,
  { projectPath, ...input }: Arguments,
  options: ProjectOptions,
): Promise<string> {
  if (typeof (projectPath ?? '') !== 'string') throw new UsageError('projectPath must be the path of a folder.');
  const folder = resolve(options.folder, String(projectPath ?? ''));
  const request = { question: question.name, folder, input, textOnly: true };
  const answered = ask(request, { keepOpen: true, onProgress: (text) => progress.set(folder, text) }).then(
    ({ text }) => {
      progress.delete(folder);
      return text;
    },
  );
  // Told to ask again, an agent would write twice.
  if (question.writes) return answered;
  let timer: NodeJS.Timeout | undefined;
  const stillBuilding = new Promise<string>((done) => {
    timer = setTimeout(() => done(notReady(progress.get(folder))), options.waitSeconds * 1000);
  });
  return Promise.race([answered, stillBuilding]).finally(() => clearTimeout(timer));
}

function notReady(latest: string | undefined): string {
  return `The graph is still being built${latest ? ` (${latest})` : ''}. The work goes on; ask again in a few seconds.`;
}
