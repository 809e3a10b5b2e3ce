// Member keys and module names that the extractor, the library outline and the resolver agree on.
import { LIBRARY_PREFIX } from '../language.ts';

export const FAMILY = 'typescript';

export const CALL = '(call)';
export const CONSTRUCTOR = 'constructor';
/** What `value[key]` gives for a key that is not written out. */
export const INDEXED = '[]';
/** What an index signature gives for a name that its type does not declare. */
export const ANY_NAME = '[name]';
/** What a loop over the value gives. */
export const ELEMENT = '[element]';
/** What `await` gives. */
export const AWAITED = '[awaited]';
/** What `require` gives in place of the module. */
export const COMMONJS_EXPORT = 'module.exports';

/** The namespace of what scripts and `declare global` blocks declare. */
export const GLOBALS = 'typescript globals';
export const BUILT_INS = `${LIBRARY_PREFIX}typescript/built-ins.d.ts`;
export const REACT = `${LIBRARY_PREFIX}typescript/react.d.ts`;
