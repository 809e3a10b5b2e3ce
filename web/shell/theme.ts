import { useSyncExternalStore } from 'react';
import { stored } from './stored.ts';

export type Theme = 'light' | 'dark';

export const chosenTheme = stored('theme');
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function subscribe(changed: () => void): () => void {
  systemIsDark.addEventListener('change', changed);
  return () => systemIsDark.removeEventListener('change', changed);
}

/** The system's theme, until one is chosen. */
export function useTheme(): Theme {
  const isDark = useSyncExternalStore(subscribe, () => systemIsDark.matches);
  return (chosenTheme.use() ?? (isDark ? 'dark' : 'light')) as Theme;
}
