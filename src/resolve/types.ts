// From what a name denotes to the values that it holds or describes.
import { pairUp, substitute, substituteAll } from './bindings.ts';
import type { Engine } from './engine.ts';
import { inferredName } from './keys.ts';
import {
  type Declared,
  type Entity,
  gather,
  instance,
  isKnown,
  NONE,
  type Thing,
  UNKNOWN_VALUE,
  type Value,
} from './values.ts';

/** The type of a variable, or the result of a function, before the arguments of any call are known. */
export function typeOf(engine: Engine, { entity, bindings }: Declared): Value {
  const { file, declaration } = entity;
  if (declaration.type !== undefined) return substituteAll(engine.declared(file, declaration.type), bindings);
  if (declaration.name) engine.files.read(file, inferredName(declaration.name));
  if (declaration.inferred === undefined) return UNKNOWN_VALUE;
  return substituteAll(engine.inferred(file, declaration.inferred), bindings);
}

function holdsValue(thing: Thing): boolean {
  if (thing.kind !== 'declared') return false;
  const { kind, getter, becomes } = thing.entity.declaration;
  return kind === 'variable' || getter === true || becomes !== undefined;
}

/** Replaces variables and properties by what they hold. */
export function read(engine: Engine, value: Value): Value {
  if (!value.some(holdsValue)) return value;
  return gather(value, (thing) => (holdsValue(thing) ? readOne(engine, thing as Declared) : [thing]));
}

function readOne(engine: Engine, thing: Declared): Value {
  const { file, declaration } = thing.entity;
  if (declaration.kind === 'variable' || declaration.getter) return typeOf(engine, thing);
  const made = engine.inferred(file, declaration.becomes as number);
  const instances = made.filter((each) => each.kind === 'instance' && each.entity.id !== undefined);
  return instances.length > 0 ? instances : [thing];
}

export function namesType(thing: Thing): boolean {
  if (thing.kind !== 'declared') return false;
  const { kind } = thing.entity.declaration;
  return kind === 'class' || kind === 'alias' || kind === 'typeParameter';
}

/** The values of the type that `named` denotes. Where a name is both a type and a value, the type is meant. */
export function asType(engine: Engine, named: Value, args: readonly Value[]): Value {
  const types = named.some(namesType) ? named.filter(namesType) : read(engine, named);
  return types.length === 0 ? UNKNOWN_VALUE : gather(types, (thing) => valuesOfType(engine, thing, args));
}

function valuesOfType(engine: Engine, thing: Thing, args: readonly Value[]): Value {
  if (thing.kind === 'classOf') return [thing.of];
  if (thing.kind === 'outside')
    return [{ kind: 'outside', type: thing.type ?? thing.name, carries: thing.carries || args.some(mayBeOurs) }];
  if (thing.kind !== 'declared') return [thing];
  const { entity } = thing;
  const { kind, name, type } = entity.declaration;
  const given = args.length > 0 ? args : (thing.args ?? args);
  if (kind === 'typeParameter') return [{ kind: 'generic', entity }];
  if (kind === 'function' && !name) return [thing];
  if (kind !== 'alias') return [instance(entity, given)];
  if (type === undefined) return UNKNOWN_VALUE;
  return substitute(engine.declared(entity.file, type), { types: pairUp(engine, entity, given) });
}

/** Whether a value could be, or hold, one of the project's own types. */
export function mayBeOurs(value: Value): boolean {
  return value.some((thing) => {
    if (thing.kind === 'outside') return thing.carries === true;
    return thing.kind !== 'instance' || !thing.entity.file.isLibrary || thing.args.some(mayBeOurs);
  });
}

/** What can be said of a type parameter that nothing has bound: its bounds, or else its default. */
export function boundOf(engine: Engine, { file, declaration }: Entity): Value {
  const { bases = [], type } = declaration;
  const bounds = gather(bases, (expr) => engine.declared(file, expr));
  const fallback = bounds.some(isKnown) || type === undefined ? NONE : engine.declared(file, type);
  const found = (fallback.some(isKnown) ? fallback : bounds).filter((thing) => thing.kind !== 'generic');
  return found.length > 0 ? found : UNKNOWN_VALUE;
}
