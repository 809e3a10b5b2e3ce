import type { Engine } from './engine.ts';
import { isVariant, type Thing, UNKNOWN_VALUE, type Value } from './values.ts';

export const isUsual = (thing: Thing): boolean => thing.kind !== 'declared' || !isVariant(thing.entity);

/** What all files together publish under one key, those of the usual build first. */
export function publishedValue(engine: Engine, namespace: string, key: string): Value {
  function find(): Value {
    const all = engine.files.published(namespace, key).flatMap(({ file, expr }) => engine.named(file, expr));
    return [...all.filter(isUsual), ...all.filter((thing) => !isUsual(thing))];
  }
  return engine.memo.get(engine.published, `${namespace}\n${key}`, 'declared', find, UNKNOWN_VALUE);
}

/** What a key means in a namespace. A variant counts only where the usual build has nothing. */
export function namespaceMember(engine: Engine, namespace: string, key: string): Value {
  const all = publishedValue(engine, namespace, key);
  return all.length > 1 && all.some(isUsual) ? all.filter(isUsual) : all;
}
