import ignore from 'ignore';
import { DAY, foldersAround, handleId, ownerFactId, shareOfCommit } from '../../graph/history.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { Roster } from './roster.ts';
import { plainNode, type Rows } from './rows.ts';
import type { Step, Timeline } from './timeline.ts';

interface Rule {
  matches(path: string): boolean;
  owners: string[];
  line: number;
}

function parseCodeowners(text: string): Rule[] {
  return text.split('\n').flatMap((row, at) => {
    const [pattern, ...owners] = row
      .replace(/(^|\s)#.*/s, '')
      .trim()
      .split(/(?<!\\)\s+/);
    // A line in brackets is a GitLab section, not a pattern.
    if (!pattern || /^\^?\[|^!/.test(pattern)) return [];
    const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(pattern);
    // Unlike in .gitignore, `docs/*` does not reach into the folders of docs.
    const isShallow = pattern.endsWith('/*');
    const matches = (path: string): boolean =>
      matcher.ignores(path) && !(isShallow && path.includes('/') && matcher.ignores(path.replace(/[^/]+$/, '')));
    return [{ matches, owners: owners.filter((owner) => owner.includes('@')), line: at + 1 }];
  });
}

/** The owners that CODEOWNERS declares for each file: those of the last rule that matches. */
export function addDeclaredOwners(rows: Rows, { repository }: Timeline, roster: Roster): void {
  const { codeowners, files, scope } = repository;
  if (!codeowners) return;
  const rules = parseCodeowners(codeowners.text);
  for (const path of files) {
    const rule = rules.findLast(({ matches }) => matches(path));
    for (const handle of new Set(rule?.owners)) {
      const props = { handle, rule: `${scope}${codeowners.path}:${rule?.line}` };
      rows.edge('OWNED_BY', scope + path, roster.named(handle)?.id ?? handleId(handle), props);
    }
  }
}

const HALF_LIFE = 365 * DAY;
/** How far ahead of the owner somebody must get to take over, so that two equals do not swap every week. */
const TAKEOVER = 1.5;

interface Tenure {
  person: GraphNode;
  since: Step;
}

interface Folder {
  /** Each person's work, as of the time given with it. */
  work: Map<GraphNode, { amount: number; time: number }>;
  tenures: Tenure[];
}

function record(folder: Folder, person: GraphNode, step: Step): void {
  const { time } = step.commit;
  const standing = (who: GraphNode): number => {
    const work = folder.work.get(who);
    return work ? work.amount * 0.5 ** ((time - work.time) / HALF_LIFE) : 0;
  };
  const amount = standing(person) + shareOfCommit(step.edited.length);
  folder.work.set(person, { amount, time });
  const owner = folder.tenures.at(-1)?.person;
  if (!owner || (owner !== person && amount > TAKEOVER * standing(owner) + 1))
    folder.tenures.push({ person, since: step });
}

/** Replays history to find who has led each folder. Every change of hands is a fact that supersedes the one before. */
export function addActualOwners(rows: Rows, { steps, files, repository }: Timeline): void {
  const folders = new Map<string, Folder>();
  const foldersOf = new Map<string, Folder[]>();
  for (const path of files) {
    const names = foldersAround(path).slice(repository.scope ? 1 : 0);
    for (const name of names) if (!folders.has(name)) folders.set(name, { work: new Map(), tenures: [] });
    foldersOf.set(
      path,
      names.map((name) => folders.get(name) as Folder),
    );
  }

  for (const step of steps.filter(({ counts }) => counts).sort((a, b) => a.commit.time - b.commit.time)) {
    const { edited, authors } = step;
    const touched =
      edited.length === 1
        ? foldersOf.get(edited[0] as string)
        : new Set(edited.flatMap((path) => foldersOf.get(path) ?? []));
    for (const folder of touched ?? [])
      for (const person of authors) if (!person.props?.bot) record(folder, person, step);
  }

  for (const [name, { tenures }] of folders) {
    const idAt = (at: number): string => ownerFactId(name, at === tenures.length - 1 ? undefined : at + 1);
    for (const [at, { person, since }] of tenures.entries()) {
      const props = { folder: name, current: at === tenures.length - 1 };
      const signature = `${person.name} ${props.current ? 'leads' : 'led'} ${name || 'the repository'}`;
      rows.node(plainNode('Fact', idAt(at), `owner of ${name || '.'}`, { signature, time: since.commit.time, props }));
      rows.edge('OWNED_BY', idAt(at), person.id);
      rows.edge('CITES', idAt(at), since.id);
      if (at > 0) rows.edge('SUPERSEDES', idAt(at), idAt(at - 1));
    }
  }
}
