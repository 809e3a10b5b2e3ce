import type { Extraction } from './facts.ts';
import type { Framework } from './routing/file.ts';

/** The repository as module rules may see it. What they look at is recorded, to know when to ask them again. */
export interface FileView {
  /** Whether this source file or manifest exists. */
  has(path: string): boolean;
  /** Whether any source file is below this folder. */
  hasFolder(path: string): boolean;
  /** The text of a file for which a language's `isManifest` is true. */
  manifest(path: string): string | undefined;
  /** The sorted paths of all manifests with this file name. */
  manifestsNamed(name: string): readonly string[];
  /** Computes once for each key. Module rules keep no cache but this one, which knows what a result rests on. */
  memo<Result>(key: string, compute: () => Result): Result;
}

/** Where an import leads. A `folder` has only submodules. `missing` is meant to be in the repository, but is not. */
export type ModuleTarget = { file: string } | { folder: string } | { namespace: string } | 'outside' | 'missing';

/** How one language's names and types differ from the others'. This is all that the resolver knows of it. */
export interface Semantics {
  /** Languages of one family see each other's namespaces and extensions. */
  family: string;
  /** The result may depend on the importer's folder, but not on its name. The root folder is the empty string. */
  locate(specifier: string, fromFolder: string, files: FileView): ModuleTarget;
  /** Where `module.name` leads when the module itself declares no such name. */
  submodule?(parent: Exclude<ModuleTarget, string>, name: string, files: FileView): ModuleTarget;
  /** One line for each thing that keeps imports from being followed, and that the user can mend. */
  warnings?(files: FileView): string[];
  /** Whether `opens` and `reexports` pass this key on. By default all are. */
  passesWildcard?(key: string): boolean;
  /** The member that runs when an instance or a module is called. */
  callKey: string;
  /** The member that stands for any name that a class does not declare, as an index signature does. */
  fallbackKey?: string;
  /** The member that takes a constructor call's arguments. */
  constructorKey: string;
  /** `linear` puts a class before all of its own bases, and `nearest` goes by depth. Otherwise bases go in turn. */
  inheritance?: 'linear' | 'nearest';
  /** Where to look for the blocks that extend a class of this file. */
  extensionNamespace?(path: string): string;
  /** Whether types implement `structural` interfaces unasked, and only embed their other bases. */
  implicitInterfaces?: boolean;
  /** Whether outside code can hand back one of the project's types only if it was given one. */
  staticallyTyped?: boolean;
  /** Whether a call takes the first overload that fits, and not the best. */
  firstOverloadWins?: boolean;
  /** Whether overloads are separate functions, which add to those of a class's bases unless their parameters match. */
  inheritsOverloads?: boolean;
}

/** The light part of a language, which is loaded for every command. */
export interface Language {
  name: string;
  /** With the dot, in lower case. */
  extensions: readonly string[];
  isTestFile(path: string): boolean;
  isManifest(path: string): boolean;
  /** Loads the module rules, which the resolver needs. */
  loadSemantics(): Promise<Semantics>;
  /** Loads the parser and grammar. */
  loadExtractor(): Promise<Extractor>;
  /** Loads the rules of its web frameworks. */
  loadFrameworks?(): Promise<Framework[]>;
}

export interface Extractor {
  /** `text` has no byte-order mark, and may be half typed. */
  extract(path: string, text: string): Extraction;
  /**
   * Our own outline of the built-in types through which the project's types flow, such as lists and promises, as source
   * text by path. Each path starts with `LIBRARY_PREFIX`. They are extracted like any file, but make no nodes.
   */
  library: Readonly<Record<string, string>>;
  /** Says that much text follows, so that slow preparations pay. */
  expectMuch?(): void;
}

/** No path in a repository starts so. */
export const LIBRARY_PREFIX = '/';
