// A feature is a subject that a folder or several related files are named after, or that the docs dwell on. Its files
// are those that bear its name, and the files of their cluster that nothing else uses.
import type { Cluster } from '../../graph/architecture.ts';
import type { GraphNode } from '../../graph/model.ts';
import { addTo, groupBy, largestFirst } from '../../platform/collections.ts';
import { matcher } from '../../platform/patterns.ts';
import { type CodeMap, linesOf } from './code-map.ts';
import { type Doc, type Mention, mentionsOf, namesInPath, partsOf, phrasesIn } from './topics.ts';

export interface Feature {
  name: string;
  files: GraphNode[];
  helpers: GraphNode[];
  docs: string[];
  declared?: boolean;
}

interface Topic {
  files: Set<GraphNode>;
  /** How often each way of writing it occurs. */
  spellings: Map<string, number>;
  /** The files that it is the whole name of, or whose folder's. */
  namesakes: Set<GraphNode>;
  namesFolder: boolean;
  mention?: Mention;
}

/** Which product files use each one, and the cluster of each. */
interface Relations {
  users: Map<string, string[]>;
  clusters: Map<string, Cluster>;
}

/** A subject in more of the files than this is the project's own name, or a layer of it. */
const WIDEST_SHARE = 0.25;
/** A subject is a repeat when a better one has this share of its lines. */
const REPEAT_SHARE = 0.7;
/** So many mentions in the docs count like a heading. */
const MANY_MENTIONS = 15;
const MOST_FEATURES = 80;
/** A project with fewer also gets the single files that its docs only mention. */
const FEW_FEATURES = 10;

export function findFeatures(
  map: CodeMap,
  clusters: readonly Cluster[],
  docs: readonly Doc[],
  declarations: Record<string, string[]>,
): Feature[] {
  const declared = Object.entries(declarations).map(([name, patterns]): Feature => {
    const matches = matcher(patterns);
    return { name, files: map.code.filter(({ path }) => matches(path)), helpers: [], docs: [], declared: true };
  });
  const relations = relationsOf(map, clusters);
  const topics = topicsOf(map.product);
  for (const [key, mention] of mentionsOf(new Set(topics.keys()), docs)) (topics.get(key) as Topic).mention = mention;
  // Declaring a name replaces what was derived for it, and declaring it with no files removes that.
  for (const { name } of declared) topics.delete(phrasesIn(name).find(({ isWhole }) => isWhole)?.key ?? '');
  const candidates = [...topics.values()].filter((topic) => !isTooWide(topic, map.product.length));
  const derived = best(candidates, relations, declared).map((topic) => ({
    name: largestFirst(topic.spellings)[0]?.[0] ?? '',
    files: [...topic.files],
    helpers: [],
    docs: topic.mention?.headedIn.slice(0, 3) ?? [],
  }));
  addHelpers(derived, map.product, relations);
  return [...declared.filter(({ files }) => files.length > 0), ...derived];
}

function relationsOf({ product, ties }: CodeMap, clusters: readonly Cluster[]): Relations {
  const users = new Map(product.map(({ path }): [string, string[]] => [path, []]));
  for (const { from, to } of ties) if (users.has(from)) users.get(to)?.push(from);
  return { users, clusters: new Map(clusters.flatMap((cluster) => cluster.files.map((path) => [path, cluster]))) };
}

function topicsOf(files: readonly GraphNode[]): Map<string, Topic> {
  const topics = new Map<string, Topic>();
  for (const file of files) {
    const names = namesInPath(file.path);
    for (const [index, name] of names.entries()) {
      for (const { key, words, isWhole } of phrasesIn(name)) {
        const topic = topics.get(key) ?? {
          files: new Set(),
          spellings: new Map(),
          namesakes: new Set(),
          namesFolder: false,
        };
        const isFolder = isWhole && index < names.length - 1;
        topics.set(key, topic);
        topic.files.add(file);
        if (isWhole) topic.namesakes.add(file);
        topic.namesFolder ||= isFolder;
        addTo(topic.spellings, isFolder ? spelled(name) : spelled(name, words), isFolder ? 2 : 1);
      }
    }
  }
  return topics;
}

/** Words of a name, by default all, with the capitals of `TTDDialog` kept. */
function spelled(name: string, parts = partsOf(name)): string {
  return parts.map((word) => (name.includes(word.toUpperCase()) ? word.toUpperCase() : word)).join(' ');
}

function isTooWide({ files, namesFolder }: Topic, total: number): boolean {
  // In a project of a few folders each has a large share, and is a feature all the same.
  const share = namesFolder && total < 60 ? 0.6 : WIDEST_SHARE;
  return files.size > Math.max(share * total, 2);
}

/** The best subjects, without those that only repeat a better one. */
function best(candidates: readonly Topic[], relations: Relations, declared: readonly Feature[]): Topic[] {
  const scores = new Map(candidates.map((topic) => related(topic, relations)).map((topic) => [topic, scoreOf(topic)]));
  const taken = declared.map(({ files }) => new Set(files));
  const chosen: Topic[] = [];
  const ranked = largestFirst(scores).flatMap(([topic, score]) => (score > 0 ? topic : []));
  for (const topic of [...ranked.filter(isEvident), ...ranked.filter(isOnlyMentioned)]) {
    if (chosen.length >= (isEvident(topic) ? MOST_FEATURES : FEW_FEATURES)) break;
    const files = [...topic.files];
    const isRepeat = (other: Set<GraphNode>): boolean =>
      linesOf(files.filter((file) => other.has(file))) >= REPEAT_SHARE * linesOf(files);
    // A folder inside a large feature is a feature too, as "reg exp router" is inside "router".
    const isPart = (other: Set<GraphNode>): boolean =>
      topic.namesFolder && files.length > 2 && other.size >= 2 * files.length;
    if (taken.some((other) => isRepeat(other) && !isPart(other))) continue;
    taken.push(topic.files);
    chosen.push(topic);
  }
  return chosen;
}

/** A word has many senses, so a file that only has it in a longer name must be close to the others. */
function related(topic: Topic, { users, clusters }: Relations): Topic {
  const files = [...topic.files];
  const byCluster = [...groupBy(files, (file) => clusters.get(file.path) ?? file).values()];
  const heart = topic.namesakes.size > 0 ? [...topic.namesakes] : byCluster.sort((a, b) => b.length - a.length)[0];
  const paths = new Set(heart?.map(({ path }) => path));
  const homes = new Set([...paths].flatMap((path) => clusters.get(path) ?? []));
  const theirUsers = new Set([...paths].flatMap((path) => users.get(path) ?? []));
  const isClose = ({ path }: GraphNode): boolean =>
    paths.has(path) ||
    homes.has(clusters.get(path) as Cluster) ||
    theirUsers.has(path) ||
    (users.get(path) ?? []).some((user) => paths.has(user));
  return { ...topic, files: new Set(files.filter(isClose)) };
}

function isDocumented({ mention }: Topic): boolean {
  return mention !== undefined && (mention.headedIn.length > 0 || mention.count >= MANY_MENTIONS);
}

function isEvident(topic: Topic): boolean {
  const signs = [isDocumented(topic), topic.namesakes.size > 0, topic.files.size > 1];
  return topic.namesFolder || signs.filter(Boolean).length >= 2;
}

const isOnlyMentioned = (topic: Topic): boolean => !isEvident(topic) && !!topic.mention && topic.namesakes.size > 0;

function scoreOf(topic: Topic): number {
  const { files, namesFolder, namesakes, mention } = topic;
  const byDocs = 1 + Math.log10(1 + (mention?.count ?? 0)) + Number(isDocumented(topic));
  return Math.sqrt(linesOf([...files])) * byDocs * (namesFolder ? 3 : namesakes.size > 0 ? 1.5 : 1);
}

function addHelpers(features: readonly Feature[], product: readonly GraphNode[], { users, clusters }: Relations): void {
  const pairs = features.flatMap((feature) => feature.files.map(({ path }) => ({ path, feature })));
  const byPath = groupBy(pairs, ({ path }) => path);
  const featuresOf = (path = ''): Feature[] => (byPath.get(path) ?? []).map(({ feature }) => feature);
  for (const file of product.filter(({ path }) => !byPath.has(path))) {
    const its = users.get(file.path) ?? [];
    const isServed = (feature: Feature): boolean =>
      its.every((path) => featuresOf(path).includes(feature) && clusters.get(path) === clusters.get(file.path));
    for (const feature of featuresOf(its[0]).filter(isServed)) feature.helpers.push(file);
  }
}
