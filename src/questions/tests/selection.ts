import { ALWAYS_RUN } from '../../graph/coverage.ts';
import { familyOf } from '../../graph/layout.ts';
import type { GraphNode } from '../../graph/model.ts';
import { readSettings } from '../../platform/settings.ts';
import type { Context } from '../question.ts';
import { type Candidate, Candidates } from './candidates.ts';
import type { Change, ChangedSymbol } from './change.ts';
import { hasBrowserTests, spawningTests } from './from-outside.ts';
import { Links, type Step } from './links.ts';
import { MeasuredWalk } from './measured-reach.ts';
import type { Recorded, Staleness } from './recorded.ts';
import type { Sources } from './sources.ts';
import { likeliestReach, nearReach, wholeReach } from './static-reach.ts';

export interface Affected {
  candidates: Candidate[];
  /** Changed code of the product from which no test is reached. */
  unreached: GraphNode[];
  /** True when nothing was found, and in the language of some changed code no test is known or one drives a browser. */
  isBlind: boolean;
  /** True when the walk stopped with enough for a sample, so that more tests could be affected. */
  isPart: boolean;
  staleness?: Staleness;
  recorded?: Recorded;
  links: Links;
  reach: ReadonlyMap<string, Step>;
  sources: Sources;
}

/** With more functions than this, following every path takes longer than a sample is worth. */
const LARGE_PROJECT = 5000;

export async function affectedTests(
  context: Context,
  change: Change,
  sources: Sources,
  recorded: Recorded | undefined,
  wantsAll: boolean,
): Promise<Affected> {
  const seeds = change.symbols.map(({ node }) => node);
  const links = new Links(context.graph, sources, new Set(seeds.map(({ id }) => id)));
  const inDiff = new Set(change.symbols.filter(({ lines }) => lines.length > 0).map(({ node }) => node.id));
  // Most of a project leads to most of its code, so the whole walk is made only where a recording cannot stand for it.
  const isMeasured = seeds.length > 0 && (await recorded?.isComplete(context.graph, inDiff));
  const mayStop = !isMeasured && !wantsAll && ((await context.graph.counts()).Function ?? 0) > LARGE_PROJECT;
  const reach = await (isMeasured ? nearReach : mayStop ? likeliestReach : wholeReach)(links, seeds);
  const isPart = mayStop && [...reach.values()].some(({ node }) => !links.has(node));
  const edited: Step[] = [];
  for (const step of reach.values()) {
    if (!inDiff.has(step.node.id) && (await recorded?.isEdited(step.node))) edited.push(step);
  }

  const selection = new Candidates(context, sources, recorded);
  await selection.addStatic([...reach.values()], false);
  if (recorded) {
    const { tests, named } = await new MeasuredWalk(recorded, links, sources).from(change.symbols, edited);
    await selection.addMeasured(tests);
    await selection.addUnseen(seeds, tests);
    await selection.addStatic(named, true);
  }
  const recordedFamilies = familiesOf(recorded?.tests ?? []);
  for (const family of isPart ? [] : familiesOf(seeds.filter(isProduct))) {
    if (!recordedFamilies.has(family)) await selection.addSpawning(await spawningTests(context.graph, sources, family));
  }
  await selection.addOthers(change, await alwaysRun(context));

  const candidates = selection.list();
  const isBlind = candidates.length === 0 && !(await seesAllTests(context, sources, seeds));
  const unreached = unreachedOf(change.symbols, links, recorded, isPart);
  return {
    candidates,
    unreached,
    isBlind,
    isPart,
    staleness: recorded?.staleness(edited.length),
    recorded,
    links,
    reach,
    sources,
  };
}

const isProduct = ({ role, kind }: GraphNode): boolean => role !== 'test' && kind !== 'Test';

function familiesOf(items: readonly { path: string }[]): Set<string> {
  return new Set([...new Set(items.map(({ path }) => path))].map(familyOf));
}

async function seesAllTests({ graph }: Context, sources: Sources, nodes: readonly GraphNode[]): Promise<boolean> {
  if (nodes.length === 0) return true;
  const tested = familiesOf(await graph.find({ kinds: ['Test'] }));
  for (const family of familiesOf(nodes.filter(isProduct))) {
    if (await hasBrowserTests(graph, sources, family)) return false;
  }
  return nodes.every(({ path }) => tested.has(familyOf(path)));
}

/** What no recorded test ran, and no path leads to from another. */
function unreachedOf(
  symbols: readonly ChangedSymbol[],
  links: Links,
  recorded: Recorded | undefined,
  isPart: boolean,
): GraphNode[] {
  const families = familiesOf(recorded?.tests ?? []);
  const recordedFiles = new Set(recorded?.tests.map(({ path }) => path));
  const isUnmeasuredTest = ({ kind, path }: GraphNode): boolean => kind === 'Test' && !recordedFiles.has(path);
  const isTested = ({ kind, id }: GraphNode): boolean =>
    kind === 'Test' || (kind === 'Function' && recorded?.has(id) === true);
  const leadsTo = (isEnd: (node: GraphNode) => boolean, start: GraphNode): boolean => {
    const seen = new Set([start]);
    for (const node of seen) {
      if (isEnd(node)) return true;
      if (isPart && !links.has(node)) return true;
      for (const link of links.from(node)) seen.add(link.node);
    }
    return false;
  };
  const isReached = (node: GraphNode): boolean =>
    node.kind === 'Function' && families.has(familyOf(node.path))
      ? isTested(node) || leadsTo(isUnmeasuredTest, node)
      : leadsTo(isTested, node);
  return symbols.map(({ node }) => node).filter((node) => node.role === undefined && !isReached(node));
}

async function alwaysRun({ root, graph }: Context): Promise<string[]> {
  return root ? readSettings(root).alwaysRunTests : JSON.parse((await graph.meta(ALWAYS_RUN)) ?? '[]');
}
