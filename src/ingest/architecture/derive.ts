import { architectureKey, featureId, type GroupProps, moduleId, type Summary } from '../../graph/architecture.ts';
import type { Tie } from '../../graph/communities.ts';
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import type { GraphStore } from '../../graph/ports.ts';
import { addTo, groupBy } from '../../platform/collections.ts';
import { readInside } from '../../platform/files.ts';
import { readSettings } from '../../platform/settings.ts';
import { withCasing } from './casing.ts';
import { findClusters } from './clusters.ts';
import { type CodeMap, linesOf, readCodeMap } from './code-map.ts';
import { type Feature, findFeatures } from './features.ts';
import { type Layering, layer } from './layers.ts';
import { findModules, type Module } from './modules.ts';
import { findOwners } from './owners.ts';
import { type Doc, isDoc } from './topics.ts';

const MOST_DOCS = 300;
const LARGEST_DOC = 2 ** 18;

/** Replaces the graph's modules, features and clusters, and leaves `marks` in its meta values. */
export async function deriveArchitecture(
  root: string,
  store: GraphStore,
  marks: Record<string, string>,
): Promise<void> {
  const settings = readSettings(root);
  const map = await readCodeMap(store);
  const modules = findModules(map, settings.modules);
  const ties = tiesBetween(modules, map.ties);
  const layered = new Set(modules.filter(({ isProduct }) => isProduct).map(({ name }) => name));
  const layering = layer(
    [...layered],
    ties.filter(({ from, to }) => layered.has(from) && layered.has(to)),
  );
  const clusters = findClusters(map);
  const docs = docsOf(root, map);
  const features = await withCasing(findFeatures(map, clusters, docs, settings.features), docs, store);
  const nodes = [...modules.map((module) => moduleNode(module, layering)), ...features.map(featureNode)];
  const members = [...modules.flatMap(membership), ...features.flatMap(implementation)];
  const owners = await findOwners(
    store,
    new Map([...groupBy(members, ({ to }) => to)].map(([id, edges]) => [id, edges.map(({ from }) => from)])),
  );
  await store.write(async (changes) => {
    const earlier = await store.find({ kinds: ['Module', 'Feature'] });
    changes.removeNodes(earlier.map(({ id }) => id));
    changes.removeEdges(['BELONGS_TO', 'IMPLEMENTS']);
    changes.putNodes(nodes);
    changes.putEdges([...members, ...owners, ...ties.map((tie) => dependency(tie, layering))]);
    changes.setMeta(architectureKey('summary'), JSON.stringify(summaryOf(map, layering)));
    changes.setMeta(architectureKey('clusters'), JSON.stringify(clusters));
    for (const [key, value] of Object.entries(marks)) changes.setMeta(key, value);
  });
}

/** The docs nearest the root, where a project describes itself. */
function docsOf(root: string, { paths }: CodeMap): Doc[] {
  const depth = (path: string): number => path.split('/').length;
  const docs = paths.filter(isDoc).sort((a, b) => depth(a) - depth(b));
  return docs.slice(0, MOST_DOCS).map((path) => [path, readInside(root, path, LARGEST_DOC) ?? '']);
}

function tiesBetween(modules: readonly Module[], ties: readonly Tie[]): Tie[] {
  const homes = new Map(modules.flatMap((module) => module.files.map((file) => [file.path, { module, file }])));
  const weights = new Map(modules.map((module) => [module, new Map<Module, number>()]));
  for (const { from, to, weight } of ties) {
    const [source, target] = [homes.get(from), homes.get(to)];
    if (!source || !target || source.module === target.module) continue;
    // What a module's own tests and examples import is not what the module depends on.
    const isAside = ({ file }: typeof source): boolean => file.role === 'test' || file.role === 'example';
    if (!source.module.isProduct || (!isAside(source) && !isAside(target)))
      addTo(weights.get(source.module) as Map<Module, number>, target.module, weight);
  }
  return [...weights].flatMap(([from, row]) =>
    [...row].map(([to, weight]) => ({ from: from.name, to: to.name, weight })),
  );
}

function groupNode(kind: 'Module' | 'Feature', id: string, name: string, props: GroupProps): GraphNode {
  return { id, kind, name, qualname: '', path: '', line: 0, endLine: 0, props };
}

function moduleNode({ name, folder, files, isProduct, declared }: Module, { layers }: Layering): GraphNode {
  const counted = isProduct ? files.filter(({ role }) => role !== 'test') : files;
  return groupNode('Module', moduleId(name), name, {
    files: counted.length,
    lines: linesOf(counted),
    folder,
    ...(isProduct && { layer: layers.get(name) }),
    ...(declared && { declared }),
  });
}

function featureNode({ name, files, helpers, docs, declared }: Feature): GraphNode {
  const all = [...files, ...helpers];
  const props = { files: all.length, lines: linesOf(all), docs, ...(declared && { declared }) };
  return groupNode('Feature', featureId(name), name, props);
}

function membership({ name, files }: Module): GraphEdge[] {
  return files.map(({ id }) => ({ kind: 'BELONGS_TO', from: id, to: moduleId(name) }));
}

function implementation({ name, files, helpers }: Feature): GraphEdge[] {
  const edge = ({ id }: GraphNode): GraphEdge => ({ kind: 'IMPLEMENTS', from: id, to: featureId(name) });
  return [...files.map(edge), ...helpers.map((file) => ({ ...edge(file), props: { helper: true } }))];
}

function dependency(tie: Tie, { upward }: Layering): GraphEdge {
  const props = { weight: tie.weight, ...(upward.has(tie) && { upward: true }) };
  return { kind: 'DEPENDS_ON', from: moduleId(tie.from), to: moduleId(tie.to), props };
}

function summaryOf({ code }: CodeMap, { cycles }: Layering): Summary {
  const byRole = groupBy(code, ({ role }) => role);
  const languages = [...groupBy(byRole.get(undefined) ?? [], ({ props }) => String(props?.language))]
    .map(([language, files]) => ({ language, files: files.length, lines: linesOf(files) }))
    .sort((a, b) => b.lines - a.lines);
  const aside = Object.fromEntries([...byRole].flatMap(([role, files]) => (role ? [[role, files.length]] : [])));
  return { languages, aside, cycles };
}
