import { groupBy, sumOf } from '../../platform/collections.ts';
import type { Group } from './groups.ts';

export interface Dependency {
  /** The name of the module that is depended on. */
  on: string;
  weight: number;
  /** It closes a cycle. */
  upward: boolean;
}

export interface ModuleRow extends Group {
  /** Heaviest first. */
  dependencies: Dependency[];
}

/** Lighter arrows would turn the diagram into a web. */
const LEAST_SHARE = 0.1;

/** A flowchart with a band for each layer. Dotted arrows run against the layers. */
export function mermaidOf(modules: readonly ModuleRow[]): string {
  const keys = new Map(modules.map(({ name }, index) => [name, `m${index}`]));
  const lines = ['flowchart TD'];
  for (const [layer, members] of groupBy(modules, (module) => module.layer)) {
    lines.push(`  subgraph layer${layer}["Layer ${layer}"]`);
    lines.push(...members.map(({ name }) => `    ${keys.get(name)}["${escaped(name)}"]`), '  end');
  }
  for (const { name, dependencies } of modules) {
    const least = LEAST_SHARE * sumOf(dependencies, ({ weight }) => weight);
    for (const { on, weight, upward } of dependencies) {
      if (keys.has(on) && weight >= least) lines.push(`  ${keys.get(name)} ${upward ? '-.->' : '-->'} ${keys.get(on)}`);
    }
  }
  return lines.join('\n');
}

/** Mermaid's entity codes keep a folder's name from being read as syntax or HTML. */
function escaped(name: string): string {
  return name.replace(/[^\p{L}\p{N} ./_@()-]/gu, (character) => `#${character.codePointAt(0)};`);
}
