// Fills a box of the window's shape row by row, so that what depends on others stands above them.
import { groupBy, sumOf } from '../../../src/platform/collections.ts';
import type { Circle } from './task.ts';

export interface Brick extends Circle {
  layer: number;
  /** The radius that it needs with its label and its features. */
  room: number;
}

interface Link {
  source: Brick;
  target: Brick;
}

/** An arrow that passes behind a bubble is as bad as one that is this much longer. */
const DETOUR = 250;
/** Trying every swap takes too long for more bricks than this. */
const MOST_SORTED = 60;
const ROUNDS = 3;

export function putInRows(bricks: readonly Brick[], links: readonly Link[], aspect: number): void {
  const width = Math.sqrt(sumOf(bricks, ({ room }) => 4 * room ** 2) * aspect);
  const total = sumOf(bricks, ({ room }) => 2 * room);
  const count = Math.ceil(total / width);
  const height = Math.max(width / aspect, (count * total) / bricks.length);
  let passed = 0;
  const rows = groupBy(
    bricks.toSorted((a, b) => a.layer - b.layer),
    ({ room }) => {
      passed += 2 * room;
      return Math.floor(((passed - room) / total) * count);
    },
  );
  for (const [row, members] of rows) {
    const layers = [...new Set(members.map(({ layer }) => layer))];
    for (const brick of members) {
      const withinRow = (layers.indexOf(brick.layer) + 0.5) / layers.length - 0.5;
      brick.y = ((row + 0.5 + 0.5 * withinRow) / count - 0.5) * height;
    }
    lineUp(members);
  }
  const cost = (): number => sumOf(links, (link) => costOf(link, bricks));
  for (let round = 0; round < ROUNDS && bricks.length <= MOST_SORTED; round++) {
    for (const members of rows.values()) untangle(members, cost);
  }
}

function lineUp(row: readonly Brick[]): void {
  let left = -sumOf(row, ({ room }) => room);
  for (const brick of row) {
    brick.x = left + brick.room;
    left += 2 * brick.room;
  }
}

/** Keeps every swap of two bricks that lowers the cost. */
function untangle(row: Brick[], cost: () => number): void {
  function swap(a: number, b: number): void {
    [row[a], row[b]] = [row[b] as Brick, row[a] as Brick];
    lineUp(row);
  }
  let lowest = cost();
  for (let a = 0; a < row.length; a++) {
    for (let b = 0; b < a; b++) {
      swap(a, b);
      const now = cost();
      if (now < lowest) lowest = now;
      else swap(a, b);
    }
  }
}

function costOf({ source, target }: Link, bricks: readonly Brick[]): number {
  const [dx, dy] = [target.x - source.x, target.y - source.y];
  const length = Math.hypot(dx, dy);
  function isInTheWay(brick: Brick): boolean {
    const [x, y] = [brick.x - source.x, brick.y - source.y];
    const along = (x * dx + y * dy) / length;
    return along > 0 && along < length && Math.abs(x * dy - y * dx) / length < brick.r && brick !== target;
  }
  return length + DETOUR * bricks.filter(isInTheWay).length;
}
