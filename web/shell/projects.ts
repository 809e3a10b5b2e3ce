import useSWR from 'swr';
import type { Listing } from '../../src/http/app.ts';
import type { Source } from '../../src/http/sources.ts';
import { useParams } from '../address.ts';
import { call, type Loaded } from '../api.ts';

export function useListing(refreshInterval = 0): Loaded<Listing> {
  const options = { refreshInterval, dedupingInterval: refreshInterval || 2000, revalidateOnFocus: true };
  return useSWR('/api/projects', (url) => call<Listing>(url), options);
}

export function useProject(): Source | undefined {
  const wanted = useParams().get('project');
  return useListing().data?.projects.find(({ id }) => wanted === null || id === wanted);
}
