// The files of a module see one another without imports, so names are found through namespaces.
import { methodKey } from '../expressions.ts';
import type { Semantics } from '../language.ts';

export const EXTENSIONS = 'swift extensions';
/** Where every module also publishes, for the projects whose layout does not show their modules. */
export const EVERYWHERE = 'swift';
export const STANDARD = 'swift standard library';
/** Classes without nodes that stand for the outside types that the project extends. */
export const STAND_INS = 'swift stand-ins';

export const moduleNamespace = (name: string): string => `swift module ${name}`;

/** As the Swift Package Manager lays them out, or else the top folder. */
export function moduleOf(path: string): string {
  return /(?:^|\/)(?:Sources|Tests)\/([^/]+)\//.exec(path)?.[1] ?? /^([^/]*)\//.exec(path)?.[1] ?? '';
}

export const semantics: Semantics = {
  family: 'swift',
  locate: () => 'outside',
  callKey: methodKey('callAsFunction'),
  constructorKey: methodKey('init'),
  inheritance: 'linear',
  inheritsOverloads: true,
  extensionNamespace: () => EXTENSIONS,
};
