// Chooses among overloads by how well the arguments fit. A lower cost is a better fit.
import type { Expr } from '../languages/facts.ts';
import { signaturesOf } from './callables.ts';
import type { Argument, Engine } from './engine.ts';
import { ancestryOf } from './hierarchy.ts';
import { parameterFor, parameterType } from './parameters.ts';
import { boundOf } from './types.ts';
import { type Declared, type Instance, isKnown, isSame, type Outside, type Thing, type Value } from './values.ts';

// A subclass costs its distance from the base, which is less than any of these.
const COST = {
  similarName: 40,
  anything: 60,
  possible: 70,
  conversion: 100,
  omitted: 0.01,
  rest: 1000,
  mismatch: 100_000,
};

const isOverload = (thing: Thing): thing is Declared =>
  thing.kind === 'declared' && thing.entity.declaration.overload === true;

const isOurs = (thing: Thing): boolean => thing.kind === 'instance' && !thing.entity.file.isLibrary;

/** Splits callees into groups of which a call reaches one each. Within a group, the arguments cannot tell them apart. */
export function chooseOverloads(engine: Engine, callees: Value, args: readonly Argument[]): Thing[][] {
  const groups: Thing[][] = [];
  const sets: Declared[][] = [];
  for (const thing of callees) {
    if (!isOverload(thing)) groups.push([thing]);
    else {
      const set = sets.find((others) => haveSameReceiver(thing, others[0] as Declared));
      if (set) set.push(thing);
      else sets.push([thing]);
    }
  }
  for (const set of sets) {
    const best = bestFits(engine, set, args);
    if (best.length > 0) groups.push(best);
  }
  return groups;
}

function haveSameReceiver({ receiver: ours }: Declared, { receiver: theirs }: Declared): boolean {
  return ours && theirs ? isSame(ours, theirs) : ours === theirs;
}

function bestFits(engine: Engine, overloads: Declared[], args: readonly Argument[]): Declared[] {
  if (overloads.length > 1 && overloads[0]?.entity.file.semantics.firstOverloadWins) {
    const fits = (each: Declared): boolean => takesCount(each, args) && callCost(engine, each, args) < COST.mismatch;
    const first = overloads.find(fits);
    if (first) return [first];
  }
  const fitting = overloads.filter((overload) => takesCount(overload, args));
  // Where overloads are inherited, the one that is meant may be of a base outside the project.
  if (fitting.length === 0) return overloads[0]?.entity.file.semantics.inheritsOverloads ? [] : overloads;
  if (fitting.length === 1) return fitting;
  const costs = fitting.map((overload) => callCost(engine, overload, args));
  const lowest = Math.min(...costs);
  return fitting.filter((_, index) => costs[index] === lowest);
}

function takesCount({ entity }: Declared, args: readonly Argument[]): boolean {
  const { parameters = [] } = entity.declaration;
  if (args.some((arg) => arg.isSpread)) return true;
  if (args.length > parameters.length && !parameters.some(({ rest }) => rest)) return false;
  const taken = args.map((arg, position) => parameterFor(entity, arg, position));
  return !taken.includes(undefined) && parameters.every((each) => each.optional || each.rest || taken.includes(each));
}

function callCost(engine: Engine, callee: Declared, args: readonly Argument[]): number {
  const { parameters = [] } = callee.entity.declaration;
  let total = COST.omitted * Math.max(0, parameters.length - args.length);
  let restCost = parameters.some(({ rest }) => rest) ? COST.rest : 0;
  for (let position = 0; position < args.length; position++) {
    const arg = args[position] as Argument;
    const parameter = arg.isSpread ? undefined : parameterFor(callee.entity, arg, position);
    if (!parameter) continue;
    const costAs = (type: Expr): number =>
      valueCost(engine, arg.value(), parameterType(engine, callee, { name: '', type }));
    const asAll =
      parameter.all !== undefined && args.length === parameters.length ? costAs(parameter.all) : COST.mismatch;
    if (asAll < COST.similarName && arg.value().some(isKnown)) restCost = asAll;
    else total += costAs(parameter.type);
  }
  return total + restCost;
}

export function accepts(engine: Engine, wanted: Value, actual: Value): boolean {
  return valueCost(engine, actual, wanted) < COST.rest;
}

function valueCost(engine: Engine, actual: Value, wanted: Value): number {
  if (wanted.length === 0) return actual.length === 0 ? 0 : COST.mismatch;
  if (actual.length === 0) return Math.min(...wanted.map(costOfNothing));
  const given = actual.some(({ kind }) => kind === 'generic')
    ? actual.flatMap((thing) => (thing.kind === 'generic' ? boundOrItself(engine, thing) : thing))
    : actual;
  let lowest = Infinity;
  for (const thing of given)
    for (const option of wanted) {
      lowest = Math.min(lowest, thingCost(engine, thing, option));
      if (lowest === 0) return 0;
    }
  return lowest;
}

function boundOrItself(engine: Engine, thing: Thing & { kind: 'generic' }): Value {
  return [thing, ...boundOf(engine, thing.entity).filter((bound) => bound.kind !== 'unknown')];
}

function costOfNothing(wanted: Thing): number {
  if (wanted.kind === 'instance' && wanted.entity.declaration.neverNull) return COST.mismatch;
  return takesAnything(wanted) ? COST.anything : 0;
}

function takesAnything(wanted: Thing): boolean {
  if (wanted.kind === 'instance') return wanted.entity.declaration.universal === true;
  return wanted.kind === 'unknown' || (wanted.kind === 'generic' && !wanted.entity.declaration.bases?.length);
}

function thingCost(engine: Engine, actual: Thing, wanted: Thing): number {
  if (actual.kind === 'unknown' || (actual.kind === 'outside' && !actual.type && !isOurs(wanted))) return 0;
  if (actual.kind === 'generic' && isSame(actual, wanted)) return 0;
  if (actual.kind === 'instance') return instanceCost(engine, actual, wanted);
  if (takesAnything(wanted)) return COST.anything;
  if (wanted.kind === 'generic') return 1 + valueCost(engine, [actual], boundOf(engine, wanted.entity));
  if (actual.kind === 'outside') return outsideCost(actual, wanted);
  if (actual.kind === 'declared' && actual.entity.declaration.kind === 'function')
    return functionCost(engine, actual, wanted);
  return actual.kind === 'generic' ? COST.mismatch : COST.possible;
}

/** Tries the value as it is, and then each type that it converts to. */
function instanceCost(engine: Engine, actual: Instance, wanted: Thing): number {
  const { file, declaration } = actual.entity;
  const direct = declaration.neverNull && !isSame(actual, wanted) ? COST.mismatch : subtypeCost(engine, actual, wanted);
  if (direct < COST.mismatch) return direct;
  for (const [index, conversion] of (declaration.convertsTo ?? []).entries()) {
    const [converted] = engine.declared(file, conversion);
    const cost = converted?.kind === 'instance' ? subtypeCost(engine, converted, wanted) : COST.mismatch;
    const isUsable = converted?.kind === 'instance' && (cost === 0 || !converted.entity.declaration.neverNull);
    if (isUsable && cost < COST.mismatch) return COST.conversion + index + cost;
  }
  return COST.mismatch;
}

function subtypeCost(engine: Engine, actual: Instance, wanted: Thing): number {
  if (takesAnything(wanted)) return COST.anything;
  if (wanted.kind === 'generic') return 1 + valueCost(engine, [actual], boundOf(engine, wanted.entity));
  const { classes, beyond } = ancestryOf(engine, actual.entity);
  const distance = classes.findIndex(({ entity }) => wanted.kind === 'instance' && entity === wanted.entity);
  if (distance >= 0) return Math.min(distance, COST.similarName - 1) + elementCost(engine, actual, wanted as Instance);
  const viaBases = beyond.map((base) => (base.kind === 'outside' ? 1 + outsideCost(base, wanted) : COST.possible));
  return Math.min(isShape(wanted) && isKnown(wanted) ? COST.possible : COST.mismatch, ...viaBases);
}

/** Arrays are told apart by their elements, which other generic types may not be. */
function elementCost(engine: Engine, actual: Instance, wanted: Instance): number {
  const [given, needed] = [actual.args[0], wanted.args[0]];
  if (actual.entity !== wanted.entity || !given?.length || !needed) return 0;
  return valueCost(engine, given, needed) >= COST.mismatch ? COST.rest : 0;
}

/** Whether a value fits by its members alone, which is not checked. */
function isShape(wanted: Thing): boolean {
  if (wanted.kind !== 'instance') return false;
  const { typeOnly, structural, name } = wanted.entity.declaration;
  return typeOnly === true || structural === true || !name;
}

/** Nothing is known of an outside type but its name, and a subtype tends to end in its base's name. */
function outsideCost({ type: name = '' }: Outside, wanted: Thing): number {
  const isOutlined = wanted.kind === 'instance' && wanted.entity.file.isLibrary && !wanted.entity.declaration.neverNull;
  const wantedName = wanted.kind === 'outside' ? wanted.type : isOutlined && wanted.entity.declaration.name;
  if (wantedName === false) return isShape(wanted) ? COST.possible : COST.mismatch;
  if (name === wantedName) return 0;
  return wantedName && name.endsWith(wantedName) ? COST.similarName : COST.possible + Number(isOutlined);
}

function functionCost(engine: Engine, actual: Declared, wanted: Thing): number {
  const [signature] = signaturesOf(engine, [wanted]);
  if (!signature) return wanted.kind === 'outside' || isShape(wanted) ? COST.possible : COST.mismatch;
  const count = (each: Declared): number => each.entity.declaration.parameters?.length ?? 0;
  return count(actual) > count(signature) ? COST.possible : 0;
}
