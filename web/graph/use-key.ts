import { useEffect, useEffectEvent } from 'react';

/** Hears a key anywhere on the page, unless a control has used it. */
export function useKey(key: string, heard: (event: KeyboardEvent) => void): void {
  const hear = useEffectEvent((event: KeyboardEvent) => event.key === key && !event.defaultPrevented && heard(event));
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => void hear(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}
