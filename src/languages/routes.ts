// What one file says of HTTP routes. A router is known by a key, and its full prefix only once all files are read.
import type { GraphEdge } from '../graph/model.ts';

/** How to find a symbol or file that a route names: a start, and then members of it. */
export interface Mention {
  /** An expression, or a declaration, of the file's facts. */
  expr?: number;
  declaration?: number;
  module?: string;
  published?: [namespace: string, key: string];
  keys?: string[];
  /** For when it leads to no symbol that could be meant. */
  otherwise?: Mention;
}

export interface Router {
  key: string;
  prefix: string;
  /** The function or file that makes it or is given it. Where nothing mounts it, it lies wherever they are mounted. */
  home: string;
}

/** `Named` is a `Mention` in a file's facts, and the id that it leads to once resolved. */
export interface Mount<Named> {
  parent: string;
  prefix: string;
  /** The key of a router of this file, or something that is named. */
  child: { key: string } | { named: Named };
  /** The prefix takes the place of the child's own. */
  replaces?: boolean;
}

export interface Route<Named> {
  router: string;
  /** In upper case, or `ANY`. */
  method: string;
  path: string;
  line: number;
  endLine: number;
  handler?: Named;
  /** The symbol or file in which the route's own lines stand, if they hold code such as an inline handler. */
  owner?: string;
}

export interface Request {
  from: string;
  method: string;
  /** With `*` for each segment that is computed. */
  path: string;
  line: number;
}

export interface Routing<Named = Mention> {
  routers: Router[];
  /** Routers that go by two keys, as one that a variable holds or that is imported does. */
  aliases: { key: string; named: Named }[];
  mounts: Mount<Named>[];
  routes: Route<Named>[];
  requests: Request[];
  /** Names that this file gives to paths. A prefix in any file may hold a `constantMark` for one. */
  constants: [name: string, path: string][];
}

/** Each mention has become the ids that it leads to, and each route has the edges that leave its own lines. */
export interface ResolvedRouting extends Routing<string[]> {
  routes: (Route<string[]> & { edges: Omit<GraphEdge, 'from'>[] })[];
}

export const ANY = 'ANY';
export const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];

/** The method that a name such as `get` or `Post` stands for. */
export function methodOf(name: string): string | undefined {
  const upper = name.toUpperCase();
  if (upper === 'ALL' || upper === ANY) return ANY;
  return METHODS.includes(upper) ? upper : undefined;
}

export const constantMark = (name: string): string => `«${name}»`;
export const CONSTANT_MARKS = /«(\w+)»/g;
/** The constant for a prefix that an application's start-up code gives to all of its routes. */
export const GLOBAL_PREFIX = 'GLOBAL_PREFIX_';
