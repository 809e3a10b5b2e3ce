import { isBuiltin } from 'node:module';
import type { FileView, ModuleTarget } from '../../language.ts';
import { packageEntry, sourceOfTarget } from './entries.ts';
import { firstOf, folderOf, indexFile, join, sourceFile } from './files.ts';
import { aliasedPaths, configsFor } from './tsconfig.ts';
import { nearestPackage, ownPackage, packageAt, splitSpecifier } from './workspaces.ts';

const RELATIVE = /^\.\.?(?:\/|$)/;
const ASSET =
  /\.(?:json5?|s?[ac]ss|less|styl|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|otf|wasm|node|mdx?|html|txt|ya?ml|toml|mp[34]|graphql|gql)$/i;

/** Aliases that bundlers and frameworks set up in code or in generated configs, and the folders they usually mean. */
const USUAL_ALIASES: [prefix: RegExp, folders: string[]][] = [
  [/^(?:@@?|~~?)\//, ['src', 'app', '']],
  [/^\$lib(?:\/|$)/, ['src/lib']],
];

/** Follows the rules of TypeScript and Node, but needs neither `node_modules` nor a build. */
export function locate(specifier: string, fromFolder: string, files: FileView): ModuleTarget {
  const bare = specifier.replace(/\?.*/, '');
  const found = RELATIVE.test(bare) ? locateRelative(bare, fromFolder, files) : locateNamed(bare, fromFolder, files);
  return found === 'missing' && ASSET.test(bare) ? 'outside' : found;
}

function locateRelative(specifier: string, fromFolder: string, files: FileView): ModuleTarget {
  const path = join(fromFolder, specifier);
  if (path.startsWith('..') || path.includes('node_modules/')) return 'outside';
  const namesFolder = /(?:^|\/)\.{0,2}$/.test(specifier);
  return targetOf((namesFolder ? folderEntry(path, files) : moduleAt(path, files)) ?? sourceOfBuilt(path, files));
}

/** Tests often import what the build will write. */
function sourceOfBuilt(path: string, files: FileView): string | undefined {
  const owner = nearestPackage(folderOf(path), files);
  return owner && sourceOfTarget(owner.folder, join(path.slice(owner.folder.length)), files);
}

function locateNamed(specifier: string, fromFolder: string, files: FileView): ModuleTarget {
  if (specifier.startsWith('node:')) return 'outside';
  const configs = configsFor(fromFolder, files);
  const aliased = configs.flatMap((config) => aliasedPaths(specifier, config));
  const underBase = configs.flatMap(({ baseUrl }) => (baseUrl === undefined ? [] : join(baseUrl, specifier)));
  const configured = firstOf([...aliased, ...underBase], (path) => moduleAt(path, files));
  if (configured !== undefined) return { file: configured };
  if (isBuiltin(specifier)) return 'outside';

  const importer = nearestPackage(fromFolder, files);
  if (specifier.startsWith('#')) return targetOf(importer && packageEntry(importer, specifier, files));
  for (const [prefix, folders] of USUAL_ALIASES) {
    if (!prefix.test(specifier)) continue;
    const rest = specifier.replace(prefix, '');
    return targetOf(firstOf(folders, (folder) => moduleAt(join(importer?.folder ?? '', folder, rest), files)));
  }

  const { name, subpath } = splitSpecifier(specifier);
  const owner = ownPackage(name, fromFolder, files);
  if (owner) return targetOf(packageEntry(owner, subpath, files));
  // A catch-all pattern matches every package, and an alias may lead into `node_modules`.
  const meantInside = aliased.some((path) => !path.includes('node_modules'));
  return meantInside && !configs.some(({ paths }) => paths?.patterns['*']) ? 'missing' : 'outside';
}

function moduleAt(path: string, files: FileView): string | undefined {
  return sourceFile(path, files) ?? folderEntry(path, files);
}

function folderEntry(folder: string, files: FileView): string | undefined {
  const owner = packageAt(folder, files);
  return (owner && packageEntry(owner, '.', files)) ?? indexFile(folder, files);
}

function targetOf(file: string | undefined): ModuleTarget {
  return file === undefined ? 'missing' : { file };
}
