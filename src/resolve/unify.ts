// Infers what a call's arguments make of its callee's type parameters.
import { isOpen, pairUp, typeParametersOf } from './bindings.ts';
import { signaturesOf } from './callables.ts';
import type { Argument, Engine } from './engine.ts';
import { upcast } from './hierarchy.ts';
import { parameterFor, parameterType } from './parameters.ts';
import { asType, typeOf } from './types.ts';
import { type Declared, type Entity, type Instance, isDeclared, join, type Thing, type Value } from './values.ts';

const DEEPEST = 6;

interface Unification {
  engine: Engine;
  types: Map<Entity, Value>;
  /** The type parameters to solve for. Where a language does not list them, all that turn up. */
  wanted: readonly Entity[] | undefined;
}

export function inferTypeArguments(
  engine: Engine,
  callee: Declared,
  args: readonly Argument[],
  generic: Entity = callee.entity,
): Map<Entity, Value> | undefined {
  if (callee.args?.length) return pairUp(engine, generic, callee.args);
  const wanted = generic.declaration.typeParameters && typeParametersOf(engine, generic);
  const unification: Unification = { engine, types: new Map(), wanted };
  for (const [position, arg] of args.entries()) {
    const parameter = arg.isSpread ? undefined : parameterFor(callee.entity, arg, position);
    const pattern = parameter && parameterType(engine, callee, parameter);
    if (pattern?.some(isOpen)) unify(unification, pattern, arg.value(), 0);
  }
  return unification.types.size > 0 ? unification.types : undefined;
}

/** What the type parameters in a pattern must be for it to describe a value. */
export function solve(engine: Engine, pattern: Value, actual: Value): Map<Entity, Value> {
  const unification: Unification = { engine, types: new Map(), wanted: undefined };
  unify(unification, pattern, actual, 0);
  return unification.types;
}

function unify(unification: Unification, pattern: Value, actual: Value, depth: number): void {
  if (depth > DEEPEST) return;
  const { types, wanted } = unification;
  // In `T | Promise<T>`, a promise is for the second option alone.
  const unmatched = actual.filter(
    (thing) =>
      !pattern.some((option) => option.kind !== 'generic' && unifyParts(unification, option, thing, depth + 1)),
  );
  for (const option of pattern)
    if (option.kind === 'generic' && unmatched.length > 0 && (wanted?.includes(option.entity) ?? true))
      types.set(option.entity, join(types.get(option.entity) ?? [], unmatched));
}

/** Returns whether the thing has the pattern's shape. */
function unifyParts(unification: Unification, pattern: Thing, actual: Thing, depth: number): boolean {
  const { engine } = unification;
  if (pattern.kind === 'classOf') {
    const isClass = actual.kind === 'classOf' || isDeclared(actual, 'class');
    if (isClass) unify(unification, [pattern.of], asType(engine, [actual], []), depth);
    return isClass;
  }
  if (pattern.kind === 'instance' && actual.kind === 'instance') {
    const seen = upcast(engine, actual, pattern.entity);
    if (seen) unifyArguments(unification, pattern, seen, depth);
    return seen !== undefined;
  }
  return unifyResults(unification, pattern, actual, depth);
}

function unifyArguments(unification: Unification, pattern: Instance, actual: Instance, depth: number): void {
  const [wanted, given] = pattern.items && actual.items ? [pattern.items, actual.items] : [pattern.args, actual.args];
  for (const [index, part] of wanted.entries()) unify(unification, part, given[index] ?? [], depth);
}

function unifyResults(unification: Unification, pattern: Thing, actual: Thing, depth: number): boolean {
  const { engine } = unification;
  if (actual.kind !== 'declared' && actual.kind !== 'instance') return false;
  const [expected] = signaturesOf(engine, [pattern]);
  if (!expected) return false;
  const [given] = signaturesOf(engine, [actual]);
  if (!given && !isDeclared(actual, 'class')) return false;
  const result = typeOf(engine, expected);
  if (result.some(isOpen))
    unify(unification, result, given ? typeOf(engine, given) : asType(engine, [actual], []), depth);
  return true;
}
