// Classes and functions are found by their full names, wherever Composer would load them from. Only `require` names a file.
import { posix } from 'node:path';
import { methodKey } from '../expressions.ts';
import { LIBRARY_PREFIX, type Semantics } from '../language.ts';

export const OUTLINE = `${LIBRARY_PREFIX}php/outline.php`;

export const semantics: Semantics = {
  family: 'php',
  locate(specifier, fromFolder, files) {
    if (specifier === OUTLINE) return { file: OUTLINE };
    const file = [posix.join(fromFolder, specifier), posix.normalize(specifier)].find((path) => files.has(path));
    return file ? { file } : 'outside';
  },
  callKey: methodKey('__invoke'),
  constructorKey: methodKey('__construct'),
};
