// What a call gives, and what it expects of its arguments.
import { isOpen, substitute, substituteAll, typeParametersOf } from './bindings.ts';
import { callMemberOf, constructorsOf, signaturesOf } from './callables.ts';
import type { Argument, Engine } from './engine.ts';
import { chooseOverloads } from './overloads.ts';
import { parameterAt, parameterFor, parameterType } from './parameters.ts';
import { asType, mayBeOurs, read, typeOf } from './types.ts';
import { inferTypeArguments } from './unify.ts';
import {
  type Declared,
  gather,
  instance,
  isDeclared,
  NONE,
  OUTSIDE_VALUE,
  type Outside,
  type Thing,
  UNKNOWN_VALUE,
  type Value,
} from './values.ts';

export interface Invocation {
  args: readonly Argument[];
  constructs: boolean;
  /** Of the calling language. */
  isStaticallyTyped: boolean;
}

function chosen(engine: Engine, callees: Value, args: readonly Argument[]): Value {
  if (callees.length < 2) return callees;
  // Anonymous signatures that fit equally have nothing in common, so any of their results may be meant.
  const isAnonymous = (thing: Thing): boolean => thing.kind === 'declared' && !thing.entity.declaration.name;
  const meant: Thing[] = [];
  for (const tie of chooseOverloads(engine, callees, args)) {
    if (tie.every(isAnonymous)) meant.push(...tie);
    else meant.push(tie[0] as Thing);
  }
  return meant;
}

/** Puts, in place of a callable instance or module, what it runs. */
function callTargets(engine: Engine, callees: Value): Value {
  const isIndirect = (thing: Thing): boolean =>
    thing.kind === 'instance' || thing.kind === 'module' || thing.kind === 'generic';
  if (!callees.some(isIndirect)) return callees;
  return gather(callees, (thing) => (isIndirect(thing) ? read(engine, callMemberOf(engine, thing)) : [thing]));
}

export function resultOf(engine: Engine, callees: Value, invocation: Invocation): Value {
  const targets = callTargets(engine, callees);
  if (targets.length === 0) return UNKNOWN_VALUE;
  return gather(chosen(engine, targets, invocation.args), (callee) => resultOfOne(engine, callee, invocation));
}

function resultOfOne(engine: Engine, callee: Thing, invocation: Invocation): Value {
  if (callee.kind === 'classOf') return [callee.of];
  if (callee.kind === 'outside') return outsideResult(callee, invocation);
  if (callee.kind !== 'declared') return UNKNOWN_VALUE;
  const { kind, name, type } = callee.entity.declaration;
  if (kind === 'class') return construct(engine, callee, invocation.args);
  if (kind !== 'function') return asType(engine, [callee], []);
  if (invocation.constructs && name && type === undefined) return [instance(callee.entity)];
  const result = typeOf(engine, callee);
  return result.some(isOpen)
    ? substitute(result, { types: inferTypeArguments(engine, callee, invocation.args) })
    : result;
}

function outsideResult(callee: Outside, { args, constructs, isStaticallyTyped }: Invocation): Value {
  if (constructs)
    return [{ kind: 'outside', type: callee.type ?? callee.name, carries: callee.carries || !isStaticallyTyped }];
  if (!isStaticallyTyped || callee.carries) return UNKNOWN_VALUE;
  return args.some((arg) => mayBeOurs(arg.value())) ? UNKNOWN_VALUE : OUTSIDE_VALUE;
}

function construct(engine: Engine, { entity, args: explicit }: Declared, args: readonly Argument[]): Value {
  if (explicit?.length || !entity.declaration.typeParameters) return [instance(entity, explicit)];
  const [builder] = chosen(engine, constructorsOf(engine, entity), args) as Declared[];
  const types = builder && inferTypeArguments(engine, builder, args, entity);
  if (!types) return [instance(entity)];
  const unbound = (parameter: Declared['entity']): Value => [{ kind: 'generic', entity: parameter }];
  return [
    instance(
      entity,
      typeParametersOf(engine, entity).map((parameter) => types.get(parameter) ?? unbound(parameter)),
    ),
  ];
}

/** The type of the parameter that takes one argument, with what the other arguments tell of its type parameters. */
export function expectedType(engine: Engine, callees: Value, args: readonly Argument[], position: number): Value {
  const arg = args[position];
  if (!arg) return UNKNOWN_VALUE;
  const settled = args.map((each) => (each.isContextual ? { ...each, isSpread: true } : each));
  const expected = gather(callTargets(engine, callees), (callee) => {
    if (callee.kind === 'outside') return NONE;
    return isDeclared(callee, 'class')
      ? constructorsOf(engine, callee.entity).map((each) => ({ ...each, args: callee.args }))
      : [callee];
  });
  const types = gather(chosen(engine, expected, args), (callee) => {
    const parameter = callee.kind === 'declared' ? parameterFor(callee.entity, arg, position) : undefined;
    if (!parameter || callee.kind !== 'declared') return NONE;
    const type = parameterType(engine, callee, parameter);
    const made = callee.entity.declaration.typeParameters ? undefined : constructedBy(callees);
    return type.some(isOpen) ? substitute(type, { types: inferTypeArguments(engine, callee, settled, made) }) : type;
  });
  return types.length > 0 ? types : UNKNOWN_VALUE;
}

function constructedBy(callees: Value): Declared['entity'] | undefined {
  return callees.find((callee) => isDeclared(callee, 'class'))?.entity;
}

export function parameterTypeAt(engine: Engine, callable: Value, position: number): Value {
  const types = gather(signaturesOf(engine, callable), (signature) => {
    const parameter = parameterAt(signature.entity, position);
    return parameter ? parameterType(engine, signature, parameter) : NONE;
  });
  return types.length > 0 ? types : UNKNOWN_VALUE;
}

export function guardedType(engine: Engine, callable: Value): Value {
  return gather(signaturesOf(engine, callable), ({ entity: { file, declaration }, bindings }) =>
    declaration.guard === undefined ? NONE : substituteAll(engine.declared(file, declaration.guard), bindings),
  );
}
