// Looking a key up on any value: through modules, their wildcards and submodules, or through classes.

import type { Declaration } from '../languages/facts.ts';
import { FILE } from '../languages/facts.ts';
import type { ModuleTarget, Semantics } from '../languages/language.ts';
import { instanceMember, staticMember } from './class-members.ts';
import type { Engine } from './engine.ts';
import { WILDCARDS } from './keys.ts';
import { namespaceMember } from './namespaces.ts';
import { asType, boundOf } from './types.ts';
import {
  type Declared,
  gather,
  isKnown,
  type Module,
  NONE,
  OUTSIDE_VALUE,
  type SourceFile,
  type Thing,
  UNKNOWN_VALUE,
  type Value,
} from './values.ts';

export function memberOf(engine: Engine, value: Value, key: string, self?: Thing): Value {
  if (value.length === 1) return memberOfThing(engine, value[0] as Thing, key, self);
  return gather(value, (thing) => memberOfThing(engine, thing, key, self));
}

function memberOfThing(engine: Engine, thing: Thing, key: string, self?: Thing): Value {
  switch (thing.kind) {
    case 'unknown':
      return UNKNOWN_VALUE;
    case 'outside':
      return [{ kind: 'outside', name: key, carries: thing.carries }];
    case 'module':
      return moduleMember(engine, thing, key);
    case 'instance':
      return instanceMember(engine, thing, key, self);
    case 'generic':
      return memberOf(engine, boundOf(engine, thing.entity), key, thing);
    case 'classOf':
      return memberOfThing(engine, thing.of, key);
    case 'declared':
      return declaredMember(engine, thing, key);
  }
}

function declaredMember(engine: Engine, thing: Declared, key: string): Value {
  const { kind, typeOnly } = thing.entity.declaration;
  if (typeOnly) return NONE;
  if (kind === 'class') return staticMember(engine, thing, key);
  if (kind !== 'function') return memberOf(engine, asType(engine, [thing], []).filter(isInstanceLike), key);
  // What a function has, unless the project gave it, is the language's own.
  const own = staticMember(engine, thing, key);
  return own.length > 0 ? own : OUTSIDE_VALUE;
}

const isInstanceLike = (thing: Thing): boolean =>
  thing.kind === 'instance' || thing.kind === 'generic' || thing.kind === 'outside';

export function moduleValue(target: ModuleTarget, semantics: Semantics): Value {
  if (target === 'outside') return OUTSIDE_VALUE;
  return target === 'missing' ? NONE : [{ kind: 'module', target, semantics }];
}

export function locatedModule(
  { files: { view } }: Engine,
  { semantics, folder, facts }: SourceFile,
  specifier: string,
): Value {
  return view.memo(`${facts.language}\n${folder}\n${specifier}`, () =>
    moduleValue(semantics.locate(specifier, folder, view), semantics),
  );
}

function moduleMember(engine: Engine, module: Module, key: string): Value {
  const { target } = module;
  if ('namespace' in target) return orSubmodule(engine, module, key, namespaceMember(engine, target.namespace, key));
  const file = 'file' in target ? engine.files.file(target.file) : undefined;
  if (!file) return orSubmodule(engine, module, key, NONE);
  const find = (): Value => orSubmodule(engine, module, key, exported(engine, file, key, new Set()));
  const found = engine.memo.get(file.exports, key, 'declared', find, UNKNOWN_VALUE);
  return found.length === 0 && file.isLibrary ? [{ kind: 'outside', name: key }] : found;
}

function orSubmodule(engine: Engine, { target, semantics }: Module, key: string, declared: Value): Value {
  if (declared.some(isKnown) || !semantics.submodule) return declared;
  const submodule = moduleValue(semantics.submodule(target, key, engine.files.view), semantics);
  return submodule.some(isKnown) || declared.length === 0 ? submodule : declared;
}

function exported(engine: Engine, file: SourceFile, key: string, visited: Set<SourceFile>): Value {
  if (visited.has(file)) return NONE;
  visited.add(file);
  const own = engine.files.member(file, file.facts.declarations[FILE] as Declaration, key);
  if (own !== undefined) return engine.named(file, own);
  return throughWildcards(engine, file, file.facts.reexports, key, visited);
}

/** What a name means that no scope binds. One that nothing opened provides is the language's own. */
export function globalValue(engine: Engine, file: SourceFile, name: string): Value {
  function find(): Value {
    const found = throughWildcards(engine, file, file.facts.opens, name);
    return found.some(isKnown) ? found : [{ kind: 'outside', name }];
  }
  return engine.memo.get(file.globals, name, 'declared', find, UNKNOWN_VALUE);
}

function throughWildcards(
  engine: Engine,
  file: SourceFile,
  sources: readonly number[],
  key: string,
  visited?: Set<SourceFile>,
): Value {
  engine.files.read(file, WILDCARDS);
  return firstKnown(sources, (source) =>
    gather(engine.declared(file, source), (thing) => wildcardMember(engine, thing, key, visited)),
  );
}

function wildcardMember(engine: Engine, thing: Thing, key: string, visited?: Set<SourceFile>): Value {
  if (thing.kind !== 'module' || !('file' in thing.target)) return memberOfThing(engine, thing, key);
  const file = engine.files.file(thing.target.file);
  if (!file) return NONE;
  engine.files.read(file, WILDCARDS);
  const passes = file.facts.wildcardKeys?.includes(key) ?? file.semantics.passesWildcard?.(key) ?? true;
  if (!passes) return NONE;
  if (visited) return exported(engine, file, key, visited);
  // Many files open the same one, and ask it for the same names.
  return engine.memo.get(file.opened, key, 'free', () => exported(engine, file, key, new Set()), UNKNOWN_VALUE);
}

/** The first value that is something known, or failing that the first that is anything. */
export function firstKnown<Option>(options: readonly Option[], valueOfOption: (option: Option) => Value): Value {
  let fallback = NONE;
  for (let at = 0; at < options.length; at++) {
    const value = valueOfOption(options[at] as Option);
    if (value.some(isKnown)) return value;
    if (fallback.length === 0) fallback = value;
  }
  return fallback;
}
