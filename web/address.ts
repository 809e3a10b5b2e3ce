// The address bar holds the state of every page, so that every view can be linked to.
import { useMemo } from 'react';
// Unlike the router's own hook, this one does not decode twice, which would spoil an id that holds `%`.
import { useSearch } from 'wouter/use-browser-location';

export type Params = Record<string, string | number | readonly string[] | undefined>;

export function withParams(path: string, params: Params): string {
  const pairs = Object.entries(params).flatMap(([name, value]) =>
    [value ?? []].flat().map((each) => [name, String(each)]),
  );
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs)}` : path;
}

export function useParams(): URLSearchParams {
  const search = useSearch();
  return useMemo(() => new URLSearchParams(search), [search]);
}

/** Undefined stands for the server's own project. */
export function currentProject(): string | undefined {
  return new URLSearchParams(location.search).get('project') ?? undefined;
}

/** A page's or a route's address, within the project that is open. */
export function inProject(path: string, params: Params = {}): string {
  return withParams(path, { project: currentProject(), ...params });
}
