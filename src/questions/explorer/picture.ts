// What the explorer draws. The page bundles this file, so it must import nothing of Node's.
import type { EdgeKind, GraphEdge, GraphNode, NodeKind, Role } from '../../graph/model.ts';
import { oneLine } from '../format.ts';

export interface Bubble {
  id: string;
  kind: NodeKind;
  name: string;
  /** In lines, or in files where lines are not known. */
  size: number;
  role?: Role;
  /** Of a module that is the product's own. */
  layer?: number;
  /** What it is drawn inside of. */
  parent?: string;
  /** Absent where it holds nothing. */
  state?: 'open' | 'closed';
  /** From a change to the nearest thing in it that the change reaches. */
  hops?: number;
}

export interface Arrow {
  kind: EdgeKind;
  from: string;
  to: string;
  /** How many edges or references it stands for. */
  weight: number;
  /** Drawn only while one of its ends is pointed at or selected. */
  minor?: boolean;
  /** Runs against the layers, and so closes a cycle. */
  upward?: boolean;
}

export interface Picture {
  /** Each after its parent. */
  bubbles: Bubble[];
  arrows: Arrow[];
}

export function bubbleOf({ id, kind, name, line, endLine, role, props }: GraphNode): Bubble {
  const size = Number(props?.lines ?? (kind === 'Repo' ? props?.files : endLine - line + 1));
  return { id, kind, name: oneLine(name, 80), size, role, layer: props?.layer as number | undefined };
}

export function arrowOf({ kind, from, to, props }: GraphEdge): Arrow {
  const isDependency = kind === 'DEPENDS_ON';
  return {
    kind,
    from,
    to,
    weight: isDependency ? Number(props?.weight) : 1,
    upward: props?.upward as boolean | undefined,
  };
}
