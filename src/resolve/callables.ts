import { genericInstance } from './bindings.ts';
import { instanceMember } from './class-members.ts';
import type { Engine } from './engine.ts';
import { memberOf } from './members.ts';
import { boundOf, read } from './types.ts';
import { type Declared, type Entity, isDeclared, type Thing, type Value } from './values.ts';

const functionsIn = (value: Value): Declared[] => value.filter((thing) => isDeclared(thing, 'function'));

/** What runs when an instance or a module is called. */
export function callMemberOf(engine: Engine, thing: Thing): Value {
  if (thing.kind === 'module') return memberOf(engine, [thing], thing.semantics.callKey);
  if (thing.kind === 'generic')
    return boundOf(engine, thing.entity).flatMap((bound) =>
      isDeclared(bound, 'function') ? bound : callMemberOf(engine, bound),
    );
  if (thing.kind !== 'instance') return [];
  return instanceMember(engine, thing, thing.entity.file.semantics.callKey);
}

/** The signatures with which a value can be called, constructors aside. */
export function signaturesOf(engine: Engine, value: Value): Declared[] {
  return value.flatMap((thing) =>
    functionsIn(thing.kind === 'declared' ? [thing] : read(engine, callMemberOf(engine, thing))),
  );
}

export function constructorsOf(engine: Engine, entity: Entity): Declared[] {
  return functionsIn(instanceMember(engine, genericInstance(engine, entity), entity.file.semantics.constructorKey));
}
