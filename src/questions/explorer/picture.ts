// What the explorer draws. The page bundles this file, so it must import nothing of Node's.
import type { GroupProps } from '../../graph/architecture.ts';
import type { EdgeKind, GraphEdge, GraphNode, NodeKind, Role } from '../../graph/model.ts';
import { oneLine } from '../format.ts';

export interface Bubble {
  id: string;
  kind: NodeKind;
  name: string;
  /** In lines, or in files where lines are not known. */
  size: number;
  files?: number;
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
  /** A step by which a change spreads. */
  traced?: boolean;
  /** Runs against the layers, and so closes a cycle. */
  upward?: boolean;
}

export interface Picture {
  /** Each after its parent. */
  bubbles: Bubble[];
  arrows: Arrow[];
}

/** File names that say nothing without their folder. */
const WITH_FOLDER = /[^/]+\/(index|__init__|mod|main|page|route)\.[^/]+$/;

export function bubbleOf({ id, kind, name, path, line, endLine, role, props }: GraphNode): Bubble {
  const { lines, files, layer } = (props ?? {}) as Partial<GroupProps>;
  const own = kind === 'File' || kind === 'Doc' ? (WITH_FOLDER.exec(path)?.[0] ?? path.split('/').at(-1)) : name;
  const size = lines ?? (kind === 'Repo' ? Number(files) : endLine - line + 1);
  return { id, kind, name: oneLine(own || name, 80), size, files, role, layer };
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

/** A module of tests, examples or tools. */
export const isAside = ({ kind, layer }: Bubble): boolean => kind === 'Module' && layer === undefined;
