import type { Bubble, Picture } from '../../../src/questions/explorer/picture.ts';

export interface Circle {
  x: number;
  y: number;
  r: number;
}

export type Layout = Map<string, Circle>;

/** The map, one node between its neighbours, or a picture about which nothing is known. */
export type Shape = 'map' | 'fan' | 'free';

export interface Task extends Picture {
  shape: Shape;
  /** Width to height, of the room that there is. */
  aspect: number;
  /** Where bubbles of the map were, and stay unless their size has changed much. */
  earlier?: Layout;
}

/** The radius of what holds nothing and is in nothing. */
export const DOT = 7;

export const isRegion = ({ kind }: Bubble): boolean => kind === 'Module' || kind === 'Repo';
export const isDot = (bubble: Bubble): boolean => !bubble.parent && !isRegion(bubble);
