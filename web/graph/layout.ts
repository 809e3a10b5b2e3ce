// Where bubbles go. Opening one never moves another: what it holds is packed into the room that it already has.
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import { packEnclose, packSiblings } from 'd3-hierarchy';
import { groupBy, sumOf } from '../../src/platform/collections.ts';
import type { Bubble, Picture } from '../../src/questions/explorer/picture.ts';

export interface Circle {
  x: number;
  y: number;
  r: number;
}

export type Layout = Map<string, Circle>;

export interface Task extends Picture {
  /** The map is laid out by layer and size, and any other picture by its arrows alone. */
  isMap: boolean;
  /** Width to height, of the room that there is. */
  aspect: number;
  /** What keeps its place, unless its size has changed much. */
  earlier?: Layout;
}

interface Body extends Circle {
  bubble: Bubble;
  /** The radius that it needs with its label. */
  room: number;
  fx?: number;
  fy?: number;
}

const DOT = 9;
const SMALLEST_REGION = 17;
const LARGEST_REGION = 80;
/** The part of its parent's radius that a family fills. */
const FILL = 0.9;

export function layOut(task: Task): Layout {
  const families = groupBy(task.bubbles, ({ parent }) => parent);
  const outermost = families.get(undefined) ?? [];
  const bodies = task.isMap ? placeMap(outermost, task) : placeFreely(outermost, task);
  const layout: Layout = new Map(bodies.map(({ bubble, x, y, r }) => [bubble.id, { x, y, r }]));
  for (const [parent, members] of families) {
    const around = layout.get(parent ?? '');
    if (around) packInto(around, members, layout);
  }
  return layout;
}

function packInto(around: Circle, members: readonly Bubble[], layout: Layout): void {
  // Small things get more than their share, so that they can be pointed at.
  const circles = members.map(({ id, size }) => ({ id, r: (size + 8) ** 0.36 })).sort((a, b) => b.r - a.r);
  const packed = packSiblings(circles);
  const scale = (around.r * FILL) / packEnclose(packed).r;
  for (const { id, x, y, r } of packed) {
    layout.set(id, { x: around.x + x * scale, y: around.y + y * scale, r: r * scale * 0.94 });
  }
}

const isRegion = ({ kind }: Bubble): boolean => kind === 'Module' || kind === 'Repo';

/** Tests, examples and tools are drawn small, whatever their size. */
export const isAside = ({ kind, layer }: Bubble): boolean => kind === 'Module' && layer === undefined;

function placeMap(bubbles: readonly Bubble[], task: Task): Body[] {
  const weightOf = (bubble: Bubble): number => (isRegion(bubble) ? bubble.size * (isAside(bubble) ? 0.15 : 1) : 0);
  const largest = Math.max(1, ...bubbles.map(weightOf));
  const bodies = bubbles.map((bubble): Body => {
    const share = Math.sqrt(weightOf(bubble) / largest);
    const r = isRegion(bubble) ? SMALLEST_REGION + (LARGEST_REGION - SMALLEST_REGION) * share : DOT * 0.8;
    return { bubble, r, room: Math.max(r + 15, 33), x: Number.NaN, y: Number.NaN };
  });
  const height = Math.sqrt((1.5 * sumOf(bodies, ({ room }) => Math.PI * room ** 2)) / task.aspect);
  const heights = heightsByLayer(bodies, height);
  for (const [at, body] of bodies.entries()) {
    // Alternately left and right of the middle, the largest first.
    body.x = ((at % 2 ? at : -at) / bodies.length) * height * task.aspect * 0.5;
    body.y = heights.get(body) ?? 0;
  }
  simulate(bodies, task, (body) => (heights.has(body) ? 0.5 : 0.01), heights);
  return bodies;
}

/** What depends on others stands above them, and each layer gets height by its bulk. */
function heightsByLayer(bodies: readonly Body[], height: number): Map<Body, number> {
  const modules = bodies.filter(({ bubble }) => bubble.kind === 'Module');
  const layers = [...groupBy(modules, ({ bubble }) => bubble.layer ?? 1e6)].sort(([a], [b]) => a - b);
  const bulk = (members: readonly Body[]): number => Math.sqrt(sumOf(members, ({ room }) => room ** 2));
  const unit = height / sumOf(layers, ([, members]) => bulk(members));
  let floor = -height / 2;
  return new Map(
    layers.flatMap(([, members]) => {
      floor += bulk(members) * unit;
      return members.map((body) => [body, floor - (bulk(members) * unit) / 2] as const);
    }),
  );
}

function placeFreely(bubbles: readonly Bubble[], task: Task): Body[] {
  const ends = groupBy(
    task.arrows.flatMap(({ from, to }) => [from, to]),
    (id) => id,
  );
  const bodies = bubbles.map((bubble): Body => {
    const r = DOT * 0.7 + Math.min(Math.sqrt(ends.get(bubble.id)?.length ?? 0) * 1.5, DOT);
    return { bubble, r, room: r + 32, x: Number.NaN, y: Number.NaN };
  });
  simulate(bodies, task, () => 0.05, new Map());
  return bodies;
}

function simulate(bodies: Body[], task: Task, pull: (body: Body) => number, heights: Map<Body, number>): void {
  for (const body of bodies) {
    const earlier = task.earlier?.get(body.bubble.id);
    if (earlier && Math.abs(earlier.r - body.r) < 5) Object.assign(body, { fx: earlier.x, fy: earlier.y });
  }
  const byId = new Map(bodies.map((body) => [body.bubble.id, body]));
  const placed = new Set(task.arrows.filter(({ minor }) => !minor).flatMap(({ from, to }) => [from, to]));
  const links = task.arrows.flatMap(({ from, to, minor }) => {
    const [source, target] = [byId.get(from), byId.get(to)];
    return source && target && (!minor || !placed.has(from) || !placed.has(to)) ? { source, target } : [];
  });
  const isMoving = bodies.some(({ fx }) => fx === undefined);
  const ticks = !isMoving ? 0 : bodies.length > 1000 ? 80 : 300;
  forceSimulation(bodies)
    .stop()
    .alphaDecay(1 - 0.001 ** (1 / ticks))
    .force(
      'links',
      forceLink(links).distance(({ source, target }) => source.room + target.room + (task.isMap ? 0 : 50)),
    )
    .force('apart', forceManyBody().strength(task.isMap ? -160 : -260))
    .force('x', forceX().strength(0.04 / task.aspect))
    .force('y', forceY<Body>((body) => heights.get(body) ?? 0).strength(pull))
    .force('collide', forceCollide<Body>(({ room }) => room).iterations(bodies.length > 1000 ? 1 : 3))
    .tick(ticks);
}
