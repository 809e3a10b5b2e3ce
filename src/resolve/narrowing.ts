import type { Engine } from './engine.ts';
import { upcast } from './hierarchy.ts';
import { gather, isKnown, type Thing, type Value } from './values.ts';

function isSubtype(engine: Engine, thing: Thing, type: Thing): boolean {
  return thing.kind === 'instance' && type.kind === 'instance' && upcast(engine, thing, type.entity) !== undefined;
}

/** A bare `list` says less than `Sequence[Item]` does, although it is the narrower class. */
function losesElements(thing: Thing, type: Thing): boolean {
  const holdsKnown = (each: Thing): boolean => each.kind === 'instance' && each.args.some((arg) => arg.some(isKnown));
  return type.kind === 'instance' && type.entity.file.isLibrary && !holdsKnown(type) && holdsKnown(thing);
}

export function narrowed(engine: Engine, original: Value, types: Value): Value {
  if (types.length === 0) return original;
  return gather(types, (type) => {
    if (type.kind === 'unknown' || type.kind === 'generic') return original;
    const kept = original.filter(
      (thing) => isSubtype(engine, thing, type) || (losesElements(thing, type) && isSubtype(engine, type, thing)),
    );
    return kept.length > 0 ? kept : [type];
  });
}

export function excluded(engine: Engine, original: Value, types: Value): Value {
  const left = original.filter((thing) => !types.some((type) => isSubtype(engine, thing, type)));
  return left.length > 0 ? left : original;
}
