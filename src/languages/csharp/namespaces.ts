import type { Semantics } from '../language.ts';

export const CALL_KEY = 'Invoke';
export const CONSTRUCTOR_KEY = '<init>';
export const INDEXER_KEY = 'this[]';
/** Holds the parts of partial classes, by class, and extension methods, by their own names. */
export const EXTENSIONS = 'c# extensions';
export const GLOBAL_USINGS = 'c# global usings';

export const namespaceOf = (path: readonly string[]): string => `c# ${path.join('.')}`;

/** Types differ by their number of type parameters, and may share a name with a property. */
export const typeKey = (name: string, arity = 0): string => `${name}\`${arity}`;
export const extensionKey = (name: string): string => `this ${name}`;

export const semantics: Semantics = {
  family: 'c#',
  // The only modules are the files with global usings, which all others open.
  locate: (path) => (path ? { file: path } : 'outside'),
  callKey: CALL_KEY,
  constructorKey: CONSTRUCTOR_KEY,
  inheritance: 'linear',
  extensionNamespace: () => EXTENSIONS,
  inheritsOverloads: true,
  staticallyTyped: true,
};
