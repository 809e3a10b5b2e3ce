// A package is a namespace, named after its folder.
import { posix } from 'node:path';
import { type FileView, LIBRARY_PREFIX, type ModuleTarget, type Semantics } from '../language.ts';

export const OUTLINE_PATH = '/go/builtin.go';
export const SYNC_OUTLINE_PATH = '/go/sync/once.go';
export const CALL_KEY = '<call>';

export const packageNamespace = (folder: string): string => `go ${folder || '.'}`;
export const extensionNamespace = (path: string): string => `go methods ${posix.dirname(path)}`;

interface GoModule {
  name: string;
  folder: string;
}

function modulesIn(files: FileView): GoModule[] {
  return files.memo('go modules', () =>
    files.manifestsNamed('go.mod').flatMap((path) => {
      const name = /^\s*module\s+"?([^\s"]+)/m.exec(files.manifest(path) ?? '')?.[1];
      return name ? [{ name, folder: posix.dirname(path) }] : [];
    }),
  );
}

function locate(specifier: string, fromFolder: string, files: FileView): ModuleTarget {
  const outline = specifier === 'sync' ? SYNC_OUTLINE_PATH : specifier;
  if (outline.startsWith(LIBRARY_PREFIX)) return { file: outline };
  const modules = modulesIn(files);
  const holdsImporter = ({ folder }: GoModule): boolean => folder === '.' || `${fromFolder}/`.startsWith(`${folder}/`);
  const [home] = modules
    .filter(({ name }) => `${specifier}/`.startsWith(`${name}/`))
    .sort(
      (first, second) =>
        second.name.length - first.name.length || Number(holdsImporter(second)) - Number(holdsImporter(first)),
    );
  const folders = home
    ? [posix.join(home.folder, specifier.slice(home.name.length))]
    : [
        ...modules.filter(holdsImporter).map(({ folder }) => posix.join(folder, 'vendor', specifier)),
        ...withoutModules(specifier, modules),
      ];
  const folder = folders.find((each) => each === '.' || files.hasFolder(each));
  return folder === undefined ? 'outside' : { namespace: packageNamespace(folder) };
}

/** With no `go.mod`, the repository stands at `host/owner/name`. */
function withoutModules(specifier: string, modules: readonly GoModule[]): string[] {
  const parts = specifier.split('/');
  return modules.length === 0 && parts.length > 3 && parts[0]?.includes('.') ? [parts.slice(3).join('/')] : [];
}

export const semantics: Semantics = {
  family: 'go',
  locate,
  callKey: CALL_KEY,
  constructorKey: '<new>',
  inheritance: 'nearest',
  extensionNamespace,
  implicitInterfaces: true,
  staticallyTyped: true,
};
