// Looking a key up on an instance or a class.
import { staticKey } from '../languages/expressions.ts';
import { pairUp, substituteAll } from './bindings.ts';
import type { Engine } from './engine.ts';
import { ancestryOf, seenAs } from './hierarchy.ts';
import { haveSameParameters } from './parameters.ts';
import {
  type Bindings,
  type Declared,
  declared,
  type Entity,
  type FoundMember,
  type Instance,
  instance,
  isDeclared,
  NONE,
  OUTSIDE_VALUE,
  type Thing,
  UNKNOWN_VALUE,
  type Value,
} from './values.ts';

const NOT_FOUND: FoundMember[] = [];
/** Keys that a language reserves for its protocols are not names. */
const IS_NAME = /^[\p{L}_$]/u;

/** `self` is what the receiver's type means in the member's own types, and is the receiver unless given. */
export function instanceMember(engine: Engine, receiver: Instance, key: string, self?: Thing): Value {
  const { fallbackKey } = receiver.entity.file.semantics;
  let found = receiver.isSuper
    ? searchAncestors(engine, receiver.entity, key, true)
    : find(engine, receiver.entity, key);
  if (found.length === 0 && fallbackKey && IS_NAME.test(key)) found = find(engine, receiver.entity, fallbackKey);
  if (found.length === 0) return missing(engine, receiver.entity, key);
  const bound = self ?? (receiver.isSuper ? { ...receiver, isSuper: false } : receiver);
  if (found.length > 1) return found.flatMap((member) => bind(engine, member, receiver, bound));
  const member = found[0] as FoundMember;
  if (bound !== receiver || !isPlain(receiver) || !isPlain(member.holder)) return bind(engine, member, receiver, bound);
  // With no type arguments on either side, all receivers of a class get the same.
  const use = receiver.isSelf ? 'onSelf' : 'onInstance';
  member[use] ??= bind(engine, member, receiver, bound);
  return member[use];
}

const isPlain = ({ args, entity }: Instance): boolean => args.length === 0 && entity.declaration.name !== '';

export function staticMember(engine: Engine, owner: Declared, key: string): Value {
  const receiver = instance(owner.entity, owner.args);
  const ownKey = find(engine, owner.entity, staticKey(key)).length > 0 ? staticKey(key) : key;
  // The class is named outright, so no type was inferred on the way.
  return instanceMember(engine, receiver, ownKey).map((thing) =>
    thing.kind === 'declared' ? declared(thing.entity, thing.args, thing.bindings) : thing,
  );
}

function bind(engine: Engine, { holder, value }: FoundMember, receiver: Instance, self: Thing): Value {
  const bindings = bindingsOf(engine, receiver, holder, self);
  const bound: Thing[] = [];
  for (const thing of value) {
    if (thing.kind === 'declared') bound.push(declared(thing.entity, thing.args, bindings, receiver));
    else bound.push(...substituteAll([thing], bindings));
  }
  return bound;
}

function bindingsOf(engine: Engine, receiver: Instance, holder: Instance, self: Thing): Bindings[] {
  const { entity, args, bindings } = seenAs(engine, receiver, holder);
  // The receiver of an object literal's method is that of the code around it as often as not.
  const own = { types: pairUp(engine, entity, args), self: receiver.entity.declaration.name ? self : undefined };
  return bindings ? [own, ...bindings] : [own];
}

function find(engine: Engine, entity: Entity, key: string): FoundMember[] {
  entity.members ??= new Map();
  return engine.memo.get(entity.members, key, 'declared', () => searchAncestors(engine, entity, key, false), NOT_FOUND);
}

function searchAncestors(engine: Engine, entity: Entity, key: string, skipsOwn: boolean): FoundMember[] {
  const found: FoundMember[] = [];
  for (const holder of ancestryOf(engine, entity).classes) {
    const { file, declaration } = holder.entity;
    const isOwn = holder.entity === entity;
    const expr = skipsOwn && isOwn ? undefined : engine.files.member(file, declaration, key);
    if (expr === undefined) continue;
    const value = engine.named(file, expr).filter((thing) => !isOverridden(engine, thing, found));
    found.push({ holder, value, onSelf: undefined, onInstance: undefined });
    const isComplete =
      !entity.file.semantics.inheritsOverloads || !value.every((thing) => isDeclared(thing, 'function'));
    if (isComplete) break;
  }
  return found;
}

function isOverridden(engine: Engine, thing: Thing, nearer: readonly FoundMember[]): boolean {
  return (
    thing.kind === 'declared' &&
    nearer.some(({ value }) =>
      value.some((other) => other.kind === 'declared' && haveSameParameters(engine, other.entity, thing.entity)),
    )
  );
}

/** A key that no class of ours declares may come from a base that we cannot see, or that is only outlined. */
function missing(engine: Engine, entity: Entity, key: string): Value {
  const { classes, beyond } = ancestryOf(engine, entity);
  if (beyond.some((base) => base.kind === 'unknown')) return UNKNOWN_VALUE;
  if (beyond.length > 0) return [{ kind: 'outside', name: key, carries: true }];
  return classes.some((each) => each.entity.file.isLibrary) ? carriedBy(entity) : NONE;
}

function carriedBy({ declaration }: Entity): Value {
  return declaration.typeParameters ? [{ kind: 'outside', carries: true }] : OUTSIDE_VALUE;
}
