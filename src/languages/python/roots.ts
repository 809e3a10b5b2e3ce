// The folders in which an absolute import is looked for: our stand-in for `sys.path`.
import { posix } from 'node:path';
import type { FileView } from '../language.ts';
import { ancestry, folderOf, inFolder, MANIFESTS } from './files.ts';

/** The keys under which pytest, setuptools, Poetry, PDM, uv and maturin name a folder that holds packages. */
const ROOT_SETTING =
  /\b(?:pythonpath|where|package[-_]dir|from|module-root|python-source)["']?[ \t]*=\s*(\[[^\]]*\]|\{[^}]*\}|.*)|^""[ \t]*=(.*)/gm;

export function isPackage(folder: string, files: FileView): boolean {
  return files.has(inFolder(folder, '__init__.py')) || files.has(inFolder(folder, '__init__.pyi'));
}

/**
 * Nearest first. Scripts run from their own folder, and pytest adds the one above a test's top package. A package is
 * never a root, as its modules would hide the top-level ones of the same name.
 */
export function rootsAround(folder: string, files: FileView): string[] {
  return files.memo(`python roots ${folder}`, () =>
    ancestry(folder).flatMap((each) => (each !== '' && isPackage(each, files) ? [] : rootsOfProject(each, files))),
  );
}

/** The roots of every project in the repository, any of which may be installed beside the importer. */
export function installedRoots(files: FileView): string[] {
  return files.memo('python projects', () => {
    const projects = new Set(MANIFESTS.flatMap((name) => files.manifestsNamed(name)).map(folderOf));
    return [...projects]
      .filter((folder) => !isPackage(folder, files))
      .sort((a, b) => a.split('/').length - b.split('/').length || (a < b ? -1 : 1))
      .flatMap((folder) => rootsOfProject(folder, files));
  });
}

function rootsOfProject(folder: string, files: FileView): string[] {
  const configured = MANIFESTS.flatMap((name) => configuredRoots(files.manifest(inFolder(folder, name)) ?? ''));
  const usual = ['src', 'lib'].filter((name) => !isPackage(inFolder(folder, name), files));
  const below = [...configured, ...usual].map((name) => posix.join(folder, name).replace(/^\.$|\/$/, ''));
  return [...new Set([folder, ...below.filter((root) => root === '' || files.hasFolder(root))])];
}

/** One pattern serves TOML, INI and `setup.py`, because a word that names no folder is dropped. */
function configuredRoots(manifest: string): string[] {
  return [...manifest.matchAll(ROOT_SETTING)].flatMap((match) => (match[1] ?? match[2])?.match(/[\w./-]+/g) ?? []);
}
