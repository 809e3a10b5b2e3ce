// Where the camera goes when the view changes.
import type { Bubble } from '../../src/questions/explorer/picture.ts';
import type { Scene } from './use-scene.ts';
import type { Viewpoint } from './viewpoint.ts';

export interface Shot {
  scene: Scene;
  selected?: string;
  isListed: boolean;
}

export function frameAll(viewpoint: Viewpoint, { layout, shape }: Scene, atOnce = false): void {
  const beside = { map: 0, fan: 190, free: 50 }[shape];
  viewpoint.frame([...layout.values()], { closest: shape === 'map' ? 1.6 : 1.15, beside, atOnce });
}

/** The nearest thing around a bubble that it does not all but fill. */
function settingOf({ bubbles, layout }: Scene, bubble: Bubble): string {
  const radius = ({ id }: Bubble): number => layout.get(id)?.r ?? 0;
  let around = bubble;
  while (around.parent && radius(around) < 2 * radius(bubble)) {
    around = bubbles.find(({ id }) => id === around.parent) as Bubble;
  }
  return around.id;
}

/** Moves the camera only as far as a new view calls for, and not at all for a save. */
export function follow(viewpoint: Viewpoint, { scene, selected }: Shot, earlier: Shot | undefined): void {
  const atOnce = earlier?.scene.subject !== scene.subject;
  const frame = (ids: (string | undefined)[]): void =>
    viewpoint.frame(
      ids.flatMap((id) => scene.layout.get(id ?? '') ?? []),
      { atOnce },
    );
  const origin = (shown?: Scene): string | undefined => shown?.bubbles.find(({ hops }) => hops === 0)?.id;
  const openIn = (shown?: Scene): number => shown?.bubbles.filter(({ state }) => state === 'open').length ?? 0;
  const bubble = scene.bubbles.find(({ id }) => id === selected);
  const circle = scene.layout.get(selected ?? '');
  const growth = openIn(scene) - openIn(earlier?.scene);

  if (origin(scene) && origin(scene) !== origin(earlier?.scene)) {
    const lit = scene.bubbles.filter(({ hops }) => hops !== undefined);
    frame(lit.flatMap(({ id, parent }) => [id, parent]));
  } else if (bubble?.state === 'open' && (atOnce || growth > 0 || selected !== earlier?.selected)) frame([selected]);
  else if (atOnce || growth !== 0 || (selected !== earlier?.selected && circle && !viewpoint.sees(circle))) {
    if (bubble?.parent) frame([settingOf(scene, bubble)]);
    else frameAll(viewpoint, scene, atOnce);
  }
}
