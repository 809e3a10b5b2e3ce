import { releaseId } from '../../graph/history.ts';
import type { Pulls } from './pulls.ts';
import { plainNode, type Rows } from './rows.ts';
import type { Step, Timeline } from './timeline.ts';

/** Releases, and the first one that held each pull request, or each commit that came without one. */
export function addReleases(rows: Rows, { steps, ancestry, repository }: Timeline, pulls: Pulls): void {
  const { scope, tags, hosted } = repository;
  const published = new Map(hosted?.releases.map((release) => [release.tag, release]));
  const tips: [number, string][] = [];
  for (const tag of [...new Set([...tags.keys(), ...published.keys()])].sort()) {
    const place = ancestry.placeOf(tags.get(tag) ?? '');
    const commit = steps[place ?? -1]?.commit;
    const release = published.get(tag);
    if (!release && !(commit && /\d/.test(tag))) continue;
    const id = releaseId(tag, scope);
    const props = { ...(commit && { commit: commit.hash }), ...(release && { url: release.url }) };
    const text = { signature: release?.title || undefined, doc: release?.body || undefined };
    rows.node(plainNode('Release', id, tag, { ...text, time: release?.time ?? commit?.time, props }));
    if (place !== undefined) tips.push([place, id]);
  }

  const timeAt = (place: number): number => (steps[place] as Step).commit.time;
  const firstReleases = ancestry.firstReaching(tips.sort((a, b) => timeAt(a[0]) - timeAt(b[0]) || a[0] - b[0]));
  for (const [place, { id }] of steps.entries()) {
    const [release, pull] = [firstReleases[place], pulls.byPlace[place]];
    if (release && (!pull || pull.landing === place)) rows.edge('RELEASED_IN', pull?.id ?? id, release);
  }
}
