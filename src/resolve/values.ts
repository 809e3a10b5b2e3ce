// What an expression can stand for.
import type { Declaration, FileFacts } from '../languages/facts.ts';
import type { ModuleTarget, Semantics } from '../languages/language.ts';
import type { Basis, Table } from './memo.ts';

export interface SourceFile {
  facts: FileFacts;
  semantics: Semantics;
  folder: string;
  isLibrary: boolean;
  entities: Entity[];
  /** By outward name. */
  bases: Map<string, Basis>;
  expressions: Table<number, Value>;
  globals: Table<string, Value>;
  /** What it gives to files that open it. */
  opened: Table<string, Value>;
  exports: Table<string, Value>;
}

/** A declaration in its file. There is one object for each, so they compare by identity. */
export interface Entity {
  file: SourceFile;
  declaration: Declaration;
  /** Its node's id, if it is a node. */
  id: string | undefined;
  /** The value that names it and nothing more. */
  alone: Value;
  ancestry: Table<0, Ancestry | undefined> | undefined;
  typeParameters: Table<0, readonly Entity[]> | undefined;
  members: Table<string, FoundMember[]> | undefined;
}

export interface Ancestry {
  /** The class and then its bases, in look-up order, with their type arguments in terms of the class's parameters. */
  classes: Instance[];
  /** The bases that are outside or unknown. */
  beyond: Value;
}

export interface FoundMember {
  holder: Instance;
  value: Value;
  /** The value as bound to a receiver that has no type arguments, once it has been asked for. */
  onSelf: Value | undefined;
  onInstance: Value | undefined;
}

/** What type parameters, and the type of the receiver, stand for. */
export interface Bindings {
  types?: ReadonlyMap<Entity, Value>;
  self?: Thing;
}

/** A function, class, variable, alias or type parameter itself. */
export interface Declared {
  kind: 'declared';
  entity: Entity;
  /** Explicit type arguments. */
  args?: readonly Value[];
  /** To apply, in order, to the types that it declares. */
  bindings?: readonly Bindings[];
  /** What it was found on, when it was found through a type. */
  receiver?: Thing;
}

export interface Instance {
  kind: 'instance';
  entity: Entity;
  args: readonly Value[];
  /** The positions of a tuple. */
  items?: readonly Value[];
  /** It is the receiver of the method in which it stands. */
  isSelf?: boolean;
  /** Look-ups start at its bases. */
  isSuper?: boolean;
  /** For an anonymous type, which may name the type parameters around it. */
  bindings?: readonly Bindings[];
  /** How deeply its type arguments nest. */
  depth: number;
}

export interface Outside {
  kind: 'outside';
  /** The last part of its name. */
  name?: string;
  /** The name of its type, by which overloads tell outside values apart. */
  type?: string;
  /** It was given the project's types, and may hand them back. */
  carries?: boolean;
}

export interface Module {
  kind: 'module';
  target: Exclude<ModuleTarget, string>;
  semantics: Semantics;
}

export type Thing =
  | { kind: 'unknown' }
  | Outside
  | Module
  | Declared
  | Instance
  /** A value whose type is a type parameter. */
  | { kind: 'generic'; entity: Entity }
  /** The class of a receiver or of a type parameter, which is known only once that is bound. */
  | { kind: 'classOf'; of: Thing };

/** Any of these things. Empty means that there is no value, or that nothing was found. */
export type Value = readonly Thing[];

export const NONE: Value = [];
export const UNKNOWN_VALUE: Value = [{ kind: 'unknown' }];
export const OUTSIDE_VALUE: Value = [{ kind: 'outside' }];

const NO_ARGUMENTS: readonly Value[] = [];
const WIDEST = 24;
const DEEPEST = 5;

/** Things of one kind are all made in one place, so that they share a shape in the engine. */
export function declared(
  entity: Entity,
  args?: readonly Value[],
  bindings?: readonly Bindings[],
  receiver?: Thing,
): Declared {
  return { kind: 'declared', entity, args, bindings, receiver };
}

export function instance(entity: Entity, args: readonly Value[] = NO_ARGUMENTS, items?: readonly Value[]): Instance {
  let depth = 0;
  for (let at = 0; at < args.length; at++)
    for (const thing of args[at] as Value) depth = Math.max(depth, depthOf(thing));
  if (depth >= DEEPEST)
    return instance(
      entity,
      args.map(() => UNKNOWN_VALUE),
    );
  return {
    kind: 'instance',
    entity,
    args,
    items,
    isSelf: false,
    isSuper: false,
    bindings: undefined,
    depth: depth + 1,
  };
}

function depthOf(thing: Thing): number {
  if (thing.kind === 'classOf') return depthOf(thing.of);
  return thing.kind === 'instance' ? thing.depth : 0;
}

export function classOf(thing: Thing): Thing {
  if (thing.kind === 'generic' || (thing.kind === 'instance' && thing.isSelf)) return { kind: 'classOf', of: thing };
  return thing.kind === 'instance' ? declared(thing.entity, thing.args) : thing;
}

export function join(first: Value, second: Value): Value {
  if (first.length === 0) return second;
  if (first === second) return first;
  let joined: Thing[] | undefined;
  for (let at = 0; at < second.length; at++) {
    const thing = second[at] as Thing;
    if (includes(first, thing) || (joined ?? first).length >= WIDEST) continue;
    joined ??= first.slice();
    joined.push(thing);
  }
  return joined ?? first;
}

function includes(value: Value, thing: Thing): boolean {
  for (let at = 0; at < value.length; at++) if (isSame(thing, value[at] as Thing)) return true;
  return false;
}

/** The union of what `each` makes of every item. */
export function gather<Item>(items: readonly Item[], each: (item: Item) => Value): Value {
  if (items.length === 1) return each(items[0] as Item);
  let value = NONE;
  for (let at = 0; at < items.length; at++) value = join(value, each(items[at] as Item));
  return value;
}

/** Whether it is something that the project or a library outline declares. */
export const isKnown = (thing: Thing): boolean => thing.kind !== 'unknown' && thing.kind !== 'outside';

export const isVariant = ({ declaration, file }: Entity): boolean =>
  declaration.isVariant ?? file.facts.isVariant ?? false;

export function isDeclared(thing: Thing, kind: Declaration['kind']): thing is Declared & { kind: 'declared' } {
  return thing.kind === 'declared' && thing.entity.declaration.kind === kind;
}

export function isSame(first: Thing, second: Thing): boolean {
  if (first === second) return true;
  switch (first.kind) {
    case 'unknown':
      return second.kind === 'unknown';
    case 'outside':
      return (
        second.kind === 'outside' &&
        first.name === second.name &&
        first.type === second.type &&
        first.carries === second.carries
      );
    case 'module':
      return second.kind === 'module' && Object.values(first.target)[0] === Object.values(second.target)[0];
    case 'classOf':
      return second.kind === 'classOf' && isSame(first.of, second.of);
    case 'instance':
      return second.kind === 'instance' && first.entity === second.entity && haveSameParts(first, second);
    case 'declared':
      return second.kind === 'declared' && first.entity === second.entity && bindAlike(first.receiver, second.receiver);
    default:
      return second.kind === first.kind && first.entity === second.entity;
  }
}

/** One method gives different results on a list of this and on a list of that. */
function bindAlike(first: Thing | undefined, second: Thing | undefined): boolean {
  if (first?.kind !== 'instance' || second?.kind !== 'instance' || first.entity !== second.entity) return true;
  return haveSameParts(first, second);
}

function haveSameParts(first: Instance, second: Instance): boolean {
  const ours = first.items ?? first.args;
  const theirs = second.items ?? second.args;
  return ours.length === theirs.length && ours.every((value, index) => isSameValue(value, theirs[index] as Value));
}

function isSameValue(first: Value, second: Value): boolean {
  if (first === second) return true;
  return first.length === second.length && first.every((thing, index) => isSame(thing, second[index] as Thing));
}
