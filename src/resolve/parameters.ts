import { LAST_PARAMETER } from '../languages/expressions.ts';
import type { Parameter } from '../languages/facts.ts';
import { substituteAll } from './bindings.ts';
import type { Argument, Engine } from './engine.ts';
import type { Declared, Entity, Thing, Value } from './values.ts';

export function parameterType(engine: Engine, { entity, bindings }: Declared, { type }: Parameter): Value {
  return substituteAll(engine.declared(entity.file, type), bindings);
}

export function parameterAt({ declaration }: Entity, position: number): Parameter | undefined {
  const { parameters = [] } = declaration;
  const rest = parameters.findIndex((parameter) => parameter.rest);
  return parameters[rest >= 0 ? Math.min(position, rest) : position];
}

/** The parameter that takes the argument at this position of a call. */
export function parameterFor(callee: Entity, { keyword }: Argument, position: number): Parameter | undefined {
  if (keyword === undefined) return parameterAt(callee, position);
  const { parameters = [] } = callee.declaration;
  if (keyword === LAST_PARAMETER) return parameters.at(-1);
  return parameters.find(({ name }) => name === keyword) ?? parameters.findLast(({ rest }) => rest);
}

/** Whether one method would override the other, in a language with overloads. A type parameter matches any type. */
export function haveSameParameters(engine: Engine, first: Entity, second: Entity): boolean {
  const ours = first.declaration.parameters ?? [];
  const theirs = second.declaration.parameters ?? [];
  return (
    ours.length === theirs.length &&
    ours.every(({ type }, index) =>
      isSameErased(
        engine.declared(first.file, type)[0],
        engine.declared(second.file, (theirs[index] as Parameter).type)[0],
      ),
    )
  );
}

function isSameErased(first: Thing | undefined, second: Thing | undefined): boolean {
  if (first?.kind === 'instance' && second?.kind === 'instance') return first.entity === second.entity;
  if (first?.kind === 'outside' && second?.kind === 'outside') return first.type === second.type;
  const isSpecific = (thing: Thing | undefined): boolean => thing?.kind === 'instance' || thing?.kind === 'outside';
  return !isSpecific(first) || !isSpecific(second);
}
