// Resolves what a file's routes and mounts name.
import type { GraphEdge } from '../graph/model.ts';
import type { Mention, ResolvedRouting, Route, Routing } from '../languages/routes.ts';
import type { Engine } from './engine.ts';
import { inferredName } from './keys.ts';
import { locatedModule, memberOf } from './members.ts';
import { publishedValue } from './namespaces.ts';
import { read } from './types.ts';
import { type Declared, isDeclared, type SourceFile, type Value } from './values.ts';

const MOST_ALIASES = 4;

export function resolveRouting(
  engine: Engine,
  file: SourceFile,
  routing: Routing,
  edges: readonly GraphEdge[],
): ResolvedRouting {
  const idsOf = (mention: Mention): string[] => {
    const ids = aliasesOf(engine, evaluate(engine, file, mention), MOST_ALIASES);
    return ids.length === 0 && mention.otherwise ? idsOf(mention.otherwise) : ids;
  };
  return {
    ...routing,
    aliases: routing.aliases.map(({ key, named }) => ({ key, named: idsOf(named) })),
    mounts: routing.mounts.map((mount) => ({
      ...mount,
      child: 'key' in mount.child ? mount.child : { named: idsOf(mount.child.named) },
    })),
    routes: routing.routes.map((route) => ({
      ...route,
      handler: handlersOf(engine, file, route.handler),
      edges: edgesWithin(route, edges),
    })),
  };
}

function evaluate(
  engine: Engine,
  file: SourceFile,
  { expr, declaration, module, published, keys = [] }: Mention,
): Value {
  let value: Value = [];
  if (expr !== undefined) value = engine.named(file, expr);
  else if (declaration !== undefined) value = engine.files.entity(file, declaration).alone;
  else if (module !== undefined) value = locatedModule(engine, file, module);
  else if (published) value = publishedValue(engine, ...published);
  return keys.reduce((holder, key) => memberOf(engine, read(engine, holder), key), value);
}

/** The ids of what is named, and of what that is merely another name for. */
function aliasesOf(engine: Engine, value: Value, steps: number): string[] {
  return value.flatMap((thing) => {
    if (thing.kind === 'module') return 'file' in thing.target ? thing.target.file : [];
    if (thing.kind !== 'declared') return [];
    const { id, file, declaration } = thing.entity;
    const { kind, name, inferred } = declaration;
    if (kind !== 'variable' || inferred === undefined || steps === 0) return id ?? [];
    engine.files.read(file, inferredName(name));
    // What a file exports without a name is whatever router it makes.
    const own = name === 'default' ? file.facts.path : id;
    return [...(own ? [own] : []), ...aliasesOf(engine, engine.named(file, inferred), steps - 1)];
  });
}

/** A function or class is preferred to a variable, which may be no more than a wrapper's argument. */
function handlersOf(engine: Engine, file: SourceFile, mention: Mention | undefined): string[] {
  if (!mention) return [];
  const named = evaluate(engine, file, mention).filter((thing): thing is Declared => thing.kind === 'declared');
  const ids = (value: Value): string[] =>
    value.flatMap((thing) => (thing.kind === 'declared' && thing.entity.id) || []);
  const held = named.flatMap((thing) => (isDeclared(thing, 'variable') ? read(engine, [thing]) : thing));
  const others = ids(held).length > 0 ? ids(held) : handlersOf(engine, file, mention.otherwise);
  return [...new Set(others.length > 0 ? others : ids(named))];
}

function edgesWithin({ owner, line, endLine }: Route<Mention>, edges: readonly GraphEdge[]): Omit<GraphEdge, 'from'>[] {
  return edges.flatMap(({ from, kind, to, lines = [], confidence }) => {
    const within =
      from === owner && kind !== 'UNRESOLVED' ? lines.filter((each) => line <= each && each <= endLine) : [];
    return within.length > 0 ? { kind, to, lines: within, confidence } : [];
  });
}
