// The outermost bubbles of the map: modules by layer, and features beside them.
import { forceCollide, forceLink, forceSimulation, forceX, forceY } from 'd3-force';
import { type Bubble, isAside } from '../../../src/questions/explorer/picture.ts';
import { type Brick, putInRows } from './rows.ts';
import { type Circle, DOT, isRegion, type Layout, type Task } from './task.ts';

interface Body extends Brick {
  id: string;
  fx?: number;
  fy?: number;
}

const SMALLEST = 19;
const LARGEST = 82;
const GAP = 15;
/** Above every layer. */
const ASIDE_LAYER = 1e6;
const DIRECTIONS = 24;

export function placeMap(task: Task): Layout {
  const regions = task.bubbles.filter(isRegion);
  const satellites = task.bubbles.filter((bubble) => !isRegion(bubble));
  const anchors = new Map(satellites.map(({ id }) => [id, anchorOf(id, task)]));
  const layout: Layout = new Map(
    placeRegions(regions, [...anchors.values()], task).map(({ id, x, y, r }) => [id, { x, y, r }]),
  );
  const taken = [...layout.values()];
  for (const bubble of satellites) {
    const anchor = layout.get(anchors.get(bubble.id) ?? '') ?? { x: 0, y: 0, r: 0 };
    const earlier = task.earlier?.get(bubble.id);
    const isFree = (spot: Circle): boolean => footprint(spot, bubble).every((part) => isApart(part, taken));
    const spot = earlier && isFree(earlier) ? earlier : firstAround(anchor, isFree);
    layout.set(bubble.id, spot);
    taken.push(...footprint(spot, bubble));
  }
  return layout;
}

/** The region at the other end of a satellite's heaviest arrow. */
function anchorOf(id: string, { arrows, bubbles }: Task): string | undefined {
  const regions = new Set(bubbles.filter(isRegion).map((region) => region.id));
  const ends = arrows.flatMap(({ from, to }) => (from === id ? to : to === id ? from : []));
  return ends.find((end) => regions.has(end));
}

function placeRegions(regions: readonly Bubble[], anchors: readonly (string | undefined)[], task: Task): Body[] {
  const weightOf = (bubble: Bubble): number => bubble.size * (isAside(bubble) ? 0.1 : 1);
  const largest = Math.max(1, ...regions.map(weightOf));
  const bodies = regions.map((bubble): Body => {
    const { id, name, layer = ASIDE_LAYER } = bubble;
    const r = SMALLEST + (LARGEST - SMALLEST) * Math.sqrt(weightOf(bubble) / largest);
    const halfName = 3.4 * Math.min(name.length - name.lastIndexOf('/'), 16);
    const room = Math.max(r + GAP, halfName) + 5 * Math.min(anchors.filter((anchor) => anchor === id).length, 3);
    const earlier = task.earlier?.get(id);
    const pin = earlier && Math.abs(earlier.r - r) < GAP / 2 && { fx: earlier.x, fy: earlier.y };
    return { id, layer, r, room, x: 0, y: 0, ...pin };
  });
  const byId = new Map(bodies.map((body) => [body.id, body]));
  const links = task.arrows.flatMap(({ from, to, minor }) => {
    const [source, target] = [byId.get(from), byId.get(to)];
    return source && target && !minor ? { source, target } : [];
  });
  const isSettled = bodies.every(({ fx }) => fx !== undefined);
  if (!isSettled) putInRows(bodies, links, task.aspect);
  forceSimulation(bodies)
    .stop()
    .force(
      'links',
      forceLink(links)
        .distance(({ source, target }) => source.room + target.room)
        .strength(0.04),
    )
    .force('x', forceX<Body>(({ x }) => x).strength(0.1))
    .force('y', forceY<Body>(({ y }) => y).strength(0.4))
    .force('collide', forceCollide<Body>(({ room }) => room).iterations(3))
    .tick(isSettled ? 0 : 200);
  return bodies;
}

/** A dot, and the label under it as a row of circles. */
function footprint({ x, y }: Circle, { name }: Bubble): Circle[] {
  const half = Math.ceil(Math.min(name.length, 20) / 4);
  const label = Array.from({ length: 2 * half + 1 }, (_, at) => ({ x: x + (at - half) * 10, y: y - 17, r: 9 }));
  return [{ x, y, r: DOT + 5 }, ...label];
}

const isApart = ({ x, y, r }: Circle, others: readonly Circle[]): boolean =>
  others.every((other) => Math.hypot(other.x - x, other.y - y) >= other.r + r + 2);

/** The nearest free spot, and among those the one that faces away from the map's middle. */
function firstAround(anchor: Circle, isFree: (spot: Circle) => boolean): Circle {
  const outwards = Math.atan2(anchor.y, anchor.x);
  for (let distance = anchor.r + 26; ; distance += 8) {
    for (let step = 0; step < DIRECTIONS; step++) {
      const angle = outwards + (Math.ceil(step / 2) * (step % 2 ? 2 : -2) * Math.PI) / DIRECTIONS;
      const spot = { x: anchor.x + distance * Math.cos(angle), y: anchor.y + distance * Math.sin(angle), r: DOT };
      if (isFree(spot)) return spot;
    }
  }
}
