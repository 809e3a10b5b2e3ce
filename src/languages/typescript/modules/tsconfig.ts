import type { FileView } from '../../language.ts';
import { fieldsOf, firstOf, folderOf, isWithin, join, readManifest, stringsOf, upwards } from './files.ts';
import { ownPackage, splitSpecifier } from './workspaces.ts';

/** The options that decide where modules are, after inheritance. Folders are from the repository's root. */
export interface Config {
  baseUrl?: string;
  outDir?: string;
  rootDir?: string;
  paths?: { patterns: Record<string, unknown>; folder: string };
}

/**
 * The configs that may govern a folder: the nearest one, and then those that it references, since a config made by Vite
 * or Nuxt is only a list of references. Referenced projects in other folders are other packages.
 */
export function configsFor(folder: string, files: FileView): Config[] {
  const nearest = firstOf(upwards(folder), (above) =>
    [join(above, 'tsconfig.json'), join(above, 'jsconfig.json')].find((path) => readManifest(path, files)),
  );
  if (nearest === undefined) return [];
  const governs = (path: string): boolean => isWithin(folder, folderOf(path).replace(/(?:^|\/)\.[^/]+$/, ''));
  return [nearest, ...referencesOf(nearest, files).filter(governs)].map((path) =>
    files.memo(`tsconfig ${path}`, () => readConfig(path, folderOf(path), new Set(), files)),
  );
}

/** The paths that a config's aliases give for a specifier, best first. */
export function aliasedPaths(specifier: string, { paths, baseUrl }: Config): string[] {
  if (!paths) return [];
  const base = baseUrl ?? paths.folder;
  const pattern = Object.hasOwn(paths.patterns, specifier) ? specifier : bestPattern(specifier, paths.patterns);
  if (pattern === undefined) return [];
  const star = pattern.indexOf('*');
  const rest = star < 0 ? '' : specifier.slice(star, specifier.length - (pattern.length - star - 1));
  return stringsOf(paths.patterns[pattern]).map((target) =>
    fromFolder(
      base,
      target.replace('*', () => rest),
    ),
  );
}

function bestPattern(specifier: string, patterns: Record<string, unknown>): string | undefined {
  let best: string | undefined;
  for (const pattern of Object.keys(patterns)) {
    const [prefix = '', suffix] = pattern.split('*');
    if (suffix === undefined || specifier.length < pattern.length - 1) continue;
    if (specifier.startsWith(prefix) && specifier.endsWith(suffix) && prefix.length > (best?.indexOf('*') ?? -1)) {
      best = pattern;
    }
  }
  return best;
}

/** Nuxt and SvelteKit keep their aliases in configs that they generate, which git ignores. */
export function absentConfigs(files: FileView): string[] {
  return ['tsconfig.json', 'jsconfig.json']
    .flatMap((name) => files.manifestsNamed(name))
    .flatMap((path) => {
      const bases = stringsOf(readManifest(path, files)?.extends).filter((specifier) => specifier.startsWith('.'));
      const absent = [...bases, ...referencedBy(path, files)].find(
        (target) => !configAt(join(folderOf(path), target), files),
      );
      if (absent === undefined) return [];
      return `${path} names ${absent}, which is absent or ignored, so imports through its aliases may be unresolved`;
    });
}

function referencedBy(path: string, files: FileView): string[] {
  const references = Object.values(fieldsOf(readManifest(path, files)?.references));
  return references.flatMap((reference) => stringsOf(fieldsOf(reference).path));
}

function referencesOf(path: string, files: FileView): string[] {
  return referencedBy(path, files).flatMap((target) => configAt(join(folderOf(path), target), files) ?? []);
}

function readConfig(path: string, configDir: string, seen: Set<string>, files: FileView): Config {
  if (seen.has(path)) return {};
  seen.add(path);
  const folder = folderOf(path);
  const manifest = readManifest(path, files) ?? {};
  const config: Config = {};
  for (const specifier of stringsOf(manifest.extends)) {
    const base = locateBase(specifier, folder, files);
    if (base !== undefined) Object.assign(config, readConfig(base, configDir, seen, files));
  }

  const expand = (value: string): string => value.replace('${configDir}', () => `/${configDir}`);
  const options = fieldsOf(manifest.compilerOptions);
  for (const name of ['baseUrl', 'outDir', 'rootDir'] as const) {
    const value = options[name];
    if (typeof value === 'string') config[name] = fromFolder(folder, expand(value));
  }
  if (options.paths) {
    const entries = Object.entries(fieldsOf(options.paths)).map(([key, value]) => [key, stringsOf(value).map(expand)]);
    config.paths = { patterns: Object.fromEntries(entries), folder };
  }
  return config;
}

/** A leading slash stands for the repository's root. */
function fromFolder(folder: string, path: string): string {
  return join(path.startsWith('/') ? '' : folder, path);
}

function locateBase(specifier: string, folder: string, files: FileView): string | undefined {
  if (specifier.startsWith('.')) return configAt(join(folder, specifier), files);
  const { name, subpath } = splitSpecifier(specifier);
  const owner = ownPackage(name, folder, files);
  if (!owner) return undefined;
  const [exported = subpath] = stringsOf(fieldsOf(owner.manifest.exports)[subpath]);
  return configAt(join(owner.folder, exported), files);
}

function configAt(path: string, files: FileView): string | undefined {
  return [path, `${path}.json`, join(path, 'tsconfig.json')].find((candidate) => readManifest(candidate, files));
}
