// What it takes to tell whether one repository imports another, without the facts of either.
import { posix } from 'node:path';
import { Op, operand, operandCount, opOf } from '../../languages/expressions.ts';
import type { FileFacts } from '../../languages/facts.ts';
import { type FileView, LIBRARY_PREFIX, type ModuleTarget } from '../../languages/language.ts';
import { languages } from '../../languages/registry.ts';
import { redact } from '../../platform/redact.ts';
import type { Workspace } from '../../resolve/workspace.ts';
import { FactsCache } from '../code/facts-cache.ts';
import { decodeFacts } from '../code/facts-codec.ts';
import { type LedgerCopy, sourceFromCopy } from '../code/ledger-copy.ts';
import { openWorkspace } from '../code/workspace.ts';

/** Plain JSON, which a team's graph keeps. */
export interface Outline {
  languages: string[];
  /** All that has facts, the outlines of built-in types too. */
  paths: string[];
  manifests: [path: string, text: string][];
  /** Those that its own files publish in, and those of them that are not only for its tests. */
  namespaces: string[];
  offered: string[];
  /** What it imports and does not hold. */
  wantedModules: [language: string, specifier: string][];
  wantedNamespaces: string[];
}

export const isOwn = (path: string): boolean => !path.startsWith(LIBRARY_PREFIX);
export const folderOf = (path: string): string => posix.dirname(path).replace(/^\.$/, '');

const isTest = (path: string): boolean => languages.some((language) => language.isTestFile(path));

/** A repository as the module rules see it. */
export interface Place {
  workspace: Workspace;
  view: FileView;
}

export async function placeOf(
  outline: Pick<Outline, 'languages' | 'paths' | 'manifests'>,
  contents: Pick<LedgerCopy, 'facts' | 'publications'> = { facts: new Map(), publications: [] },
): Promise<Place> {
  const copy = { ...outline, ...contents, sources: outline.paths.filter(isOwn), manifests: new Map(outline.manifests) };
  const workspace = await openWorkspace(sourceFromCopy(copy), new FactsCache(), outline.languages);
  const results = new Map<string, unknown>();
  function memo<Result>(key: string, compute: () => Result): Result {
    if (!results.has(key)) results.set(key, compute());
    return results.get(key) as Result;
  }
  return { workspace, view: { ...workspace, memo } };
}

export async function outlineOf(copy: LedgerCopy): Promise<Outline> {
  const listing: Parameters<typeof placeOf>[0] = {
    languages: copy.languages.toSorted(),
    paths: [...copy.facts.keys()].sort(),
    manifests: [...copy.manifests.keys()].sort().map((path) => [path, redact(copy.manifests.get(path) ?? '')]),
  };
  const { workspace, view } = await placeOf(listing);
  const modules = new Map<string, [string, string]>();
  const wanted = new Set<string>();
  for (const path of listing.paths.filter(isOwn)) {
    const facts = decodeFacts(copy.facts.get(path) as Uint8Array);
    for (const namespace of stringsUnder(Op.Namespace, facts)) wanted.add(namespace);
    for (const specifier of stringsUnder(Op.Module, facts)) {
      const key = `${facts.language} ${specifier}`;
      if (
        !modules.has(key) &&
        workspace.semantics(facts.language).locate(specifier, folderOf(path), view) === 'outside'
      )
        modules.set(key, [facts.language, specifier]);
    }
  }
  const namespacesOf = (isCounted: (path: string) => boolean): string[] =>
    [...new Set(copy.publications.filter(([, , path]) => isCounted(path)).map(([namespace]) => namespace))].sort();
  for (const [namespace] of copy.publications) wanted.delete(namespace);
  const products = new Set(listing.paths.filter((path) => isOwn(path) && !isTest(path)));
  return {
    ...listing,
    namespaces: namespacesOf(isOwn),
    offered: namespacesOf((path) => products.has(path)),
    wantedModules: [...modules.values()],
    wantedNamespaces: [...wanted].sort(),
  };
}

function* stringsUnder(op: number, { code, strings }: FileFacts): Generator<string> {
  for (let at = 0; at < code.length; at += 2 + operandCount(code, at)) {
    if (opOf(code, at) === op) yield strings[operand(code, at, 0)] as string;
  }
}

/** Where another repository's import leads in this one. */
export function offeredModule(
  { workspace, view }: Place,
  language: string,
  specifier: string,
): Exclude<ModuleTarget, string> | undefined {
  // A relative path means something only where it is written.
  const target = /^[./]/.test(specifier) ? undefined : workspace.semantics(language)?.locate(specifier, '', view);
  if (typeof target !== 'object') return undefined;
  return 'file' in target && (!isOwn(target.file) || isTest(target.file)) ? undefined : target;
}

export function imports(user: Outline, library: Outline, place: Place): boolean {
  const offered = new Set(library.offered);
  return (
    user.wantedNamespaces.some((namespace) => offered.has(namespace)) ||
    user.wantedModules.some(([language, specifier]) => offeredModule(place, language, specifier))
  );
}
