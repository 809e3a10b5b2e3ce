// Pictures in which nothing is inside anything else.
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import { addTo } from '../../../src/platform/collections.ts';
import { DOT, type Layout, type Task } from './task.ts';

const ROW = 26;
/** More bubbles than this get a rougher layout, sooner. */
const MANY = 500;

/** The first bubble in the middle, what leads to it on the left, and what it leads to on the right. */
export function placeFan({ bubbles: [middle], arrows }: Task): Layout {
  if (!middle) return new Map();
  const layout: Layout = new Map([[middle.id, { x: 0, y: 0, r: 2 * DOT }]]);
  for (const [side, end] of [[-1, 'from'] as const, [1, 'to'] as const]) {
    const ids = [...new Set(arrows.map((arrow) => arrow[end]))].filter((id) => !layout.has(id));
    const row = Math.max(ROW, Math.min(2 * ROW, 400 / ids.length));
    for (const [at, id] of ids.entries()) {
      const height = (ids.length - 1) / 2 - at;
      const bow = Math.cos((2 * height) / Math.max(ids.length, 8));
      layout.set(id, { x: side * (90 + 130 * bow), y: height * row, r: DOT });
    }
  }
  return layout;
}

export function placeFreely({ bubbles, arrows, aspect }: Task): Layout {
  const degrees = new Map<string, number>();
  for (const id of arrows.flatMap(({ from, to }) => [from, to])) addTo(degrees, id, 1);
  const bodies = bubbles.map(({ id }) => ({
    id,
    r: DOT + Math.min(Math.sqrt(degrees.get(id) ?? 0), DOT),
    x: Number.NaN,
    y: Number.NaN,
  }));
  type Body = (typeof bodies)[number];
  const links = arrows.map(({ from, to }) => ({ source: from, target: to }));
  const pull = ({ id }: Body): number => (degrees.has(id) ? 0.08 : 0.16);
  const ticks = bodies.length > MANY ? 80 : 300;
  forceSimulation(bodies)
    .stop()
    .alphaDecay(1 - 0.001 ** (1 / ticks))
    .force(
      'links',
      forceLink<Body, (typeof links)[number]>(links)
        .id(({ id }) => id)
        .distance(130),
    )
    .force('apart', forceManyBody().strength(-450))
    .force(
      'x',
      forceX<Body>().strength((body) => pull(body) / aspect),
    )
    .force(
      'y',
      forceY<Body>().strength((body) => pull(body)),
    )
    .force('collide', forceCollide(42))
    .tick(ticks);
  return new Map(bodies.map(({ id, x, y, r }) => [id, { x, y, r }]));
}
