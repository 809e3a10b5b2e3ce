// Finds the repository's own packages by name, as `node_modules` would after an install.
import picomatch from 'picomatch';
import type { FileView } from '../../language.ts';
import { type Fields, fieldsOf, firstOf, folderOf, isWithin, join, readManifest, stringsOf, upwards } from './files.ts';

export interface Package {
  folder: string;
  manifest: Fields;
}

export function packageAt(folder: string, files: FileView): Package | undefined {
  const manifest = readManifest(join(folder, 'package.json'), files);
  return manifest && { folder, manifest };
}

export function nearestPackage(folder: string, files: FileView): Package | undefined {
  return firstOf(upwards(folder), (above) => packageAt(above, files));
}

/** Splits `@scope/name/sub/path` into the package's name and `./sub/path`. */
export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  return { name, subpath: `.${specifier.slice(name.length)}` };
}

/** A name alone is not enough: a test fixture may call itself `react`. */
export function ownPackage(name: string, fromFolder: string, files: FileView): Package | undefined {
  const importers = upwards(fromFolder).flatMap((folder) => packageAt(folder, files) ?? []);
  const linked = firstOf(importers, (importer) => linkedPackage(importer, name, files));
  if (linked) return linked;

  const namesakes = packagesByName(files).get(name) ?? [];
  return (
    namesakes.findLast(({ folder }) => isWithin(fromFolder, folder)) ??
    firstOf(upwards(fromFolder), (root) => namesakes.find(({ folder }) => isMember(folder, root, files))) ??
    (importers.some((importer) => versionWanted(importer, name).startsWith('workspace:')) ? namesakes[0] : undefined)
  );
}

function versionWanted({ manifest }: Package, name: string): string {
  const lists = [manifest.dependencies, manifest.devDependencies, manifest.peerDependencies];
  return lists.flatMap((list) => stringsOf(fieldsOf(list)[name]))[0] ?? '';
}

function linkedPackage(importer: Package, name: string, files: FileView): Package | undefined {
  const path = /^(?:file|link|portal):(.+)/.exec(versionWanted(importer, name))?.[1];
  return path === undefined ? undefined : packageAt(join(importer.folder, path), files);
}

function packagesByName(files: FileView): Map<unknown, Package[]> {
  return files.memo('packages by name', () => {
    const byName = new Map<unknown, Package[]>();
    for (const path of files.manifestsNamed('package.json')) {
      const found = packageAt(folderOf(path), files);
      if (found) byName.set(found.manifest.name, [...(byName.get(found.manifest.name) ?? []), found]);
    }
    return byName;
  });
}

function isMember(folder: string, root: string, files: FileView): boolean {
  const matches = files.memo(`workspaces of ${root}`, () => {
    const workspaces = packageAt(root, files)?.manifest.workspaces;
    const patterns = [
      ...stringsOf(workspaces),
      ...stringsOf(fieldsOf(workspaces).packages),
      ...pnpmPatterns(files.manifest(join(root, 'pnpm-workspace.yaml')) ?? ''),
    ];
    const wanted = patterns.filter((pattern) => !pattern.startsWith('!')).map((pattern) => join(pattern));
    const unwanted = patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => join(pattern.slice(1)));
    return picomatch(wanted.filter(Boolean), { ignore: unwanted.filter(Boolean) });
  });
  return isWithin(folder, root) && (folder === root || matches(root === '' ? folder : folder.slice(root.length + 1)));
}

/** The items under `packages:`, in either of YAML's two list forms. */
function pnpmPatterns(yaml: string): string[] {
  const list = /^packages:(.*(?:\r?\n(?:[ \t#-].*)?)*)/m.exec(yaml)?.[1] ?? '';
  return (list.replace(/#.*/g, '').match(/[^\s'",[\]]+/g) ?? []).filter((item) => item !== '-');
}
