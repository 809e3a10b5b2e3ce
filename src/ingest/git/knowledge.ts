// How knowledge is spread over the whole tree. It is worked out here so that no question has to read every file's people.
import { foldersAround, recency, riskFactId } from '../../graph/history.ts';
import type { GraphNode, Properties } from '../../graph/model.ts';
import type { Stake } from './authorship.ts';
import { plainNode, type Rows } from './rows.ts';

type Stakes = ReadonlyMap<string, readonly Stake[]>;
type IsActive = (person: GraphNode) => boolean;

/** Somebody keeps a file if they have done at least this share of what its leading active author has. */
const KEEPER_SHARE = 0.5;
const AREA_DEPTH = 2;
const MOST_AREAS = 4;

/** The stakes of active people, weighed as of now. */
function present(stakes: readonly Stake[], isActive: IsActive, latest: number): Stake[] {
  return stakes
    .filter(({ person }) => !person.props?.bot && isActive(person))
    .map((stake) => ({ ...stake, weight: stake.weight * recency(latest - stake.last) }));
}

/** The fewest people without whom most of these files would have no keeper, found greedily, each with their latest stake. */
function keyPeople(files: readonly (readonly Stake[])[]): Stake[] {
  const kept = new Map<GraphNode, { files: number[]; latest: Stake }>();
  for (const [file, keepers] of files.entries()) {
    for (const stake of keepers) {
      const own = kept.get(stake.person) ?? { files: [], latest: stake };
      kept.set(stake.person, own);
      own.files.push(file);
      if (stake.last > own.latest.last) own.latest = stake;
    }
  }
  const keepersLeft = files.map((keepers) => keepers.length);
  const leavers: Stake[] = [];
  let lost = 0;
  for (const own of [...kept.values()].sort((a, b) => b.files.length - a.files.length)) {
    if (lost > files.length / 2) break;
    leavers.push(own.latest);
    for (const file of own.files) if (--(keepersLeft[file] as number) === 0) lost++;
  }
  return leavers;
}

export function addBusFactors(rows: Rows, stakes: Stakes, isActive: IsActive, latest: number): void {
  const folders = new Map<string, Stake[][]>();
  for (const [path, all] of stakes) {
    if (all.every(({ person }) => person.props?.bot)) continue;
    const active = present(all, isActive, latest);
    const most = active.reduce((high, { weight }) => Math.max(high, weight), 0);
    const keepers = active.filter(({ weight }) => weight >= KEEPER_SHARE * most);
    for (const folder of foldersAround(path)) if (!folders.get(folder)?.push(keepers)) folders.set(folder, [keepers]);
  }
  for (const [folder, files] of folders) {
    const kept = files.filter((keepers) => keepers.length > 0);
    const people = keyPeople(kept);
    const single = kept.filter((keepers) => keepers.length === 1).length;
    const props = { folder, files: files.length, single, unkept: files.length - kept.length };
    const signature = `${folder || 'The repository'} has a bus factor of ${people.length}`;
    rows.node(plainNode('Fact', riskFactId(folder), `bus factor of ${folder || '.'}`, { signature, props }));
    for (const [order, { person, hash }] of people.entries()) {
      rows.edge('CITES', riskFactId(folder), person.id, { order, latest: hash });
    }
  }
}

/** The folders in which each active person mostly works, with their percentage of that person's work. */
export function areasOf(stakes: Stakes, isActive: IsActive, latest: number): Map<GraphNode, Properties> {
  const work = new Map<GraphNode, Map<string, number>>();
  for (const [path, all] of stakes) {
    const area =
      foldersAround(path)
        .slice(0, AREA_DEPTH + 1)
        .at(-1) || '.';
    for (const { person, weight } of present(all, isActive, latest)) {
      const own = work.get(person) ?? new Map<string, number>();
      work.set(person, own.set(area, (own.get(area) ?? 0) + weight));
    }
  }
  return new Map(
    [...work].map(([person, own]) => {
      const total = [...own.values()].reduce((a, b) => a + b);
      const main = [...own].sort((a, b) => b[1] - a[1]).slice(0, MOST_AREAS);
      const areaShares = main.map(([, weight]) => String(Math.round((100 * weight) / total)));
      return [person, { areas: main.map(([area]) => area), areaShares }];
    }),
  );
}
