// The graphs that a server offers, and how each is asked.
import { basename } from 'node:path';
import { type AskOptions, ask } from '../live/ask.ts';
import { isProject, registeredRoots } from '../live/projects.ts';
import { UsageError } from '../platform/errors.ts';
import { folderKey } from '../platform/paths.ts';
import { brainNames } from '../project/brain.ts';
import type { Answer } from '../questions/answer.ts';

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

/** The server's own graph first, if it has one, then the daemon's projects and the brains. */
export function listSources(folder: string, own: Source | undefined): Source[] {
  const projects = registeredRoots().filter(isProject).sort().map(projectSource);
  const brains = brainNames().map(
    (name): Source => ({ id: `brain:${name}`, kind: 'brain', name, folder, selector: { brain: name } }),
  );
  return [...(own ? [own] : []), ...[...projects, ...brains].filter(({ id }) => id !== own?.id)];
}

export function askSource(
  { folder, selector }: Source,
  question: string,
  input: object = {},
  options: AskOptions = {},
): Promise<Answer> {
  // Only `?project=` picks the graph, so that a request reaches none but those that are listed.
  const picker = ['brain', 'team'].find((key) => key in input);
  if (picker) throw new UsageError(`Pick the graph with ?project=, not with "${picker}".`);
  return ask({ question, folder, input: { ...input, ...selector } }, { keepOpen: true, ...options });
}
