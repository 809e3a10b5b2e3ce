import useSWR from 'swr';
import type { Listing } from '../../src/http/app.ts';
import type { Source } from '../../src/http/sources.ts';
import { useParams } from '../address.ts';
import { call, type Loaded } from '../api.ts';

const BUILD_POLL_MS = 500;

const refreshInterval = (listing?: Listing): number =>
  listing?.builds.some(({ state }) => state === 'running') ? BUILD_POLL_MS : 0;

export function useListing(): Loaded<Listing> {
  return useSWR('/api/projects', (url) => call<Listing>(url), {
    refreshInterval,
    dedupingInterval: BUILD_POLL_MS,
    revalidateOnFocus: true,
  });
}

export function useProject(): Source | undefined {
  const wanted = useParams().get('project');
  return useListing().data?.projects.find(({ id }) => wanted === null || id === wanted);
}
