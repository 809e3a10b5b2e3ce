// The edges between a file's classes and their bases.
import { structuralNamespace } from '../languages/expressions.ts';
import type { Expr } from '../languages/facts.ts';
import { instanceMember } from './class-members.ts';
import type { EdgeSet } from './edge-set.ts';
import type { Engine } from './engine.ts';
import { ancestryOf, directBases, extendedBy } from './hierarchy.ts';
import { namespaceMember, publishedValue } from './namespaces.ts';
import { haveSameParameters } from './parameters.ts';
import { type Entity, type Instance, instance, isVariant, type SourceFile, type Value } from './values.ts';

const entitiesIn = (value: Value): Entity[] =>
  value.filter((thing) => thing.kind === 'declared').map((thing) => thing.entity);
const instancesIn = (value: Value): Instance[] => value.filter((thing) => thing.kind === 'instance');

export function linkInheritance(engine: Engine, file: SourceFile, edges: EdgeSet): void {
  const { declarations } = file.facts;
  for (let index = 0; index < declarations.length; index++) {
    const declaration = declarations[index];
    if (declaration?.kind !== 'class') continue;
    const entity = engine.files.entity(file, index);
    const isBlock = declaration.extends !== undefined;
    const type = isBlock ? instancesIn(extendedBy(engine, entity))[0]?.entity : entity;
    const bases = instancesIn(directBases(engine, entity));
    for (const base of bases) addEdge(edges, 'EXTENDS', file, type, base.entity);
    if (isBlock && type) bases.push(...instancesIn(directBases(engine, type)));
    if (bases.length > 0 || file.semantics.implicitInterfaces) linkMethods(engine, edges, entity, type, bases);
  }
  if (file.facts.isVariant || file.facts.declarations.some((each) => each.isVariant)) linkVariants(engine, file, edges);
}

/** Calls go to the usual build's function, and reach its variants as they reach a method's overrides. */
function linkVariants(engine: Engine, file: SourceFile, edges: EdgeSet): void {
  function link(table: Record<string, Expr>, usual: (key: string) => Value): void {
    for (const [key, expr] of Object.entries(table))
      for (const variant of entitiesIn(engine.named(file, expr)).filter(canOverride).filter(isVariant))
        for (const other of entitiesIn(usual(key)))
          if (!isVariant(other)) addEdge(edges, 'OVERRIDES', file, variant, other);
  }
  for (const [namespace, table] of Object.entries(file.facts.published))
    link(table, (key) => namespaceMember(engine, namespace, key));
  for (const [index, { members, extends: extended }] of file.facts.declarations.entries()) {
    const [type] = extended === undefined ? [] : instancesIn(extendedBy(engine, engine.files.entity(file, index)));
    if (type && members) link(members, (key) => instanceMember(engine, type, key));
  }
}

function addEdge(
  edges: EdgeSet,
  kind: 'EXTENDS' | 'OVERRIDES',
  file: SourceFile,
  from: Entity | undefined,
  to: Entity,
): void {
  // A file owns only the edges that leave its own symbols.
  if (from?.id && from.file === file && to.id && to.id !== from.id) edges.add(kind, from.id, to.id);
}

function linkMethods(
  engine: Engine,
  edges: EdgeSet,
  holder: Entity,
  type: Entity | undefined,
  bases: Instance[],
): void {
  const { file, declaration } = holder;
  for (const [key, expr] of Object.entries(declaration.members ?? {})) {
    const methods = entitiesIn(engine.named(file, expr)).filter(canOverride);
    if (methods.length === 0) continue;
    const interfaces = type && !declaration.structural ? implicitInterfaces(engine, type, key) : [];
    for (const contract of interfaces) addEdge(edges, 'EXTENDS', file, type, contract.entity);
    // Where interfaces are implicit, a base is only a part: its methods never dispatch to the whole.
    const parents = file.semantics.implicitInterfaces
      ? bases.filter((base) => base.entity.declaration.structural)
      : bases;
    const inherited = [...parents, ...interfaces].flatMap((base) => entitiesIn(instanceMember(engine, base, key)));
    for (const method of methods)
      for (const parent of inherited.filter(
        (each) => canOverride(each) && each.declaration.name === method.declaration.name,
      ))
        if (!file.semantics.inheritsOverloads || haveSameParameters(engine, method, parent))
          addEdge(edges, 'OVERRIDES', file, method, parent);
  }
}

function canOverride({ id, declaration }: Entity): boolean {
  return id !== undefined && declaration.kind === 'function' && !declaration.standalone;
}

/** The structural interfaces that declare `key` and that the type satisfies. */
function implicitInterfaces(engine: Engine, type: Entity, key: string): Instance[] {
  const { family, implicitInterfaces: hasThem } = type.file.semantics;
  if (!hasThem) return [];
  const candidates = entitiesIn(publishedValue(engine, structuralNamespace(family), key));
  return candidates.filter((contract) => satisfies(engine, type, contract)).map((contract) => instance(contract));
}

function satisfies(engine: Engine, type: Entity, contract: Entity): boolean {
  return ancestryOf(engine, contract).classes.every(({ entity: { file, declaration } }) =>
    Object.entries(declaration.members ?? {}).every(([key, expr]) => {
      const [wanted] = entitiesIn(engine.named(file, expr));
      const found = instanceMember(engine, instance(type), key);
      // What an outside base provides cannot be checked.
      return found.some((thing) =>
        thing.kind === 'declared'
          ? !wanted || haveSameParameters(engine, thing.entity, wanted)
          : thing.kind === 'outside',
      );
    }),
  );
}
