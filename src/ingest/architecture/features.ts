// A feature is a subject that several files are named after, or that the docs have a heading for. Its files are those
// that bear its name, and the files of their cluster that nothing else uses.
import type { Cluster } from '../../graph/architecture.ts';
import type { GraphNode } from '../../graph/model.ts';
import { addTo, groupBy, largestFirst } from '../../platform/collections.ts';
import { matcher } from '../../platform/patterns.ts';
import { type CodeMap, linesOf } from './code-map.ts';
import { type Mention, mentionsOf, namesInPath, phrasesIn } from './topics.ts';

export interface Feature {
  name: string;
  files: GraphNode[];
  helpers: GraphNode[];
  docs: string[];
  declared?: boolean;
}

interface Topic {
  key: string;
  files: Set<GraphNode>;
  /** How often each way of writing it occurs. */
  spellings: Map<string, number>;
  namesFolder: boolean;
  namesFile: boolean;
  mention?: Mention;
}

/** A subject in more of the files than this is the project's own name, or a layer of it. */
const WIDEST_SHARE = 0.25;
/** A subject is a repeat when a better one has this share of its lines. */
const REPEAT_SHARE = 0.7;
const MOST_FEATURES = 80;

export function findFeatures(
  map: CodeMap,
  clusters: readonly Cluster[],
  docs: Iterable<[path: string, text: string]>,
  declarations: Record<string, string[]>,
): Feature[] {
  const declared = Object.entries(declarations).map(([name, patterns]): Feature => {
    const matches = matcher(patterns);
    return { name, files: map.code.filter(({ path }) => matches(path)), helpers: [], docs: [], declared: true };
  });
  const topics = topicsOf(map.product);
  for (const [key, mention] of mentionsOf(new Set(topics.keys()), docs)) (topics.get(key) as Topic).mention = mention;
  // Declaring a name replaces what was derived for it, and declaring it with no files removes that.
  for (const { name } of declared) topics.delete(phrasesIn(name).find(({ isWhole }) => isWhole)?.key ?? '');
  const clusterOf = new Map(clusters.flatMap((cluster) => cluster.files.map((path) => [path, cluster])));
  const widest = Math.max(WIDEST_SHARE * map.product.length, 2);
  const candidates = [...topics.values()].filter((topic) => topic.files.size <= widest || isSmallPart(topic, map));
  const scores = new Map(candidates.map((topic) => [topic, scoreOf(topic, clusterOf)]));
  const taken = declared.map(({ files }) => new Set(files));
  const derived: Feature[] = [];
  const users = groupBy(map.ties, ({ to }) => to);
  for (const [topic, score] of largestFirst(scores)) {
    if (score === 0 || derived.length === MOST_FEATURES) break;
    const files = [...topic.files];
    const isRepeat = (other: Set<GraphNode>): boolean =>
      linesOf(files.filter((file) => other.has(file))) >= REPEAT_SHARE * linesOf(files);
    // A folder inside a large feature is a feature too, as "reg exp router" is inside "router".
    if (taken.some((other) => isRepeat(other) && !(topic.namesFolder && other.size >= 2 * files.length))) continue;
    taken.push(topic.files);
    derived.push({ name: nameOf(topic), files, helpers: [], docs: topic.mention?.headedIn.slice(0, 3) ?? [] });
  }
  const owners = new Map<string, Feature[]>();
  for (const feature of derived)
    for (const { path } of feature.files) owners.set(path, [...(owners.get(path) ?? []), feature]);
  const product = new Set(map.product.map(({ path }) => path));
  for (const file of map.product.filter(({ path }) => !owners.has(path))) {
    const its = (users.get(file.path) ?? []).map(({ from }) => from).filter((path) => product.has(path));
    const isServed = (feature: Feature): boolean =>
      its.every((path) => owners.get(path)?.includes(feature) && clusterOf.get(path) === clusterOf.get(file.path));
    for (const feature of owners.get(its[0] ?? '')?.filter(isServed) ?? []) feature.helpers.push(file);
  }
  return [...declared.filter(({ files }) => files.length > 0), ...derived];
}

/** In a project of a few folders, each is more than the widest share, and is a feature all the same. */
function isSmallPart(topic: Topic, map: CodeMap): boolean {
  return topic.namesFolder && map.product.length < 60 && topic.files.size <= 0.6 * map.product.length;
}

function topicsOf(files: readonly GraphNode[]): Map<string, Topic> {
  const topics = new Map<string, Topic>();
  for (const file of files) {
    const names = namesInPath(file.path);
    for (const [index, name] of names.entries()) {
      for (const { key, words, isWhole } of phrasesIn(name)) {
        const topic = topics.get(key) ?? {
          key,
          files: new Set(),
          spellings: new Map(),
          namesFolder: false,
          namesFile: false,
        };
        topics.set(key, topic);
        topic.files.add(file);
        addTo(
          topic.spellings,
          words.map((word) => (name.includes(word.toUpperCase()) ? word.toUpperCase() : word)).join(' '),
          1,
        );
        if (isWhole) topic[index < names.length - 1 ? 'namesFolder' : 'namesFile'] = true;
      }
    }
  }
  return topics;
}

/** Zero for a subject that is no feature. */
function scoreOf(topic: Topic, clusterOf: ReadonlyMap<string, Cluster>): number {
  const { files, namesFolder, namesFile, mention } = topic;
  const isHeaded = (mention?.headedIn.length ?? 0) > 0;
  const byCluster = groupBy(files, (file) => clusterOf.get(file.path) ?? file);
  const together = Math.max(...[...byCluster.values()].map((group) => group.length)) / files.size;
  const isNamed = namesFolder || (namesFile && (isHeaded || (files.size > 1 && (together > 0.5 || mention))));
  if (!isNamed && !(isHeaded && files.size > 1 && together >= 0.5)) return 0;
  const byDocs = 1 + Math.log10(1 + (mention?.count ?? 0)) + Number(isHeaded);
  return Math.sqrt(linesOf([...files])) * byDocs * (0.5 + together) * (namesFolder ? 3 : namesFile ? 1.5 : 1);
}

function nameOf({ spellings, mention }: Topic): string {
  const name = mention?.spelling ?? largestFirst(spellings)[0]?.[0] ?? '';
  return name.charAt(0).toUpperCase() + name.slice(1);
}
