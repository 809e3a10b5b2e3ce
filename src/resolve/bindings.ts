// Replacing type parameters, and the receiver's type, by what they stand for.
import type { Engine } from './engine.ts';
import {
  type Bindings,
  classOf,
  declared,
  type Entity,
  gather,
  type Instance,
  instance,
  type Thing,
  type Value,
} from './values.ts';

/** Bounds what a long chain of calls can pile on one callback or anonymous type. */
const MOST_LAYERS = 8;

export function typeParametersOf(engine: Engine, { file, declaration }: Entity): Entity[] {
  if (!declaration.typeParameters) return [];
  return declaration.typeParameters.flatMap((expr) => {
    const [thing] = engine.named(file, expr);
    const isParameter = thing && 'entity' in thing && thing.entity.declaration.kind === 'typeParameter';
    return isParameter ? [thing.entity] : [];
  });
}

/** Pairs the type parameters of a class, alias or function with arguments. Those left over stay unbound. */
export function pairUp(engine: Engine, generic: Entity, args: readonly Value[]): Map<Entity, Value> | undefined {
  if (args.length === 0 || !generic.declaration.typeParameters) return undefined;
  const types = new Map<Entity, Value>();
  for (const [index, parameter] of typeParametersOf(engine, generic).entries()) {
    const arg = args[index];
    if (arg) types.set(parameter, arg);
  }
  return types;
}

/** An instance as the class's own code sees it, with each type parameter standing for itself. */
export function genericInstance(engine: Engine, entity: Entity): Instance {
  return instance(
    entity,
    typeParametersOf(engine, entity).map((parameter): Value => [{ kind: 'generic', entity: parameter }]),
  );
}

/** Whether bindings could change it. */
export function isOpen(thing: Thing): boolean {
  switch (thing.kind) {
    case 'generic':
    case 'classOf':
      return true;
    case 'declared':
      return thing.entity.declaration.kind === 'function';
    case 'instance':
      return thing.isSelf === true || !thing.entity.declaration.name || thing.args.some((arg) => arg.some(isOpen));
    default:
      return false;
  }
}

export function substitute(value: Value, bindings: Bindings): Value {
  if (!(bindings.types || bindings.self) || !value.some(isOpen)) return value;
  return gather(value, (thing) => substituteThing(thing, bindings));
}

export function substituteAll(value: Value, layers: readonly Bindings[] | undefined): Value {
  return layers ? layers.reduce(substitute, value) : value;
}

function substituteThing(thing: Thing, bindings: Bindings): Value {
  if (!isOpen(thing)) return [thing];
  if (thing.kind === 'generic') return bindings.types?.get(thing.entity) ?? [thing];
  if (thing.kind === 'classOf') return substituteThing(thing.of, bindings).map(classOf);
  if (thing.kind === 'declared')
    return [declared(thing.entity, thing.args, layered(thing.bindings, bindings), thing.receiver)];
  if (thing.kind !== 'instance') return [thing];
  return thing.isSelf && bindings.self ? [bindings.self] : [substituteParts(thing, bindings)];
}

export function substituteParts(thing: Instance, bindings: Bindings): Instance {
  const each = (part: Value): Value => substitute(part, bindings);
  const result = instance(thing.entity, thing.args.map(each), thing.items?.map(each));
  if (thing.isSelf) result.isSelf = true;
  if (!thing.entity.declaration.name) result.bindings = layered(thing.bindings, bindings);
  return result;
}

function layered(layers: readonly Bindings[] = [], next: Bindings): readonly Bindings[] {
  return layers.length < MOST_LAYERS ? [...layers, next] : layers;
}
