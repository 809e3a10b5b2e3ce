// Matching a URL to routes, whichever framework's way their paths are written in.
import type { GraphNode } from './model.ts';

const PARAMETER = /^[:$]|[{<[(]/;
const REST = /^\*|\*$|\.\.\.|^<path:|:path\}$|^\{\*|\.[*+]/;

/** A slash within a parameter's own pattern, as in `(?P<slug>[^/]+)`, parts nothing. */
export const segmentsOf = (path: string): string[] => path.match(/(?:\[[^\]]*\]|[^/])+/g) ?? [];

/** How well a URL fits a route's path, with plain segments counting most. Negative if it does not. `*` is any segment. */
function fit(pattern: readonly string[], url: readonly string[]): number {
  let score = 0;
  for (const [at, segment] of pattern.entries()) {
    const given = url[at];
    if (REST.test(segment)) return score;
    if (given === undefined) return segment.endsWith('?') || segment.endsWith('?}') ? score : -1;
    if (PARAMETER.test(segment)) score += 2;
    else if (segment.toLowerCase() === given.toLowerCase()) score += 3;
    else if (given === '*') score += 1;
    else return -1;
  }
  return pattern.length === url.length ? score + 1 : -1;
}

/** Finds the routes that fit a request best. A route's name is its method and path. */
export function routeMatcher(routes: readonly GraphNode[]): (method: string, url: string) => GraphNode[] {
  const parsed = routes.map((node) => {
    const space = node.name.indexOf(' ');
    return { node, method: node.name.slice(0, space), pattern: segmentsOf(node.name.slice(space + 1)) };
  });
  const known = new Map<string, GraphNode[]>();
  function match(method: string, url: string): GraphNode[] {
    const segments = segmentsOf(url);
    const scored = parsed
      .filter((route) => route.method === method || route.method === 'ANY' || method === 'ANY')
      .map(({ node, pattern }) => ({ node, score: fit(pattern, segments) }));
    const best = scored.reduce((most, { score }) => Math.max(most, score), 0);
    return scored.filter(({ score }) => score === best).map(({ node }) => node);
  }
  return (method, url) => {
    const key = `${method} ${url}`;
    if (!known.has(key)) known.set(key, match(method, url));
    return known.get(key) as GraphNode[];
  };
}
