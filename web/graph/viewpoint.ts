import type Sigma from 'sigma';
import type { Circle } from './layout/task.ts';

/** How much of the layout spans the shorter side of the stage when sigma's camera has a ratio of 1. */
export const WORLD = 1000;

const MARGIN = 28;
const FLIGHT_MS = 450;
const STEP = 0.15;
const isCalm = matchMedia('(prefers-reduced-motion: reduce)');

/** Sigma's camera, in the layout's terms. */
export class Viewpoint {
  /** The part of the stage that no panel covers. */
  clearing: () => DOMRect = () => new DOMRect();

  constructor(private readonly sigma: Sigma) {}

  projection(): (circle: Circle) => Circle {
    const { width, height } = this.sigma.getDimensions();
    const camera = this.sigma.getCamera();
    const scale = Math.min(width, height) / WORLD / camera.ratio;
    const [left, top] = [width / 2 - (camera.x - 0.5) * WORLD * scale, height / 2 + (camera.y - 0.5) * WORLD * scale];
    return ({ x, y, r }) => ({ x: left + x * scale, y: top - y * scale, r: r * scale });
  }

  /** Whether a circle's middle is in the clear, and it is neither a speck nor larger than the stage. */
  sees(circle: Circle): boolean {
    const { x, y, r } = this.projection()(circle);
    const { left, top, right, bottom, width, height } = this.clearing();
    return x > left && x < right && y > top && y < bottom && r >= 4 && r < Math.max(width, height) / 2;
  }

  /** `closest` is in pixels for each unit of the layout, and `beside` is room for labels on either side. */
  frame(circles: readonly Circle[], { closest = Number.POSITIVE_INFINITY, beside = 0, atOnce = false } = {}): void {
    if (circles.length === 0) return;
    const span = (axis: 'x' | 'y'): [middle: number, length: number] => {
      const low = circles.reduce((least, circle) => Math.min(least, circle[axis] - circle.r), Number.MAX_VALUE);
      const high = circles.reduce((most, circle) => Math.max(most, circle[axis] + circle.r), -Number.MAX_VALUE);
      return [(low + high) / 2, high - low];
    };
    const [[x, across], [y, down]] = [span('x'), span('y')];
    const room = this.clearing();
    const margin = Math.min(MARGIN, room.height / 12, room.width / 12);
    const sides = margin + Math.min(beside, room.width / 4);
    const scale = Math.min((room.width - 2 * sides) / across, (room.height - 2 * margin) / down, closest);
    const { width, height } = this.sigma.getDimensions();
    this.move(
      {
        x: 0.5 + (x - (room.left + room.width / 2 - width / 2) / scale) / WORLD,
        y: 0.5 + (y + (room.top + room.height / 2 - height / 2) / scale) / WORLD,
        ratio: Math.min(width, height) / WORLD / scale,
      },
      atOnce ? 0 : FLIGHT_MS,
    );
  }

  zoom(factor: number): void {
    this.move({ ratio: this.sigma.getCamera().ratio / factor }, FLIGHT_MS / 3);
  }

  pan(right: number, up: number): void {
    const { x, y, ratio } = this.sigma.getCamera();
    this.move({ x: x + right * STEP * ratio, y: y + up * STEP * ratio }, FLIGHT_MS / 3);
  }

  private move(state: { x?: number; y?: number; ratio?: number }, duration: number): void {
    const camera = this.sigma.getCamera();
    if (duration === 0 || isCalm.matches) camera.setState(state);
    else camera.animate(state, { duration });
  }
}
