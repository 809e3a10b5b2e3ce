import type { Semantics } from '../language.ts';
import { ANY_NAME, BUILT_INS, CALL, COMMONJS_EXPORT, CONSTRUCTOR, FAMILY, REACT } from './keys.ts';
import { locate } from './modules/locate.ts';

const REACT_LIKE = new Set(['react', 'preact', 'preact/hooks', 'preact/compat']);

export const semantics: Semantics = {
  family: FAMILY,
  locate(specifier, fromFolder, files) {
    if (specifier === BUILT_INS || specifier === REACT) return { file: specifier };
    const target = locate(specifier, fromFolder, files);
    return target === 'outside' && REACT_LIKE.has(specifier) ? { file: REACT } : target;
  },
  passesWildcard: (key) => key !== 'default' && key !== COMMONJS_EXPORT,
  callKey: CALL,
  fallbackKey: ANY_NAME,
  constructorKey: CONSTRUCTOR,
  staticallyTyped: true,
  firstOverloadWins: true,
};
