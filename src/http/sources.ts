// The graphs that a server offers, and how each is asked.
import { basename } from 'node:path';
import { type AskOptions, ask } from '../live/ask.ts';
import { isProject, registeredRoots } from '../live/projects.ts';
import { UsageError, UserError } from '../platform/errors.ts';
import { folderKey } from '../platform/paths.ts';
import { brainNames } from '../project/brain.ts';
import type { Answer } from '../questions/answer.ts';
import { hasAddress } from '../store/falkordb/address.ts';

export interface Source {
  /** What `?project=` takes. */
  id: string;
  kind: 'project' | 'brain' | 'team';
  name: string;
  /** A project's root. For the others, the folder that the server was started in. */
  folder: string;
  /** What each question's input needs to reach this graph, as in `{ brain: 'acme' }`. */
  selector: Record<string, unknown>;
}

export function projectSource(root: string): Source {
  // The hash tells two clones of one name apart, and a part of it is enough for that.
  return { id: folderKey(root).slice(0, -10), kind: 'project', name: basename(root), folder: root, selector: {} };
}

/** The server's own graph first, if it has one, then the daemon's projects, the brains and the team's repositories. */
export async function listSources(folder: string, own: Source | undefined, withTeam = true): Promise<Source[]> {
  const projects = registeredRoots().filter(isProject).sort().map(projectSource);
  const brains = brainNames().map(
    (name): Source => ({ id: `brain:${name}`, kind: 'brain', name, folder, selector: { brain: name } }),
  );
  return [
    ...(own ? [own] : []),
    ...[...projects, ...brains, ...(withTeam ? await teamSources(folder) : [])].filter(({ id }) => id !== own?.id),
  ];
}

/** Each repository of the team's graph. A server that is away must not hide the other graphs. */
async function teamSources(folder: string): Promise<Source[]> {
  if (!hasAddress()) return [];
  const names = await (await import('../project/team/status.ts')).repositoryNames(folder).catch(() => []);
  return names.map((name) => teamSource(folder, name));
}

/** The repository that `folder` is a clone of, or else the first. */
export async function teamSourceFor(folder: string): Promise<Source> {
  const [name] = await (await import('../project/team/status.ts')).repositoryNames(folder);
  if (name === undefined) throw new UserError("nothing has been pushed to the team's graph: run `codelore team push`");
  return teamSource(folder, name);
}

function teamSource(folder: string, name: string): Source {
  return { id: `team:${name}`, kind: 'team', name, folder, selector: { repo: name } };
}

export function askSource(
  { folder, selector }: Source,
  question: string,
  input: object = {},
  options: AskOptions = {},
): Promise<Answer> {
  // Only `?project=` picks the graph, so that a request reaches none but those that are listed.
  const picker = ['brain', 'team', 'graph', 'repo'].find((key) => key in input);
  if (picker) throw new UsageError(`Pick the graph with ?project=, not with "${picker}".`);
  return ask({ question, folder, input: { ...input, ...selector } }, { keepOpen: true, ...options });
}
