// Resolves one repository with the libraries that it imports mounted beside it, each under `@name/`.
import { splitForeign, toForeign } from '../../graph/ids.ts';
import type { GraphEdge } from '../../graph/model.ts';
import type { FileFacts } from '../../languages/facts.ts';
import type { ModuleTarget, Semantics } from '../../languages/language.ts';
import { groupBy } from '../../platform/collections.ts';
import { Resolver } from '../../resolve/resolver.ts';
import type { Workspace } from '../../resolve/workspace.ts';
import { decodeFacts, publicationsOf } from '../code/facts-codec.ts';
import { isOwn, type Outline, offeredModule, type Place, placeOf } from './outline.ts';

export interface Repository extends Place {
  name: string;
  outline: Outline;
}

export async function openRepository(
  name: string,
  outline: Outline,
  facts: Map<string, Uint8Array>,
): Promise<Repository> {
  const publications = [...(outline.namespaces.length > 0 || outline.wantedNamespaces.length > 0 ? facts : [])].flatMap(
    ([path, bytes]) =>
      publicationsOf(decodeFacts(bytes)).map(([namespace, key]): [string, string, string] => [namespace, key, path]),
  );
  return { name, outline, ...(await placeOf(outline, { facts, publications })) };
}

/** By library, the edges that end in it. A file that has any also gives it its calls on unknown receivers. */
export function edgesIntoLibraries(user: Repository, libraries: readonly Repository[]): Map<string, GraphEdge[]> {
  const mounts = new Mounts(user, libraries);
  const resolver = new Resolver(mounts.workspace());
  const found = new Map(libraries.map(({ name }): [string, GraphEdge[]] => [name, []]));
  for (const path of user.outline.paths.filter((each) => isOwn(each) && user.workspace.facts(each))) {
    const { edges } = resolver.resolveFile(path);
    const unresolved = edges.filter(({ kind }) => kind === 'UNRESOLVED');
    for (const [repository, some] of groupBy(edges, ({ to }) => mounts.split(to)[0])) {
      if (repository === user) continue;
      const all = found.get(repository.name) as GraphEdge[];
      for (const edge of some) all.push({ ...edge, to: mounts.split(edge.to)[1] });
      for (const edge of unresolved) all.push(edge);
    }
  }
  return found;
}

type Found = Exclude<ModuleTarget, string>;

function renamed(target: Found, rename: (name: string) => string): Found {
  if ('file' in target) return { file: isOwn(target.file) ? rename(target.file) : target.file };
  return 'folder' in target ? { folder: rename(target.folder) } : { namespace: rename(target.namespace) };
}

/** Paths, folders and namespaces of a library all get its prefix. */
class Mounts {
  private readonly byName: Map<string, Repository>;

  constructor(
    private readonly user: Repository,
    private readonly libraries: readonly Repository[],
  ) {
    this.byName = new Map(libraries.map((library) => [library.name, library]));
  }

  split(name: string): [Repository, inner: string] {
    const [owner, inner] = splitForeign(name);
    const library = this.byName.get(owner ?? '');
    return library ? [library, inner] : [this.user, name];
  }

  workspace(): Workspace {
    return {
      ...this.user.workspace,
      facts: (path) => this.facts(path),
      publishers: (namespace, key) => this.publishers(namespace, key),
      semantics: (language) => this.semantics(language),
    };
  }

  private join(repository: Repository, inner: string): string {
    return repository === this.user ? inner : toForeign(repository.name, inner);
  }

  private mounted(repository: Repository, target: ModuleTarget): ModuleTarget {
    return typeof target === 'string' ? target : renamed(target, (name) => this.join(repository, name));
  }

  private facts(path: string): FileFacts | undefined {
    if (!isOwn(path)) return [this.user, ...this.libraries].map((each) => each.workspace.facts(path)).find(Boolean);
    const [repository, inner] = this.split(path);
    const facts = repository.workspace.facts(inner);
    if (!facts || repository === this.user) return facts;
    const own = new Set(repository.outline.namespaces);
    const published = Object.entries(facts.published).map(([name, table]) => [this.join(repository, name), table]);
    return {
      ...facts,
      path,
      strings: facts.strings.map((text) => (own.has(text) ? this.join(repository, text) : text)),
      published: { ...facts.published, ...Object.fromEntries(published) },
    };
  }

  private publishers(namespace: string, key: string): string[] {
    const [owner, inner] = this.split(namespace);
    const holders = this.user.outline.wantedNamespaces.includes(namespace) ? this.libraries : [owner];
    return holders.flatMap((holder) =>
      holder.workspace.publishers(inner, key).map((path) => (isOwn(path) ? this.join(holder, path) : path)),
    );
  }

  private semantics(language: string): Semantics {
    const plain = [this.user, ...this.libraries]
      .map((each) => each.workspace.semantics(language))
      .find(Boolean) as Semantics;
    const { submodule, extensionNamespace } = plain;
    return {
      ...plain,
      locate: (specifier, folder) => {
        const [repository, inner] = this.split(folder);
        const target = plain.locate(specifier, inner, repository.view);
        return target === 'outside' ? this.inLibraries(language, specifier) : this.mounted(repository, target);
      },
      submodule:
        submodule &&
        ((parent, name) => {
          const [repository] = this.split(Object.values(parent)[0] as string);
          const inner = renamed(parent, (each) => this.split(each)[1]);
          return this.mounted(repository, submodule(inner, name, repository.view));
        }),
      extensionNamespace:
        extensionNamespace &&
        ((path) => {
          const [repository, inner] = this.split(path);
          return this.join(repository, extensionNamespace(inner));
        }),
    };
  }

  /** A bare folder of that name counts only if no library has a real module. */
  private inLibraries(language: string, specifier: string): ModuleTarget {
    const offers = this.libraries.flatMap((library) => {
      const target = offeredModule(library, language, specifier);
      return target ? [this.mounted(library, target) as Found] : [];
    });
    return offers.find((target) => !('folder' in target)) ?? offers[0] ?? 'outside';
  }
}
