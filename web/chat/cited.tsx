// Names and places in an answer link to the explorer, but only to nodes that the answer's steps returned.
import { createContext, type ReactNode, useContext } from 'react';
import { Link } from 'wouter';
import type { GraphNode } from '../../src/graph/model.ts';
import { inProject } from '../address.ts';

export const EvidenceContext = createContext<readonly GraphNode[]>([]);

const PLACE = /^(.+?):(\d+)(?:[-,]\d+)*$/;

/** The innermost node at `path:line`, or the only one of that name. */
function nodeFor(nodes: readonly GraphNode[], text: string): GraphNode | undefined {
  const [, path, line] = PLACE.exec(text) ?? [];
  if (path !== undefined) {
    const around = nodes.filter(
      (node) => node.path === path && node.line <= Number(line) && Number(line) <= node.endLine,
    );
    return around.sort((a, b) => a.endLine - a.line - (b.endLine - b.line))[0];
  }
  const name = text.replace(/\(\)$/, '');
  const [node, other] = nodes.filter((each) => [each.id, each.qualname, each.name].includes(name));
  return other ? undefined : node;
}

export function Cited({ name, children }: { name: string; children: ReactNode }): ReactNode {
  const node = nodeFor(useContext(EvidenceContext), name);
  if (!node) return children;
  return (
    <Link className="cited" href={inProject('/graph', { node: node.id })}>
      {children}
    </Link>
  );
}
