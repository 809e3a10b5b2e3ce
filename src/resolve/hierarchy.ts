// A class's bases, and the blocks that extend it from elsewhere.
import { genericInstance, pairUp, substitute, substituteParts } from './bindings.ts';
import type { Engine } from './engine.ts';
import { publishedValue } from './namespaces.ts';
import { asType } from './types.ts';
import {
  type Ancestry,
  type Entity,
  gather,
  type Instance,
  instance,
  join,
  NONE,
  UNKNOWN_VALUE,
  type Value,
} from './values.ts';

const MOST_CLASSES = 100;

export function directBases(engine: Engine, { file, declaration }: Entity): Value {
  return gather(declaration.bases ?? [], (expr) => engine.declared(file, expr));
}

/** The type that an extension block adds to. */
export function extendedBy(engine: Engine, { file, declaration }: Entity): Value {
  return declaration.extends === undefined ? NONE : asType(engine, engine.named(file, declaration.extends), []);
}

function extensionsOf(engine: Engine, entity: Entity): Entity[] {
  const { file, declaration } = entity;
  const namespace = declaration.name && file.semantics.extensionNamespace?.(file.facts.path);
  if (!namespace) return [];
  const addsToIt = (block: Entity): boolean =>
    extendedBy(engine, block).some((target) => target.kind === 'instance' && target.entity === entity);
  return publishedValue(engine, namespace, declaration.name).flatMap((block) =>
    block.kind === 'declared' && addsToIt(block.entity) ? [block.entity] : [],
  );
}

export function ancestryOf(engine: Engine, entity: Entity): Ancestry {
  entity.ancestry ??= new Map();
  const ancestry = engine.memo.get(entity.ancestry, 0, 'declared', () => traceAncestry(engine, entity), undefined);
  return ancestry ?? { classes: [instance(entity)], beyond: UNKNOWN_VALUE };
}

interface Visited {
  /** The class and its extension blocks. */
  parts: Instance[];
  depth: number;
}

function traceAncestry(engine: Engine, root: Entity): Ancestry {
  const { inheritance } = root.file.semantics;
  const visited = new Map<Entity, Visited>();
  const finished: Visited[] = [];
  let beyond = NONE;

  function visit(type: Instance, depth: number): void {
    const seen = visited.get(type.entity);
    if (seen) seen.depth = Math.min(seen.depth, depth);
    if (seen || visited.size >= MOST_CLASSES) return;
    const parts = [type, ...extensionsOf(engine, type.entity).map((block) => instance(block, type.args))];
    const entry = { parts, depth };
    visited.set(type.entity, entry);
    const bases = parts.flatMap((part) =>
      substitute(directBases(engine, part.entity), { types: pairUp(engine, part.entity, part.args) }),
    );
    // Finishing the last base first, and reading the result backwards, puts every class before all of its bases.
    for (const base of inheritance === 'linear' ? bases.toReversed() : bases) {
      if (base.kind === 'instance') visit(base, depth + 1);
      else beyond = join(beyond, base.kind === 'outside' ? [base] : UNKNOWN_VALUE);
    }
    finished.push(entry);
  }

  visit(genericInstance(engine, root), 0);
  const order = inheritance === 'linear' ? finished.reverse() : [...visited.values()];
  if (inheritance === 'nearest') order.sort((first, second) => first.depth - second.depth);
  return { classes: order.flatMap(({ parts }) => parts), beyond };
}

/** One of a class's ancestors, with the type arguments that this instance gives it. */
export function seenAs(engine: Engine, value: Instance, ancestor: Instance): Instance {
  if (ancestor.entity === value.entity) return value;
  const types =
    ancestor.args.length > 0 || !ancestor.entity.declaration.name
      ? pairUp(engine, value.entity, value.args)
      : undefined;
  return types ? substituteParts(ancestor, { types }) : ancestor;
}

export function upcast(engine: Engine, value: Instance, wanted: Entity): Instance | undefined {
  if (value.entity === wanted) return value;
  const ancestor = ancestryOf(engine, value.entity).classes.find(({ entity }) => entity === wanted);
  return ancestor && seenAs(engine, value, ancestor);
}
