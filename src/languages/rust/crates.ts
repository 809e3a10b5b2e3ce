// Rust's modules as files, and Cargo's packages.
import { posix } from 'node:path';
import { parse } from 'smol-toml';
import type { FileView, ModuleTarget, Semantics } from '../language.ts';
import { IMPLS_NAMESPACE, OUTLINE_PATH, type Verb } from './specifiers.ts';

const STANDARD = new Set(['std', 'core', 'alloc']);
const ROOT_NAMES = ['lib.rs', 'main.rs'];

type Table = Record<string, unknown>;

interface Package {
  folder: string;
  name: string;
  library: string;
  /** The files that its manifest names as the roots of crates. */
  roots: string[];
  /** The packages of the dependencies that it calls by another name. */
  renamed: Map<string, string>;
}

const table = (value: unknown): Table => (typeof value === 'object' && value !== null ? (value as Table) : {});
const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
const asCrateName = (name = ''): string => name.replaceAll('-', '_');

function readManifest(source = ''): Table {
  try {
    return parse(source);
  } catch {
    // A half-typed manifest leaves the conventional layout.
    return {};
  }
}

function readPackage(path: string, files: FileView): Package {
  const manifest = readManifest(files.manifest(path));
  const folder = posix.dirname(path);
  const targets = ['lib', 'bin', 'test', 'example', 'bench'].flatMap((kind) => manifest[kind] ?? []);
  const dependencies = [manifest.dependencies, manifest['dev-dependencies'], table(manifest.workspace).dependencies];
  const renamed = dependencies
    .flatMap((each) => Object.entries(table(each)))
    .map(([name, about]): [string, string] => [asCrateName(name), asCrateName(text(table(about).package) ?? name)]);
  return {
    folder,
    name: asCrateName(text(table(manifest.lib).name) ?? text(table(manifest.package).name)),
    library: posix.join(folder, text(table(manifest.lib).path) ?? 'src/lib.rs'),
    roots: targets.flatMap((target) => text(table(target).path) ?? []).map((root) => posix.join(folder, root)),
    renamed: new Map(renamed),
  };
}

function packagesIn(files: FileView): Package[] {
  return files.memo('cargo packages', () => files.manifestsNamed('Cargo.toml').map((path) => readPackage(path, files)));
}

function rootsIn(folder: string, files: FileView): string[] {
  const named = packagesIn(files).flatMap(({ roots }) => roots.filter((root) => posix.dirname(root) === folder));
  return [...new Set([...ROOT_NAMES.map((name) => posix.join(folder, name)), ...named])].filter((path) =>
    files.has(path),
  );
}

function nearestRoots(from: string, files: FileView): string[] {
  for (let folder = from; ; folder = posix.dirname(folder)) {
    const roots = rootsIn(folder, files);
    if (roots.length > 0 || folder === '.' || files.has(`${folder}/Cargo.toml`)) return roots;
  }
}

function dependency(name: string, from: string, files: FileView): ModuleTarget {
  if (STANDARD.has(name)) return { file: OUTLINE_PATH };
  const packages = packagesIn(files);
  const around = packages.filter(({ folder }) => folder === '.' || `${from}/`.startsWith(`${folder}/`));
  const wanted = around.map(({ renamed }) => renamed.get(name) ?? name).find((each) => each !== name) ?? name;
  const found = packages.find((each) => each.name === wanted && files.has(each.library));
  return found ? { file: found.library } : 'outside';
}

function locate(request: string, fromFolder: string, files: FileView): ModuleTarget {
  const verb = request.slice(0, request.indexOf(' ')) as Verb;
  const subject = request.slice(verb.length + 1);
  const from = fromFolder || '.';
  if (verb === 'crate') return dependency(subject, from, files);
  const path = posix.join(from, subject);
  const candidates = {
    file: () => [path],
    mod: () => [`${path}.rs`, `${path}/mod.rs`],
    owner: () => [posix.join(path, 'mod.rs'), `${path}.rs`, ...rootsIn(path, files)],
    root: () => nearestRoots(from, files).slice(Number(subject)),
  }[verb]();
  const file = candidates.find((candidate) => files.has(candidate));
  return file === undefined ? 'missing' : { file };
}

export const semantics: Semantics = {
  family: 'rust',
  locate,
  // The outline is flat, so each of the standard library's modules is all of it.
  submodule: (parent, name) =>
    'file' in parent && parent.file === OUTLINE_PATH && /^[a-z]/.test(name) ? parent : 'missing',
  callKey: '<call>',
  constructorKey: '<new>',
  extensionNamespace: () => IMPLS_NAMESPACE,
  inheritsOverloads: true,
  staticallyTyped: true,
};
