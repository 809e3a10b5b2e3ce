// Composes every file's routers into Route nodes, and links requests to them.
import { symbolId } from '../graph/ids.ts';
import type { GraphEdge, GraphNode } from '../graph/model.ts';
import { routeMatcher } from '../graph/routes.ts';
import { CONSTANT_MARKS, constantMark, GLOBAL_PREFIX, type ResolvedRouting, type Router } from '../languages/routes.ts';
import { addTo, groupBy } from '../platform/collections.ts';
import { EdgeSet } from './edge-set.ts';

const MOST_PREFIXES = 8;
const DEEPEST = 12;
/** A request that fits more routes equally well, as in a folder of examples, says nothing of any. */
const MOST_MATCHES = 4;

interface Parent {
  key: string;
  prefix: string;
  replaces?: boolean;
}

/** Puts in the values of the constants that a text of this file names. */
type Fill = (path: string, text: string) => string;

const joined = (...parts: string[]): string => `/${parts.filter(Boolean).join('/')}`.replace(/\/{2,}/g, '/');
/** As a prefix, a lone slash adds nothing. */
const nested = (...prefixes: string[]): string => joined(...prefixes.filter((prefix) => prefix !== '/'));

class Prefixes {
  private readonly routers = new Map<string, Router>();
  private readonly parents = new Map<string, Parent[]>();
  /** The ids by which other files know a router. */
  private readonly names = new Map<string, string[]>();
  /** The router that a variable was made as. Others of that name are the same router, imported. */
  private readonly originals = new Map<string, string>();
  private readonly known = new Map<string, string[]>();

  constructor(files: ReadonlyMap<string, ResolvedRouting>) {
    for (const [path, { routers, aliases, mounts }] of files) {
      for (const router of routers) this.routers.set(router.key, router);
      for (const { key, named } of aliases) {
        this.names.set(key, [...(this.names.get(key) ?? []), ...named]);
        for (const id of named) if (id.startsWith(`${path}::`) && !this.originals.has(id)) this.originals.set(id, key);
      }
      for (const { parent, prefix, child, replaces } of mounts)
        for (const key of 'key' in child ? [child.key] : child.named)
          this.parents.set(key, [...(this.parents.get(key) ?? []), { key: parent, prefix, replaces }]);
    }
  }

  of(key: string, depth = 0): string[] {
    if (!this.known.has(key)) {
      // What a router that is mounted within itself finds.
      this.known.set(key, []);
      const prefixes = depth < DEEPEST ? this.compose(key, depth + 1) : [];
      this.known.set(key, prefixes.length > 0 ? [...new Set(prefixes)].slice(0, MOST_PREFIXES) : ['']);
    }
    return this.known.get(key) as string[];
  }

  private compose(key: string, depth: number): string[] {
    const { prefix: own = '', home = '' } = this.routers.get(key) ?? {};
    const names = this.names.get(key) ?? [];
    const original = names.map((id) => this.originals.get(id)).find((other) => other !== undefined && other !== key);
    const mounted = [key, ...(original ? [] : names)].flatMap((each) => this.parents.get(each) ?? []);
    if (original && mounted.length === 0) return this.of(original, depth);
    // Where its function is not mounted, its file may be, as when that function is what the file exports.
    const parents =
      mounted.length > 0 ? mounted : (this.parents.get(home) ?? this.parents.get(home.replace(/::.*/, '')));
    if (!parents) return [own];
    return parents.flatMap(({ key: parent, prefix, replaces }) =>
      this.of(parent, depth).map((outer) => nested(outer, prefix, replaces ? '' : own)),
    );
  }
}

/** `files` must be in the order of their paths. */
export function composeRoutes(files: ReadonlyMap<string, ResolvedRouting>): { nodes: GraphNode[]; edges: GraphEdge[] } {
  const prefixes = new Prefixes(files);
  const constants = groupBy(
    [...files].flatMap(([path, file]) => file.constants.map(([name, value]) => ({ path, name, value }))),
    ({ name }) => name,
  );
  // A constant is known by its name alone, so the nearest counts. One that is not found is left out.
  const fill: Fill = (path, text) =>
    text.replace(CONSTANT_MARKS, (_, each) => nearestTo(path, constants.get(each) ?? [])[0]?.value ?? '');
  const nodes: GraphNode[] = [];
  const edges = new EdgeSet();
  const counts = new Map<string, number>();
  for (const [path, { routes }] of files)
    for (const route of routes)
      for (const prefix of prefixes.of(route.router)) {
        const name = `${route.method} ${joined(fill(path, prefix), fill(path, route.path))}`;
        addTo(counts, symbolId(path, name), 1);
        const count = counts.get(symbolId(path, name));
        const id = symbolId(path, count === 1 ? name : `${name}#${count}`);
        nodes.push({ id, kind: 'Route', name, qualname: name, path, line: route.line, endLine: route.endLine });
        for (const handler of route.handler ?? []) edges.add('HANDLES', id, handler);
        for (const { kind, to, lines = [], confidence } of route.edges)
          if (!route.handler?.includes(to)) for (const line of lines) edges.addAt(kind, id, to, line, confidence);
      }
  if (nodes.length > 0) linkRequests(files, nodes, edges, fill);
  return { nodes, edges: edges.edges };
}

function linkRequests(
  files: ReadonlyMap<string, ResolvedRouting>,
  routes: readonly GraphNode[],
  edges: EdgeSet,
  fill: Fill,
): void {
  const match = routeMatcher(routes);
  for (const [path, { requests }] of files)
    for (const { from, method, path: url, line } of requests) {
      let found = match(method, fill(path, url));
      // What leads the URL may be a host, or a prefix that a proxy strips.
      const bare = url.replace(CONSTANT_MARKS, '');
      if (found.length === 0) found = match(method, bare);
      // A test builds the application without its start-up code.
      if (found.length === 0) found = match(method, fill(path, `${constantMark(GLOBAL_PREFIX)}/${bare}`));
      const nearest = nearestTo(path, found);
      if (nearest.length <= MOST_MATCHES)
        for (const route of nearest) edges.addAt('REQUESTS', from, route.id, line, 'inferred');
    }
}

/** Those that share the most folders with the path. */
function nearestTo<Item extends { path: string }>(path: string, items: readonly Item[]): Item[] {
  const folders = path.split('/');
  const shared = items.map((item) => item.path.split('/').findIndex((folder, at) => folder !== folders[at]) >>> 0);
  const most = shared.reduce((first, second) => Math.max(first, second), 0);
  return items.filter((_, at) => shared[at] === most);
}
