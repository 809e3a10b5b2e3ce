import { HISTORY_SUMMARY, type HistorySummary, recency, shareOfCommit } from '../../graph/history.ts';
import type { GraphEdge } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { addTo, groupBy, largestFirst, sumOf } from '../../platform/collections.ts';

const MOST_OWNERS = 3;
const LEAST_SHARE = 0.1;

/** `OWNED_BY` edges for groups of files, given by id: whom CODEOWNERS names, and who did most of the recent work. */
export async function findOwners(graph: GraphReader, groups: ReadonlyMap<string, string[]>): Promise<GraphEdge[]> {
  const summary = await graph.meta(HISTORY_SUMMARY);
  if (summary === undefined) return [];
  const { latest } = JSON.parse(summary) as HistorySummary;
  const paths = [...new Set([...groups.values()].flat())];
  const bots = new Set((await graph.find({ kinds: ['Person'] })).filter(({ props }) => props?.bot).map(({ id }) => id));
  const counts = ({ from, props }: GraphEdge): boolean => !bots.has(from) && Number(props?.files) > 0;
  const authors = groupBy((await graph.allEdges(['AUTHORED'])).filter(counts), ({ to }) => to);
  const edits = (await graph.edges(paths, 'in', ['TOUCHED'])).filter(({ props }) => !props?.moved);
  const commits = groupBy(edits, ({ to }) => to);
  const rules = groupBy(await graph.edges(paths, 'out', ['OWNED_BY']), ({ from }) => from);

  return [...groups].flatMap(([id, files]) => {
    const work = new Map<string, number>();
    for (const commit of new Set(files.flatMap((path) => commits.get(path) ?? []).map(({ from }) => from))) {
      for (const { from, props } of authors.get(commit) ?? []) {
        addTo(work, from, shareOfCommit(Number(props?.files)) * recency(latest - Number(props?.time)));
      }
    }
    const total = sumOf(work.values(), (amount) => amount);
    const owners = new Map<string, GraphEdge['props']>();
    for (const [place, [person, amount]] of largestFirst(work).slice(0, MOST_OWNERS).entries()) {
      if (place === 0 || amount >= LEAST_SHARE * total)
        owners.set(person, { share: Number((amount / total).toFixed(2)) });
    }
    const named = files.flatMap((path) => rules.get(path) ?? []);
    for (const [owner, its] of groupBy(named, ({ to }) => to)) {
      const handle = its[0]?.props?.handle ?? owner;
      if (its.length * 2 >= files.length) owners.set(owner, { ...owners.get(owner), declared: true, handle });
    }
    return [...owners].map(([to, props]): GraphEdge => ({ kind: 'OWNED_BY', from: id, to, props }));
  });
}
