import { basename } from 'node:path';
import * as z from 'zod/mini';
import { groupProps, readArchitecture, type Summary } from '../../graph/architecture.ts';
import type { GraphNode, NodeKind } from '../../graph/model.ts';
import { groupBy, sumOf } from '../../platform/collections.ts';
import { type Pillar, pillarRow, pillars } from '../code/load-bearing.ts';
import { flag, limit, within } from '../fields.ts';
import { leftOut, plural, some, withNotes } from '../format.ts';
import { type Context, defineQuestion } from '../question.ts';
import { groupsIn, ownerText, size, withOwners } from './groups.ts';
import { type ModuleRow, mermaidOf } from './mermaid.ts';

const MOST_FEATURES = 12;
const MOST_PILLARS = 5;
const MOST_CYCLES = 3;

interface Sized {
  id: string;
  name: string;
  files: number;
  lines: number;
}

export interface Overview extends Summary {
  repositories: string[];
  counts: Partial<Record<NodeKind, number>>;
  /** The largest, from the top layer down. */
  modules: ModuleRow[];
  moduleCount: number;
  /** Tests, examples and tools. */
  otherModules: Sized[];
  features: Sized[];
  loadBearing: Pillar[];
  mermaid?: string;
}

export const overview = defineQuestion({
  name: 'overview',
  summary: 'The repository at a glance: modules by layer, cycles, owners, features and load-bearing code',
  example: '--mermaid',
  subject: 'in',
  needs: ['history', 'ranks', 'architecture'],
  input: z.object({ in: within, limit: limit(20), mermaid: flag('Give a Mermaid diagram of the modules') }),

  async ask(input, context): Promise<Overview> {
    const { graph, root } = context;
    const summary = (await readArchitecture(graph, 'summary')) ?? { languages: [], aside: {}, cycles: [] };
    const all = await groupsIn(graph, 'Module', input.in);
    const layered = all.filter((module) => groupProps(module).layer !== undefined);
    const modules = await moduleRows(context, layered.slice(0, input.limit));
    const features = await groupsIn(graph, 'Feature', input.in);
    const repositories = await graph.find({ kinds: ['Repo'] });
    context.evidence.add([...repositories, ...features.slice(0, MOST_FEATURES)]);
    const names = new Set(layered.map(({ name }) => name));
    return {
      ...summary,
      cycles: summary.cycles.filter((cycle) => cycle.filter((name) => names.has(name)).length > 1),
      repositories: repositories.length > 0 || !root ? repositories.map(({ name }) => name) : [basename(root)],
      counts: await graph.counts(),
      modules,
      moduleCount: layered.length,
      otherModules: all.filter((module) => !names.has(module.name)).map(sized),
      features: features.map(sized),
      loadBearing: await pillars(context, input.in, MOST_PILLARS),
      mermaid: input.mermaid ? mermaidOf(modules) : undefined,
    };
  },

  render(data, input) {
    if (data.mermaid !== undefined) return data.mermaid;
    if (input.in && data.moduleCount + data.otherModules.length === 0) return `There is no code in ${input.in}.`;
    const others = data.otherModules.map(({ name, files }) => `${name} (${plural(files, 'file')})`);
    const features = data.features.map(({ name }) => name);
    return [
      ...headlines(data),
      ...(data.modules.length > 0 ? ['', `Modules${input.in ? ` in ${input.in}` : ''}, from the top layer down:`] : []),
      ...data.modules.map(moduleRow),
      ...leftOut(data.moduleCount - data.modules.length),
      ...data.cycles.slice(0, MOST_CYCLES).map((cycle) => cycleRow(cycle, data.modules)),
      ...leftOut(data.cycles.length - MOST_CYCLES, 'narrow with in for the other cycles'),
      ...(others.length > 0 ? [`Tests, examples and tools: ${some(others, 6)}`] : []),
      ...(features.length > 0 ? ['', `Features: ${some(features, MOST_FEATURES)}`] : []),
      ...(data.loadBearing.length > 0 ? ['', 'Load-bearing code:', ...data.loadBearing.map(pillarRow)] : []),
    ].join('\n');
  },
});

function sized(group: GraphNode): Sized {
  const { files, lines } = groupProps(group);
  return { id: group.id, name: group.name, files, lines };
}

async function moduleRows(context: Context, modules: readonly GraphNode[]): Promise<ModuleRow[]> {
  const ids = modules.map(({ id }) => id);
  const edges = await context.graph.edges(ids, 'out', ['DEPENDS_ON']);
  const targets = await context.graph.nodes([...new Set(edges.map(({ to }) => to))]);
  const names = new Map(targets.map(({ id, name }) => [id, name]));
  context.evidence.add(targets, edges);
  const outward = groupBy(edges, ({ from }) => from);
  const rows = (await withOwners(context, modules)).map((module) => ({
    ...module,
    dependencies: (outward.get(module.id) ?? [])
      .map(({ to, props }) => ({ on: names.get(to) ?? to, weight: Number(props?.weight), upward: !!props?.upward }))
      .sort((a, b) => b.weight - a.weight),
  }));
  return rows.sort((a, b) => (b.layer ?? 0) - (a.layer ?? 0));
}

const COUNTED: [NodeKind, one: string, many?: string][] = [
  ['Function', 'function'],
  ['Class', 'class', 'classes'],
  ['Route', 'route'],
  ['Test', 'test'],
  ['Commit', 'commit'],
  ['Person', 'person', 'people'],
  ['PullRequest', 'pull request'],
  ['Issue', 'issue'],
  ['Release', 'release'],
];

function headlines({ repositories, languages, aside, counts }: Overview): string[] {
  const code = languages.map((each) => `${each.language} (${size(each)})`);
  const rest = Object.entries(aside).map(([role, files]) => plural(files, `${role} file`));
  const totals = COUNTED.flatMap(([kind, one, many]) => (counts[kind] ? plural(counts[kind], one, many) : []));
  const hasCode = sumOf([code, rest], ({ length }) => length) > 0;
  return [
    `${some(repositories, 30)}: ${hasCode ? [...code, ...rest].join(', ') : 'no code in a language that Codelore reads'}`,
    ...(totals.length > 0 ? [totals.join(', ')] : []),
  ];
}

function moduleRow(module: ModuleRow): string {
  const { name, folder, layer, dependencies, owners } = module;
  const uses = dependencies.filter(({ upward }) => !upward).map(({ on }) => on);
  return withNotes(
    `L${layer} ${name}`,
    `${folder && folder !== name ? `${folder}: ` : ''}${size(module)}`,
    uses.length > 0 && `uses ${some(uses, 3)}`,
    owners[0] && ownerText(owners[0]),
  );
}

function cycleRow(cycle: readonly string[], modules: readonly ModuleRow[]): string {
  const upward = modules
    .filter(({ name }) => cycle.includes(name))
    .flatMap(({ name, dependencies }) => dependencies.filter(({ upward }) => upward).map((each) => ({ name, ...each })))
    .sort((a, b) => b.weight - a.weight)
    .map(({ name, on, weight }) => `${name} → ${on} (${plural(weight, 'reference')})`);
  return `Cycle of ${some(cycle, 5)}${upward.length > 0 ? `, closed by ${some(upward, 3)}` : ''}`;
}
