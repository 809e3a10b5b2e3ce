// Modules are folders: packages always, and the parts of any folder that is too large to be one module.
import { posix } from 'node:path';
import type { GraphNode } from '../../graph/model.ts';
import { groupBy } from '../../platform/collections.ts';
import { matcher } from '../../platform/patterns.ts';
import { type CodeMap, linesOf } from './code-map.ts';

export interface Module {
  name: string;
  /** The folder, or the one file. */
  folder: string;
  files: GraphNode[];
  /** False for a module of tests, examples or tools. */
  isProduct: boolean;
  declared?: boolean;
}

const PACKAGE_MARK =
  /(^|\/)(package\.json|pyproject\.toml|setup\.py|go\.mod|Cargo\.toml|pom\.xml|build\.gradle(\.kts)?|[^/]+\.csproj)$/;
/** Folders that only say where code is kept. */
export const CONTAINERS: ReadonlySet<string> = new Set(
  'src lib libs source sources pkg packages apps crates modules main java kotlin scala'.split(' '),
);
/** A folder with more of the product's lines than this is split. */
const LARGEST_SHARE = 0.35;
/** A flat folder with more than this is split into its files, if they are few. */
const LARGEST_FLAT_SHARE = 0.8;
/** A folder this small, beside the files that lie directly in its parent, stays with them. */
const LEAST_SHARE_OF_PARENT = 0.05;
const MOST_FILE_MODULES = 30;

export function findModules(map: CodeMap, declarations: Record<string, string[]>): Module[] {
  const product = new Set(map.product);
  const taken = new Set<GraphNode>();
  const declared = Object.entries(declarations).flatMap(([name, patterns]): Module[] => {
    const matches = matcher(patterns);
    const files = map.code.filter((file) => !taken.has(file) && matches(file.path));
    for (const file of files) taken.add(file);
    const isProduct = files.some(({ role }) => role === undefined);
    return files.length > 0 ? [{ name, folder: '', files, isProduct, declared: true }] : [];
  });
  const packages = new Set(map.paths.filter((path) => PACKAGE_MARK.test(path)).map(folderOf));
  const homes = new Set(split('', map.product, linesOf(map.product), packages));
  const groups = groupBy(
    map.code.filter((file) => !taken.has(file)),
    (file) => homeOf(file.path, homes),
  );
  const names = namesFor([...groups.keys()], map.code, new Set(declared.map(({ name }) => name)));
  const derived = [...groups].map(([folder, files]) => ({
    name: names.get(folder) ?? folder,
    folder,
    files,
    isProduct: files.some((file) => product.has(file)),
  }));
  return [...declared, ...derived];
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

/** The folder directly inside `folder` that holds `path`, or `folder` itself. */
function childOf(folder: string, path: string): string {
  const end = path.indexOf('/', folder.length + 1);
  return end < 0 ? folder : path.slice(0, end);
}

/** The folders, at or below `folder`, that are modules. */
function split(folder: string, files: GraphNode[], total: number, packages: ReadonlySet<string>): string[] {
  const children = groupBy(files, (file) => childOf(folder, file.path));
  const loose = children.get(folder) ?? [];
  children.delete(folder);
  const share = linesOf(files) / total;
  if (children.size === 0) {
    const isFlatProject = share > LARGEST_FLAT_SHARE && files.length <= MOST_FILE_MODULES;
    return isFlatProject ? [folder, ...files.map(({ path }) => path)] : [folder];
  }
  const holdsPackages = [...packages].some(
    (inner) => inner.startsWith(`${folder}/`) && children.has(childOf(folder, `${inner}/`)),
  );
  if (folder !== '' && share <= LARGEST_SHARE && !holdsPackages) return [folder];
  const least = folder === '' ? 0 : LEAST_SHARE_OF_PARENT * linesOf(loose);
  const inner = [...children]
    .filter(([child, its]) => packages.has(child) || linesOf(its) >= least)
    .flatMap(([child, its]) => split(child, its, total, packages));
  return loose.length > 0 ? [folder, ...inner] : inner;
}

/** The nearest module around a file. Tests and examples outside all of them go by the first folder that is not shared. */
function homeOf(path: string, homes: ReadonlySet<string>): string {
  for (let at = path; at !== ''; at = folderOf(at)) if (homes.has(at)) return at;
  let folder = childOf('', path);
  const isShared = (outer: string): boolean => [...homes].some((home) => home.startsWith(`${outer}/`));
  while (isShared(folder) && childOf(folder, path) !== folder) folder = childOf(folder, path);
  return folder;
}

/** Short names: `src/main/java/com/shop/cart` is `shop/cart` or `cart`. Of those alike, all but the largest are paths. */
function namesFor(folders: string[], code: readonly GraphNode[], reserved: ReadonlySet<string>): Map<string, string> {
  const entries = new Map<string, Set<string>>();
  for (const { path } of code.filter(({ role }) => role === undefined)) {
    for (let at = path; at !== ''; at = folderOf(at)) {
      entries.set(folderOf(at), (entries.get(folderOf(at)) ?? new Set<string>()).add(at));
    }
  }
  const files = new Set(code.map(({ path }) => path));
  const short = (folder: string): string => {
    if (files.has(folder)) return posix.basename(folder);
    const parts = folder.split('/');
    const telling = parts.filter((part, index) => {
      const isPassage =
        index > 0 && index < parts.length - 1 && entries.get(parts.slice(0, index + 1).join('/'))?.size === 1;
      return !CONTAINERS.has(part) && !isPassage;
    });
    return [...new Set(telling)].join('/') || folder || '(root)';
  };
  const sizeOf = (folder: string): number => entries.get(folder)?.size ?? 0;
  const names = new Map<string, string>();
  const byName = groupBy(folders, short);
  const asPath = (folder: string): string => (byName.has(folder) || reserved.has(folder) ? `./${folder}` : folder);
  for (const [name, alike] of byName) {
    const largest = reserved.has(name) ? undefined : alike.toSorted((a, b) => sizeOf(b) - sizeOf(a))[0];
    for (const folder of alike) names.set(folder, folder === largest ? name : asPath(folder));
  }
  return names;
}
