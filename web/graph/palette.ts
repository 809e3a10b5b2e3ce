import { type Bubble, isAside } from '../../src/questions/explorer/picture.ts';
import type { Theme } from '../shell/theme.ts';
import { colourOf, GREY } from '../ui/kinds.tsx';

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

export function inkOf(bubble: Bubble, isTracing: boolean): string {
  if (!isTracing) return isAside(bubble) ? GREY : colourOf(bubble);
  if (bubble.hops === undefined) return GREY;
  return bubble.role === 'test' || isAside(bubble) ? colourOf({ kind: 'Test' }) : (HEAT[bubble.hops] ?? GREY);
}

const channels = (hex: string): number[] => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

/** What looks, over `ground`, like a `share` of `ink` in it. Sigma takes colours already multiplied by their opacity. */
export function mix(ink: string, ground: string, share: number, opacity = 1): string {
  const under = channels(ground);
  const blended = channels(ink).map((value, at) => Math.round(value * share + (under[at] ?? 0) * (opacity - share)));
  return `rgba(${blended},${opacity})`;
}

export const veil = (ink: string, opacity: number): string => mix(ink, ink, opacity, opacity);
