import type { Engine } from './engine.ts';
import { UNKNOWN_VALUE, type Value } from './values.ts';

/** What all files together publish under one key. */
export function publishedValue(engine: Engine, namespace: string, key: string): Value {
  const find = (): Value =>
    engine.files.published(namespace, key).flatMap(({ file, expr }) => engine.named(file, expr));
  return engine.memo.get(engine.published, `${namespace}\n${key}`, 'declared', find, UNKNOWN_VALUE);
}
