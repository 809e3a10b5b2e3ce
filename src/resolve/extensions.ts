// Functions that are called as if they were methods of their first argument.
import type { Engine } from './engine.ts';
import { accepts } from './overloads.ts';
import { solve } from './unify.ts';
import { declared, type Value } from './values.ts';

export function applicableExtensions(engine: Engine, receivers: Value, candidates: Value): Value {
  const receiver = receivers.find(({ kind }) => kind === 'instance' || kind === 'generic' || kind === 'outside');
  if (!receiver) return [];
  return candidates.flatMap((candidate) => {
    const expr = candidate.kind === 'declared' ? candidate.entity.declaration.extends : undefined;
    if (candidate.kind !== 'declared' || expr === undefined) return [];
    const wanted = engine.declared(candidate.entity.file, expr);
    if (!accepts(engine, wanted, [receiver])) return [];
    return declared(candidate.entity, undefined, [{ types: solve(engine, wanted, [receiver]) }], receiver);
  });
}
