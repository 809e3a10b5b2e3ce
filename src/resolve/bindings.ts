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
const NO_PARAMETERS: readonly Entity[] = [];

export function typeParametersOf(engine: Engine, generic: Entity): readonly Entity[] {
  const { file, declaration } = generic;
  if (!declaration.typeParameters) return NO_PARAMETERS;
  const { typeParameters } = declaration;
  function find(): Entity[] {
    const found: Entity[] = [];
    for (const expr of typeParameters) {
      const thing = engine.named(file, expr)[0];
      if (thing && 'entity' in thing && thing.entity.declaration.kind === 'typeParameter') found.push(thing.entity);
    }
    return found;
  }
  generic.typeParameters ??= new Map();
  return engine.memo.get(generic.typeParameters, 0, 'free', find, NO_PARAMETERS);
}

/** Pairs the type parameters of a class, alias or function with arguments. Those left over stay unbound. */
export function pairUp(engine: Engine, generic: Entity, args: readonly Value[]): Map<Entity, Value> | undefined {
  if (args.length === 0 || !generic.declaration.typeParameters) return undefined;
  const types = new Map<Entity, Value>();
  const parameters = typeParametersOf(engine, generic);
  for (let at = 0; at < parameters.length && at < args.length; at++)
    types.set(parameters[at] as Entity, args[at] as Value);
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
      return thing.isSelf === true || !thing.entity.declaration.name || thing.args.some(hasOpen);
    default:
      return false;
  }
}

const hasOpen = (value: Value): boolean => value.some(isOpen);

export function substitute(value: Value, bindings: Bindings): Value {
  if (!(bindings.types || bindings.self) || !hasOpen(value)) return value;
  return gather(value, (thing) => substituteThing(thing, bindings));
}

export function substituteAll(value: Value, layers: readonly Bindings[] | undefined): Value {
  return layers && hasOpen(value) ? layers.reduce(substitute, value) : value;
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
