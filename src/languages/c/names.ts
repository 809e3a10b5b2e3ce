// How names are found. As for a linker, what is not `static` is visible everywhere, whatever a file includes.
import { posix } from 'node:path';
import type { FileView, ModuleTarget, Semantics } from '../language.ts';

export const CONSTRUCTOR_KEY = '<init>';
export const MEMBERS_NAMESPACE = 'c members';
export const namespaceOf = (path: readonly string[]): string => `c ${path.join('::')}`;

/** The build's include folders are not known, so the usual ones are tried, from the includer's folder upwards. */
function locate(header: string, fromFolder: string, files: FileView): ModuleTarget {
  for (let folder = fromFolder || '.'; ; folder = posix.dirname(folder)) {
    const file = ['', 'include', 'src']
      .map((below) => posix.join(folder, below, header))
      .find((path) => files.has(path));
    if (file) return { file };
    if (folder === '.' || folder === '/') return 'outside';
  }
}

export const semantics: Semantics = {
  family: 'c',
  locate,
  callKey: 'operator()',
  constructorKey: CONSTRUCTOR_KEY,
  inheritance: 'linear',
  extensionNamespace: () => MEMBERS_NAMESPACE,
  inheritsOverloads: true,
  staticallyTyped: true,
};
