import type { Bubble } from '../../src/questions/explorer/picture.ts';
import type { Theme } from '../shell/theme.ts';
import { colourOf } from '../ui/kinds.tsx';
import { isAside } from './layout.ts';

export interface Palette {
  page: string;
  text: string;
  muted: string;
  /** How much of a bubble's colour fills it. */
  tint: number;
}

/** WebGL cannot read the style sheet, so these repeat its colours. */
export const PALETTES: Record<Theme, Palette> = {
  light: { page: '#f7f7fa', text: '#1a1c25', muted: '#5e6373', tint: 0.2 },
  dark: { page: '#0e0f14', text: '#e9eaf0', muted: '#9ba1b3', tint: 0.26 },
};

/** By hops from a change. */
export const HEAT = ['#746df2', '#ea4150', '#f08030', '#e0b420'];
export const CYCLE = '#ea4150';
const GREY = '#8a91a5';

export function inkOf(bubble: Bubble, isTracing: boolean): string {
  if (isTracing) return HEAT[bubble.hops ?? -1] ?? GREY;
  return isAside(bubble) ? GREY : colourOf(bubble);
}

const channels = (hex: string): number[] => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

/** `share` of one colour over another, opaque. */
export function mix(ink: string, ground: string, share: number): string {
  const under = channels(ground);
  return `rgb(${channels(ink).map((value, at) => Math.round(value * share + (under[at] ?? 0) * (1 - share)))})`;
}

/** See-through. Sigma blends colours that are already multiplied by their opacity. */
export function veil(ink: string, opacity: number): string {
  return `rgba(${channels(ink).map((value) => Math.round(value * opacity))},${opacity})`;
}
