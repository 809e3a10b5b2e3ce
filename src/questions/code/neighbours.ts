import { pathInId } from '../../graph/ids.ts';
import type { EdgeKind, GraphEdge, GraphNode } from '../../graph/model.ts';
import { NOTE_PREFIX } from '../../graph/notes.ts';
import type { Direction } from '../../graph/ports.ts';
import { type Brief, brief } from '../format.ts';
import type { Context } from '../question.ts';
import { byImportance } from '../subject.ts';

/** How an edge reads from its start, and from its end. Kinds that are not here are not shown. */
const LABELS: Partial<Record<EdgeKind, [out?: string, into?: string]>> = {
  EXTENDS: ['Extends', 'Extended by'],
  OVERRIDES: ['Overrides', 'Overridden by'],
  HANDLES: ['Handled by', 'Routes'],
  REQUESTS: ['Requests', 'Requested by'],
  CALLS: ['Calls', 'Called by'],
  USES: ['Uses', 'Used by'],
  IMPORTS: ['Imports', 'Imported by'],
  DEPENDS_ON: ['Depends on', 'Depended on by'],
  BELONGS_TO: ['Module', 'Files'],
  IMPLEMENTS: ['Feature', 'Implemented by'],
  OWNED_BY: ['Owned by', 'Owns'],
  REVERTS: ['Reverts', 'Reverted by'],
  AUTHORED: ['Authored', 'Author'],
  PART_OF: ['Part of', 'Parts'],
  MERGED: ['Merged', 'Merged by'],
  REVIEWED: ['Reviewed', 'Reviewed by'],
  REVIEWED_FOR: ['Reviews for', 'Reviewers'],
  CLOSES: ['Closes', 'Closed by'],
  ASSIGNED_TO: ['Assigned to', 'Assigned'],
  RELEASED_IN: ['Released in', 'Includes'],
  TOUCHED: ['Changed', undefined],
  TOUCHES: ['Has changed', 'Changed by'],
  MENTIONS: ['Mentions', 'Mentioned in'],
  CITES: ['Cites', 'Cited by'],
  SUPERSEDES: ['Supersedes', 'Superseded by'],
  EDITED: ['Edited', 'Edited by agents'],
  READ: ['Read', undefined],
};

/** Only so many of a hub's neighbours are read to choose the few that are shown. */
const MOST_READ = 400;

export interface Neighbours {
  label: string;
  edge: EdgeKind;
  direction: Direction;
  shown: Brief[];
  total: number;
}

export async function neighboursOf(context: Context, node: GraphNode, most: number): Promise<Neighbours[]> {
  const groups: Neighbours[] = [];
  for (const [side, direction] of (['out', 'in'] as const).entries()) {
    const kinds = (Object.keys(LABELS) as EdgeKind[]).filter((kind) => LABELS[kind]?.[side]);
    const edges = await context.graph.edges([node.id], direction, kinds);
    for (const kind of kinds) {
      // The notes on a node are shown in full below the answer.
      const ofKind = edges.filter((edge) => edge.kind === kind && !isNoteOn(edge, node));
      const shown = ofKind.length > 0 ? await pick(context, node, ofKind, direction, most) : [];
      const label = LABELS[kind]?.[side] as string;
      if (shown.length > 0) groups.push({ label, edge: kind, direction, shown, total: ofKind.length });
    }
  }
  return groups;
}

const isNoteOn = ({ kind, from }: GraphEdge, { id }: GraphNode): boolean =>
  kind === 'CITES' && from !== id && from.startsWith(NOTE_PREFIX);

async function pick(
  { graph, evidence }: Context,
  node: GraphNode,
  edges: GraphEdge[],
  direction: Direction,
  most: number,
): Promise<Brief[]> {
  const byEnd = new Map(edges.map((edge) => [direction === 'out' ? edge.to : edge.from, edge]));
  const isNear = (id: string): number => Number(pathInId(id) === node.path);
  const timeOf = (id: string): number => Number(byEnd.get(id)?.props?.time ?? 0);
  const ids = [...byEnd.keys()].sort((a, b) => timeOf(b) - timeOf(a) || isNear(b) - isNear(a));
  const nodes = await graph.nodes(ids.slice(0, Math.max(MOST_READ, most)));
  const shown = nodes.sort((a, b) => (b.time ?? 0) - (a.time ?? 0) || byImportance(a, b)).slice(0, most);
  evidence.add(
    shown,
    shown.flatMap(({ id }) => byEnd.get(id) ?? []),
  );
  return shown.map(brief);
}
