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
/** What a Vue ref holds, which a template reads in its place. */
export const REF_VALUE = '[ref]';
/** What a Svelte store holds, which `$name` reads. */
export const STORE_VALUE = '[store]';
/** What `require` gives in place of the module. */
export const COMMONJS_EXPORT = 'module.exports';

/** The namespace of what scripts and `declare global` blocks declare. */
export const GLOBALS = 'typescript globals';
/** The namespace of what `app.component(name, ...)` makes known to every Vue template. */
export const REGISTERED_COMPONENTS = 'vue components';
export const BUILT_INS = `${LIBRARY_PREFIX}typescript/built-ins.d.ts`;
export const REACT = `${LIBRARY_PREFIX}typescript/react.d.ts`;
export const VUE = `${LIBRARY_PREFIX}typescript/vue.d.ts`;
export const SVELTE_STORE = `${LIBRARY_PREFIX}typescript/svelte-store.d.ts`;

/** The packages that the library outlines. */
export const OUTLINED: ReadonlyMap<string, string> = new Map([
  ...['react', 'preact', 'preact/hooks', 'preact/compat'].map((name) => [name, REACT] as const),
  ['vue', VUE],
  ['svelte/store', SVELTE_STORE],
]);
