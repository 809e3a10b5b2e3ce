import { useSyncExternalStore } from 'react';

export interface Stored {
  get(): string | null;
  set(value: string): void;
  use(): string | null;
}

function subscribe(changed: () => void): () => void {
  addEventListener('storage', changed);
  return () => removeEventListener('storage', changed);
}

/** A value that all tabs share, and that outlasts them. */
export function stored(key: string): Stored {
  const get = (): string | null => localStorage.getItem(key);
  return {
    get,
    set(value) {
      localStorage.setItem(key, value);
      // The browser tells only the other tabs.
      dispatchEvent(new StorageEvent('storage', { key }));
    },
    use: () => useSyncExternalStore(subscribe, get),
  };
}
