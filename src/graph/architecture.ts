// What the writers and readers of modules, features and clusters share.
//
//   (File)-[:BELONGS_TO]->(Module)    every code file, to exactly one
//   (File)-[:IMPLEMENTS]->(Feature)   to any number; `helper` on a file that serves the feature without bearing its name
//   (Module)-[:DEPENDS_ON]->(Module)  `weight` counts imports and references; `upward` runs against the layers
//   (Module|Feature)-[:OWNED_BY]->(Person)  `share` of the recent work, or `declared` by CODEOWNERS
import type { GraphNode, Role } from './model.ts';
import type { GraphReader } from './ports.ts';

export const moduleId = (name: string): string => `module:${name}`;
export const featureId = (name: string): string => `feature:${name}`;

/** The `props` of a `Module` or `Feature`. */
export type GroupProps = {
  files: number;
  lines: number;
  /** Named in `codelore.json`. */
  declared?: boolean;
  /** Modules: the folder, or the one file. Empty for the root and for a declared module. */
  folder?: string;
  /** Modules: from 0, which depends on no other layer. Tests, examples and tools have none. */
  layer?: number;
  /** Features: the docs whose headings name it. */
  docs?: string[];
};

export function groupProps(group: GraphNode): GroupProps {
  return group.props as GroupProps;
}

export interface Cluster {
  name: string;
  /** The most connected first. */
  files: string[];
  lines: number;
  /** The share of its files' ties that stay inside it. */
  cohesion: number;
}

export interface LanguageCount {
  language: string;
  files: number;
  lines: number;
}

export interface Summary {
  languages: LanguageCount[];
  /** Code files that are not the product's own. */
  aside: Partial<Record<Role, number>>;
  /** The names of modules that all reach each other, largest group first. */
  cycles: string[][];
}

interface Stored {
  summary: Summary;
  clusters: Cluster[];
}

export const architectureKey = (part: keyof Stored): string => `architecture.${part}`;

export async function readArchitecture<Part extends keyof Stored>(
  graph: GraphReader,
  part: Part,
): Promise<Stored[Part] | undefined> {
  const json = await graph.meta(architectureKey(part));
  return json === undefined ? undefined : JSON.parse(json);
}

export function isCodeFile(node: GraphNode): boolean {
  return node.kind === 'File' && node.props?.language !== undefined;
}
