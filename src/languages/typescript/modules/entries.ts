// From a package's manifest to its source. Manifests mostly name built files, which a fresh clone lacks.
import { exports, imports } from 'resolve.exports';
import type { FileView } from '../../language.ts';
import { firstOf, indexFile, isWithin, join, sourceFile, stringsOf } from './files.ts';
import { configsFor } from './tsconfig.ts';
import type { Package } from './workspaces.ts';

const CONDITION_SETS = [
  ['source', 'development', 'import', 'node'],
  ['import', 'node'],
  ['require', 'node'],
  ['types', 'import'],
  ['browser', 'svelte', 'import'],
];
const ENTRY_FIELDS = ['source', 'module', 'main', 'types', 'typings', 'svelte'];
const OUTPUT_FOLDER = /^(?:dist|build|out|lib|esm?|cjs|umd|types|dev|prod)(?:[-.][\w.-]+)?$/;
const OUTPUT_EXTENSION = /(?:\.(?:esm?|cjs|umd|min))*(?:\.d)?\.[cm]?[jt]s$/;

/** `subpath` is `.`, `./sub/path` or, for the package's private aliases, `#name`. */
export function packageEntry(owner: Package, subpath: string, files: FileView): string | undefined {
  const declared = mappedTargets(owner, subpath);
  if (subpath === '.') declared.push(...ENTRY_FIELDS.flatMap((field) => stringsOf(owner.manifest[field])));
  const undeclared = subpath.startsWith('#') ? [] : [subpath, join('src', subpath)];
  return firstOf([...declared, ...undeclared], (target) => sourceOfTarget(owner.folder, join(target), files));
}

function mappedTargets({ manifest }: Package, subpath: string): string[] {
  const resolve = subpath.startsWith('#') ? imports : exports;
  return CONDITION_SETS.flatMap((conditions) => {
    try {
      return resolve({ ...manifest, name: String(manifest.name) }, subpath, { conditions, unsafe: true }) ?? [];
    } catch {
      // The map has no such entry, or none under these conditions.
      return [];
    }
  });
}

/** Prefers the source of a built file even when that is committed too. */
export function sourceOfTarget(folder: string, target: string, files: FileView): string | undefined {
  const path = join(folder, target);
  const find = (candidate: string): string | undefined => sourceFile(candidate, files) ?? indexFile(candidate, files);
  const asNamed = find(path);
  if (asNamed !== undefined && !/^(?:dist|build)\//.test(target)) return asNamed;
  const sources = [...configuredSources(folder, path, files), ...usualSources(folder, target)];
  return firstOf(sources, (source) => find(source.replace(OUTPUT_EXTENSION, ''))) ?? asNamed;
}

function configuredSources(folder: string, path: string, files: FileView): string[] {
  return configsFor(folder, files).flatMap(({ outDir, rootDir }) => {
    if (!outDir || !isWithin(path, outDir)) return [];
    const roots = rootDir === undefined ? [join(folder, 'src'), folder] : [rootDir];
    return roots.map((root) => join(root, path.slice(outDir.length)));
  });
}

/** `dist/esm/a/b.js` is usually built from `src/a/b.ts`. */
function usualSources(folder: string, target: string): string[] {
  const parts = target.split('/');
  const sources: string[] = [];
  while (OUTPUT_FOLDER.test(parts[0] ?? '')) {
    parts.shift();
    sources.push(...['src', 'src/lib', 'source', 'lib', ''].map((root) => join(folder, root, ...parts)));
  }
  return sources;
}
