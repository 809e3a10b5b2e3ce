import { useEffect, useState, useSyncExternalStore } from 'react';
import { useSWRConfig } from 'swr';
import type { Change } from '../../src/http/changes.ts';
import { inProject, useParams } from '../address.ts';
import { callForLines, QUESTIONS } from '../api.ts';

export interface Liveness {
  state: 'live' | 'working' | 'offline';
  message: string;
}

const RETRY_MS = 2000;
const versions = new Map<string, string>();

function subscribe(changed: () => void): () => void {
  document.addEventListener('visibilitychange', changed);
  return () => document.removeEventListener('visibilitychange', changed);
}

async function follow(url: string, signal: AbortSignal, hear: (change: Change) => void): Promise<void> {
  while (!signal.aborted) {
    try {
      for await (const change of callForLines<Change>(url, { signal })) hear(change);
    } catch (error) {
      if (!signal.aborted) hear({ error: (error as Error).message });
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Asks every question on the page again when the open project's graph changes. */
export function useLiveUpdates(): Liveness {
  useParams();
  const url = inProject('/api/changes');
  const { mutate } = useSWRConfig();
  const [liveness, setLiveness] = useState<Liveness>({ state: 'working', message: 'Connecting' });
  // A browser has six connections to a server, which tabs in the background must not use up.
  const isHidden = useSyncExternalStore(subscribe, () => document.hidden);

  useEffect(() => {
    if (isHidden) return;
    const left = new AbortController();
    follow(url, left.signal, (change) => {
      if ('progress' in change) return setLiveness({ state: 'working', message: change.progress });
      if ('error' in change) {
        versions.set(url, 'unknown');
        return setLiveness({ state: 'offline', message: change.error });
      }
      setLiveness({ state: 'live', message: 'This page follows your saves' });
      if ((versions.get(url) ?? change.version) !== change.version) mutate((key) => String(key).startsWith(QUESTIONS));
      versions.set(url, change.version);
    });
    return () => left.abort();
  }, [url, isHidden, mutate]);
  return liveness;
}
