import * as z from 'zod/mini';
import { foldersAround, ownerFactId } from '../../graph/history.ts';
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import { groupBy } from '../../platform/collections.ts';
import { limit } from '../fields.ts';
import { leftOut, plural, withNotes } from '../format.ts';
import { type Context, defineQuestion } from '../question.ts';
import { type Expert, expertsOn } from './experts.ts';
import { anyTopic } from './fields.ts';
import { day, nameOf, nodesById, quietNote, type Someone, shortHash, someone, targets } from './past.ts';
import { type Topic, topicOf } from './topic.ts';
import { expertRow } from './who-knows.ts';

export interface Declared {
  /** As CODEOWNERS writes it. */
  handle: string;
  /** The `path:line` of the rule that covers most of the files. */
  rule: string;
  files: number;
  /** Undefined for a team, or somebody who has left no trace. */
  person?: Someone;
  /** Whether that person has ever changed these files. */
  hasCommits?: boolean;
}

export interface Tenure extends Someone {
  from: number;
  until?: number;
  /** The commit with which they took the lead. */
  hash: string;
}

export interface Owners {
  topic: string;
  declared: Declared[];
  actual: Expert[];
  /** The folder that `tenures` are of: the topic, or the one around it. */
  folder?: string;
  /** The present lead first. */
  tenures: Tenure[];
  earlierCount: number;
  notes: string[];
}

const MOST_DECLARED = 10;

export const owners = defineQuestion({
  name: 'owners',
  summary: 'Who owns a path: as declared in CODEOWNERS, in fact, and before',
  example: 'src/click',
  subject: 'symbol',
  input: z.object({ ...anyTopic, limit: limit(4) }),
  needs: ['history'],

  async ask(input, context): Promise<Owners> {
    const topic = await topicOf(context, input);
    const { people } = await expertsOn(context, topic, input.limit, { writing: 1, reviewing: 0 });
    const declared = await declaredOwners(context, topic);
    return {
      topic: topic.label,
      declared,
      actual: people,
      ...(await tenuresOf(context, topic, input.limit)),
      notes: topic.notes,
    };
  },

  render({ topic, declared, actual, folder, tenures, earlierCount, notes }) {
    if (declared.length + actual.length === 0) return [`Nobody is known to own ${topic}.`, ...notes].join(' ');
    return [
      declared.length > 0 ? `Declared owners of ${topic}:` : `No owner is declared for ${topic}.`,
      ...declared.slice(0, MOST_DECLARED).map((owner) => `  ${declaredRow(owner)}`),
      ...leftOut(declared.length - MOST_DECLARED, 'ask about a smaller folder'),
      ...(actual.length > 0 ? ['Actual owners, by recent commits:'] : []),
      ...actual.map((person) => `  ${expertRow(person)}`),
      ...(tenures.length > 0 ? [`Who has led ${folder || 'the repository'}:`] : []),
      ...tenures.map(
        (one) => `  ${day(one.from)} to ${one.until ? day(one.until) : 'now'} ${nameOf(one)}; ${one.hash}`,
      ),
      ...leftOut(earlierCount, 'raise limit'),
      ...notes,
    ].join('\n');
  },
});

function declaredRow({ handle, rule, files, person, hasCommits }: Declared): string {
  const notes = [plural(files, 'file'), hasCommits === false && 'has never changed them', person && quietNote(person)];
  return withNotes(`${rule} ${handle}`, ...notes);
}

/** Whom CODEOWNERS names for a topic's files, those with the most files first. */
export async function declaredOwners({ graph, evidence }: Context, topic: Topic): Promise<Declared[]> {
  const edges = await graph.edges(topic.paths, 'out', ['OWNED_BY']);
  const people = await nodesById(graph, targets(edges));
  const authors = new Set(
    edges.length > 0 ? (await graph.edges(topic.paths, 'in', ['TOUCHES'])).map(({ from }) => from) : [],
  );
  const mostFirst = (groups: Map<string, GraphEdge[]>): GraphEdge[][] =>
    [...groups.values()].sort((a, b) => b.length - a.length);
  return mostFirst(groupBy(edges, ({ to }) => to)).map((owned) => {
    const edge = mostFirst(groupBy(owned, ({ props }) => String(props?.rule)))[0]?.[0] as GraphEdge;
    const person = people.get(edge.to);
    evidence.add(person ? [person] : [], [edge]);
    const known = person && { person: someone(person, topic.summary), hasCommits: authors.has(person.id) };
    return { handle: String(edge.props?.handle), rule: String(edge.props?.rule), files: owned.length, ...known };
  });
}

/** The innermost folder that holds all of the paths. */
export function commonFolder({ folder, paths }: Pick<Topic, 'folder' | 'paths'>): string {
  const holdsAll = (name: string): boolean => paths.every((path) => path.startsWith(`${name}/`));
  return folder ?? foldersAround(paths[0] ?? '').findLast(holdsAll) ?? '';
}

async function tenuresOf(
  { graph, evidence }: Context,
  topic: Topic,
  most: number,
): Promise<Pick<Owners, 'folder' | 'tenures' | 'earlierCount'>> {
  if (topic.paths.length === 0) return { tenures: [], earlierCount: 0 };
  const folder = commonFolder(topic);
  const tenures: Tenure[] = [];
  let id: string | undefined = ownerFactId(folder);
  while (id && tenures.length < most) {
    const edges: GraphEdge[] = await graph.edges([id], 'out', ['OWNED_BY', 'CITES', 'SUPERSEDES']);
    const end = (kind: GraphEdge['kind']): string | undefined => edges.find((edge) => edge.kind === kind)?.to;
    const nodes = await graph.nodes([id, end('OWNED_BY') ?? '', end('CITES') ?? '']);
    if (nodes.length < 3) return { folder, tenures, earlierCount: 0 };
    const [fact, person, commit] = nodes as [GraphNode, GraphNode, GraphNode];
    evidence.add(nodes, edges);
    tenures.push({
      ...someone(person, topic.summary),
      from: fact.time ?? 0,
      until: tenures.at(-1)?.from,
      hash: shortHash(commit.id),
    });
    id = end('SUPERSEDES');
  }
  return { folder, tenures, earlierCount: Number(id?.slice(id.lastIndexOf('/') + 1) ?? 0) };
}
