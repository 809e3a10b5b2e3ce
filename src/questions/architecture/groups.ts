// Modules and features, as answers show them.
import { type GroupProps, groupProps } from '../../graph/architecture.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { groupBy } from '../../platform/collections.ts';
import { plural } from '../format.ts';
import type { Context } from '../question.ts';
import { compareText, isWithin } from '../subject.ts';

export interface Owner {
  id: string;
  name: string;
  /** Of the recent work. */
  share?: number;
  /** Named by CODEOWNERS. */
  declared: boolean;
}

export interface Group extends GroupProps {
  id: string;
  name: string;
  owners: Owner[];
}

/** All groups of one kind that have a file in `folder`, largest first. */
export async function groupsIn(graph: GraphReader, kind: 'Module' | 'Feature', folder?: string): Promise<GraphNode[]> {
  const all = await graph.find({ kinds: [kind] });
  all.sort((a, b) => groupProps(b).lines - groupProps(a).lines || compareText(a.id, b.id));
  if (folder === undefined) return all;
  const members = await graph.edges(
    all.map(({ id }) => id),
    'in',
    ['BELONGS_TO', 'IMPLEMENTS'],
  );
  const inside = new Set(members.filter(({ from }) => isWithin(from, folder)).map(({ to }) => to));
  return all.filter(({ id }) => inside.has(id));
}

export async function withOwners({ graph, evidence }: Context, groups: readonly GraphNode[]): Promise<Group[]> {
  const edges = await graph.edges(
    groups.map(({ id }) => id),
    'out',
    ['OWNED_BY'],
  );
  const people = await graph.nodes([...new Set(edges.map(({ to }) => to))]);
  const names = new Map(people.map(({ id, name }) => [id, name]));
  evidence.add(
    [...groups, ...people],
    edges.filter(({ to }) => names.has(to)),
  );
  const byGroup = groupBy(edges, ({ from }) => from);
  return groups.map((group) => {
    const owners = (byGroup.get(group.id) ?? []).map(({ to, props }) => ({
      id: to,
      name: names.get(to) ?? String(props?.handle),
      share: props?.share as number | undefined,
      declared: props?.declared === true,
    }));
    owners.sort((a, b) => Number(b.declared) - Number(a.declared) || (b.share ?? 0) - (a.share ?? 0));
    return { id: group.id, name: group.name, ...groupProps(group), owners };
  });
}

export function size({ files, lines }: { files: number; lines: number }): string {
  return files === 1 ? plural(lines, 'line') : `${plural(files, 'file')}, ${plural(lines, 'line')}`;
}

export function ownerText({ name, share, declared }: Owner): string {
  return `${name}${share === undefined ? '' : ` ${Math.round(share * 100)}%`}${declared ? ' by CODEOWNERS' : ''}`;
}
