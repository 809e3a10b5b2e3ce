// What history says of the code in a diff: who knows it, and what was undone there.
import { commitId } from '../../graph/history.ts';
import type { GraphNode } from '../../graph/model.ts';
import { languageOf } from '../../languages/registry.ts';
import type { FileChange } from '../../platform/diff.ts';
import { tryGitSync } from '../../platform/git.ts';
import { title } from '../format.ts';
import { type Expert, expertsOn } from '../history/experts.ts';
import { type Declared, declaredOwners } from '../history/owners.ts';
import { everybody, listIn, sources } from '../history/past.ts';
import { type Revert, revertsOn } from '../history/reverts.ts';
import { type Topic, topicOfPaths } from '../history/topic.ts';
import type { Context } from '../question.ts';

export interface Background {
  /** Without the change's own authors. */
  people: Expert[];
  declared: Declared[];
  /** Those in the lines of a changed symbol, which is named, come first. */
  reverts: (Revert & { symbol?: string })[];
  revertCount: number;
  gaps: string[];
}

const MOST_PEOPLE = 3;
const MOST_REVERTS = 3;
const MOST_WEIGHED = 20;
/** Tracing lines takes a pass of `git log` for each. */
const MOST_TRACED = 4;

export async function backgroundOf(
  context: Context,
  root: string,
  from: string,
  files: readonly FileChange[],
  symbols: readonly GraphNode[],
): Promise<Background> {
  const { graph } = context;
  const paths = files.map(({ path }) => path);
  // Everybody has edited the change log, and every revert has.
  const code = paths.filter((path) => languageOf(path));
  const topic = await topicOfPaths(graph, code.length > 0 ? code : paths);
  const hashes = tryGitSync(root, ['rev-list', '--no-merges', `${from}..HEAD`])?.match(/\w+/g) ?? [];
  const own = hashes.map((hash) => commitId(hash));
  for (const id of own) topic.commits.delete(id);
  const authors =
    own.length > 0 ? sources(await graph.edges(own, 'in', ['AUTHORED'])) : await askerIn(context, root, topic);
  const { people } = await expertsOn(context, topic, MOST_PEOPLE + authors.length);
  return {
    people: people.filter(({ id }) => !authors.includes(id)).slice(0, MOST_PEOPLE),
    declared: (await declaredOwners(context, { ...topic, paths })).slice(0, MOST_PEOPLE),
    ...(await revertsNear(context, topic, own, symbols)),
    gaps: topic.notes,
  };
}

async function askerIn({ graph, asker }: Context, root: string, { summary }: Topic): Promise<string[]> {
  const email = tryGitSync(root, ['config', 'user.email'])?.trim().toLowerCase() ?? '';
  const name = (await asker?.()) ?? '';
  return (await everybody(graph, summary))
    .filter((person) => listIn(person, 'emails').includes(email) || listIn(person, 'names').includes(name))
    .map(({ id }) => id);
}

async function revertsNear(
  context: Context,
  topic: Topic,
  own: readonly string[],
  symbols: readonly GraphNode[],
): Promise<Pick<Background, 'reverts' | 'revertCount'>> {
  const found = await revertsOn({ ...context, evidence: { add() {} } }, topic, MOST_WEIGHED);
  const earlier = found.reverts.filter(({ revert }) => !own.includes(revert.id));
  const suspects = symbols.filter(({ path, role }) => !role && earlier.some(({ files }) => files.includes(path)));
  const symbolOf = new Map<string, string>();
  await Promise.all(
    suspects.slice(0, MOST_TRACED).map(async (node) => {
      for (const hash of (await context.commitsOfLines?.(node.path, node.line, node.endLine)) ?? [])
        symbolOf.set(commitId(hash), [symbolOf.get(commitId(hash)), title(node)].filter(Boolean).sort()[0] as string);
    }),
  );
  const reverts = earlier
    .map((revert) => ({ ...revert, symbol: symbolOf.get(revert.revert.id) }))
    .sort((a, b) => Number(!a.symbol) - Number(!b.symbol))
    .slice(0, MOST_REVERTS);
  const ids = reverts.map(({ revert }) => revert.id);
  context.evidence.add(await context.graph.nodes(ids), await context.graph.edges(ids, 'out', ['REVERTS']));
  return { reverts, revertCount: found.revertCount - (found.reverts.length - earlier.length) };
}
