// What a change to config, data or dependencies may break. No graph or recording says who reads such a file.
import { posix } from 'node:path';
import { familyOf } from '../../graph/layout.ts';
import type { GraphNode } from '../../graph/model.ts';
import { isWithin } from '../subject.ts';
import type { Sources } from './sources.ts';

const DOCUMENT =
  /\.(mdx?|rst|adoc|png|jpe?g|gif|svg|ico)$|^(docs?|\.github|\.vscode|\.idea|\.claude|\.cursor|\.devcontainer)\/|(^|\/)(LICEN[CS]E|COPYING|NOTICE|AUTHORS|CHANGE|README)[^/a-z]*(\.txt)?$|(^|\/)(CODEOWNERS|\.(gitignore|mailmap|editorconfig|mcp\.json))$/;
const TEST_DATA = /(^|\/)(tests?|__tests__|testdata|fixtures?|__snapshots__|resources)\//;

/** Settings and dependencies of one ecosystem, which cannot break the tests of another. */
const MANIFESTS: readonly [RegExp, string][] = [
  [/^(package(-lock)?\.json|(yarn|bun)\.lockb?|pnpm-.*\.yaml|[jt]sconfig.*\.json|\.babelrc|\.npmrc)$/, '.js'],
  [/^(pyproject\.toml|(uv|poetry|Pipfile)\.lock|Pipfile|requirements.*\.txt|setup\.cfg|(tox|pytest)\.ini)$/, '.py'],
  [/^go\.(mod|sum|work)$/, '.go'],
  [/^Cargo\.(toml|lock)$/, '.rs'],
  [/^(pom\.xml|.*\.gradle(\.kts)?|gradle\.properties)$/, '.java'],
];

/** Code that a runner or compiler loads by itself, so that nothing in the graph imports it. */
export const CONFIG_CODE =
  /(^|\/)((vite|vitest|jest|babel)\.(config|setup|workspace)\b[^/]*|(global-?|test-?)setup\.\w+|setup(-?tests)?\.[cm]?[jt]sx?|setup\.py|build\.rs|[^/]*\.gradle\.kts)$/i;

/** A document breaks only a test that names it. */
export function isDocument(path: string): boolean {
  return DOCUMENT.test(path) && !TEST_DATA.test(path);
}

export interface Widening {
  /** Of a test file. */
  path: string;
  weight: number;
}

/** Below any test that a path leads from, unless the test names the file. */
const WIDE = 0.001;
const NAMED = 0.5;

/** Packages of a monorepo use each other, so all test files count, and the nearest lead. */
export async function widen(path: string, testFiles: readonly GraphNode[], sources?: Sources): Promise<Widening[]> {
  const name = posix.basename(path);
  const family = MANIFESTS.find(([pattern]) => pattern.test(name))?.[1];
  const widenings: Widening[] = [];
  for (const testFile of testFiles) {
    if (family && familyOf(testFile.path) !== family) continue;
    const isNamed = name.startsWith(`${testFile.name}.`) || (await sources?.text(testFile))?.includes(name);
    if (isNamed) widenings.push({ path: testFile.path, weight: NAMED });
    else if (!isDocument(path))
      widenings.push({ path: testFile.path, weight: WIDE * (1 + sharedFolders(path, testFile.path)) });
  }
  return widenings;
}

function sharedFolders(path: string, other: string): number {
  const folders = path.split('/').slice(0, -1);
  return folders.filter((_, at) => isWithin(other, folders.slice(0, at + 1).join('/'))).length;
}
