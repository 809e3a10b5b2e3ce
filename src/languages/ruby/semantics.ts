// Constants are found by their full names, as `require` and Rails's autoloading both end in one table of them.
import { posix } from 'node:path';
import { type FileView, LIBRARY_PREFIX, type ModuleTarget, type Semantics } from '../language.ts';

export const OUTLINE = `${LIBRARY_PREFIX}ruby/core.rb`;
/** Where each `class` or `module` body is published, so that all that open one class add up. */
export const BODIES = 'ruby bodies';

export const constantsOf = (holder: string): string => `ruby constants ${holder}`;

const LOAD_PATH = ['lib', 'test', 'spec', ''];

export const semantics: Semantics = {
  family: 'ruby',
  locate,
  callKey: 'call',
  constructorKey: 'initialize',
  inheritance: 'linear',
  extensionNamespace: (path) => (path === OUTLINE ? '' : BODIES),
};

export function isTestFile(path: string): boolean {
  return /(^|\/)(test|spec)\/|_(test|spec)\.rb$/.test(path);
}

/** The specifier of a `require_relative` starts with a dot. */
function locate(specifier: string, fromFolder: string, files: FileView): ModuleTarget {
  if (specifier === OUTLINE) return { file: OUTLINE };
  const isRelative = specifier.startsWith('.');
  const name = specifier.endsWith('.rb') ? specifier : `${specifier}.rb`;
  const file = (isRelative ? [fromFolder] : loadPath(fromFolder, files))
    .map((folder) => posix.join(folder, name))
    .find((path) => files.has(path));
  if (file) return { file };
  return isRelative ? 'missing' : 'outside';
}

/** The folders of the gems around the file, then those of the gems beside them. */
function loadPath(fromFolder: string, files: FileView): string[] {
  const parts = fromFolder.split('/');
  const around = parts.map((_, index) => parts.slice(0, parts.length - index - 1).join('/'));
  const beside = files.manifestsNamed('Gemfile').map((path) => posix.dirname(path));
  return [
    ...around.flatMap((gem) => LOAD_PATH.map((folder) => posix.join(gem, folder))),
    ...beside.map((gem) => posix.join(gem, 'lib')),
  ];
}
