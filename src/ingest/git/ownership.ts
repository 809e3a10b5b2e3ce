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
  work: Map<GraphNode, number>;
  tenures: Tenure[];
  /** The last commit that was counted here. */
  last?: Step;
}

/** Instead of all earlier work fading, each commit counts for more than those before it: `unit` is its worth. */
function record(folder: Folder, step: Step, unit: number): void {
  if (folder.last === step) return;
  folder.last = step;
  for (const person of step.authors) {
    if (person.props?.bot) continue;
    const amount = (folder.work.get(person) ?? 0) + unit * shareOfCommit(step.edited.length);
    folder.work.set(person, amount);
    const owner = folder.tenures.at(-1)?.person;
    if (owner === person || (owner && amount <= TAKEOVER * (folder.work.get(owner) as number) + unit)) continue;
    folder.tenures.push({ person, since: step });
  }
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
    const unit = 2 ** (step.commit.time / HALF_LIFE);
    for (const path of step.edited) for (const folder of foldersOf.get(path) ?? []) record(folder, step, unit);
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
