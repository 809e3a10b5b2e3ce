// Where bubbles go. Opening one never moves another: what it holds is packed into the room that it already has.
import { packEnclose, packSiblings } from 'd3-hierarchy';
import { groupBy } from '../../../src/platform/collections.ts';
import type { Bubble } from '../../../src/questions/explorer/picture.ts';
import { placeFan, placeFreely } from './flat.ts';
import { placeMap } from './map.ts';
import type { Circle, Layout, Task } from './task.ts';

const PLACERS = { map: placeMap, fan: placeFan, free: placeFreely };
/** The part of its parent's radius that a family fills. */
const FILL = 0.93;

export function layOut(task: Task): Layout {
  const families = groupBy(task.bubbles, ({ parent }) => parent);
  const layout = PLACERS[task.shape]({ ...task, bubbles: families.get(undefined) ?? [] });
  for (const [parent, members] of families) {
    const around = layout.get(parent ?? '');
    if (around) packInto(around, members, layout);
  }
  return layout;
}

/** Small things get more than their share, so that they can be pointed at, and tests get less. */
const radiusOf = ({ size, role }: Bubble): number => (size * (role ? 0.08 : 1) + 8) ** 0.33;

function packInto(around: Circle, members: readonly Bubble[], layout: Layout): void {
  const ordered = members.toSorted((a, b) => Number(!!a.role) - Number(!!b.role) || b.size - a.size);
  const packed = packSiblings(ordered.map((bubble) => ({ id: bubble.id, r: radiusOf(bubble) })));
  const scale = (around.r * FILL) / packEnclose(packed).r;
  for (const { id, x, y, r } of packed) {
    layout.set(id, { x: around.x + x * scale, y: around.y + y * scale, r: r * scale * 0.94 });
  }
}
