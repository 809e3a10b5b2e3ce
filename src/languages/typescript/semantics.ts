import type { Semantics } from '../language.ts';
import { ANY_NAME, BUILT_INS, CALL, COMMONJS_EXPORT, CONSTRUCTOR, FAMILY, OUTLINED, REACT } from './keys.ts';
import { locate } from './modules/locate.ts';
import { absentConfigs } from './modules/tsconfig.ts';

export const semantics: Semantics = {
  family: FAMILY,
  locate(specifier, fromFolder, files) {
    if (specifier === BUILT_INS || specifier === REACT) return { file: specifier };
    const target = locate(specifier, fromFolder, files);
    const outline = target === 'outside' && OUTLINED.get(specifier);
    return outline ? { file: outline } : target;
  },
  warnings: absentConfigs,
  passesWildcard: (key) => key !== 'default' && key !== COMMONJS_EXPORT,
  callKey: CALL,
  fallbackKey: ANY_NAME,
  constructorKey: CONSTRUCTOR,
  staticallyTyped: true,
  firstOverloadWins: true,
};
