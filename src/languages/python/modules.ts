// Where Python's imports lead.
import type { FileView, ModuleTarget, Semantics } from '../language.ts';
import { ancestry, folderOf, inFolder } from './files.ts';
import { outlinePath } from './library.ts';
import { installedRoots, isPackage, rootsAround } from './roots.ts';

type Found = { file: string } | { folder: string };

/** Standard modules whose names projects also like to give their own. */
const STANDARD_NAMES = new Set(
  `abc array ast base64 calendar cmd code codecs concurrent csv datetime decimal email enum errno glob gzip hashlib html
  http importlib inspect io json keyword locale logging math multiprocessing numbers operator os pathlib pickle platform
  profile random re resource secrets select shutil signal site socket sqlite3 ssl stat statistics string struct
  subprocess sys tempfile threading time token tokenize trace traceback types unittest urllib uuid warnings xml`.split(
    /\s+/,
  ),
);

export const semantics: Semantics = {
  family: 'python',
  locate,
  submodule,
  passesWildcard: (key) => !key.startsWith('_'),
  callKey: '__call__',
  constructorKey: '__init__',
  inheritance: 'linear',
};

function locate(specifier: string, fromFolder: string, files: FileView): ModuleTarget {
  const dots = specifier.search(/[^.]|$/);
  const path = specifier.slice(dots).replaceAll('.', '/');
  if (dots > 0) {
    const base = ancestry(fromFolder)[dots - 1];
    return (base !== undefined && moduleAt(inFolder(base, path), files)) || 'missing';
  }
  const outline = outlinePath(specifier);
  return outline ? { file: outline } : locateAbsolute(path, fromFolder, files);
}

function locateAbsolute(path: string, fromFolder: string, files: FileView): ModuleTarget {
  const top = path.split('/', 1)[0] as string;
  if (STANDARD_NAMES.has(top)) return besideScript(path, fromFolder, files) ?? 'outside';
  // As in Python, a folder without `__init__.py` counts only if no root has a real module of that name.
  let namespace: Found | undefined;
  let isOurs = false;
  for (const roots of [() => rootsAround(fromFolder, files), () => installedRoots(files)]) {
    for (const root of roots()) {
      const first = moduleAt(inFolder(root, top), files);
      if (!first) continue;
      const found = top === path ? first : moduleAt(inFolder(root, path), files);
      if (found && 'file' in found) return found;
      namespace ??= found;
      isOurs ||= 'file' in first;
    }
  }
  return namespace ?? (isOurs ? 'missing' : 'outside');
}

/** Only a script's own folder comes before the standard library. */
function besideScript(path: string, folder: string, files: FileView): Found | undefined {
  if (ancestry(folder).some((each) => isPackage(each, files))) return undefined;
  const found = moduleAt(inFolder(folder, path), files);
  return found && 'file' in found ? found : undefined;
}

function submodule(parent: Exclude<ModuleTarget, string>, name: string, files: FileView): ModuleTarget {
  if ('folder' in parent) {
    // Other distributions may add to a namespace package.
    return moduleAt(inFolder(parent.folder, name), files) ?? otherPortion(parent.folder, name, files) ?? 'outside';
  }
  if (!('file' in parent)) return 'missing';
  const outline = parent.file === outlinePath('collections') && outlinePath(`collections.${name}`);
  if (outline) return { file: outline };
  const isInit = /(^|\/)__init__\.pyi?$/.test(parent.file);
  return (isInit && moduleAt(inFolder(folderOf(parent.file), name), files)) || 'missing';
}

function otherPortion(folder: string, name: string, files: FileView): Found | undefined {
  const roots = installedRoots(files);
  const own = ancestry(folderOf(folder)).find((each) => roots.includes(each));
  if (own === undefined) return undefined;
  const path = inFolder(folder.slice(own === '' ? 0 : own.length + 1), name);
  return roots.map((root) => moduleAt(inFolder(root, path), files)).find((found) => found !== undefined);
}

/** A stub stands in only for a module that has no source, such as an extension. */
function moduleAt(path: string, files: FileView): Found | undefined {
  const init = inFolder(path, '__init__');
  const file = [`${init}.py`, `${path}.py`, `${init}.pyi`, `${path}.pyi`].find((each) => files.has(each));
  if (file) return { file };
  return path === '' || files.hasFolder(path) ? { folder: path } : undefined;
}
