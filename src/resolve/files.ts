// The resolver's only door to the workspace, so that every look through it is recorded.
import { posix } from 'node:path';
import { symbolId } from '../graph/ids.ts';
import type { Declaration, DeclarationIndex, Expr } from '../languages/facts.ts';
import { type FileView, LIBRARY_PREFIX } from '../languages/language.ts';
import { folderName, keyOf, manifestsName, namespaceUnit, PATHS_UNIT } from './keys.ts';
import { Basis, type Memo, type Table } from './memo.ts';
import { declared, type Entity, NONE, type SourceFile } from './values.ts';
import type { Workspace } from './workspace.ts';

/** A table that was stored and read back has a prototype, whose members must not count. */
export function entryOf(table: Record<string, Expr> | undefined, key: string): Expr | undefined {
  const entry = table?.[key];
  return typeof entry === 'number' ? entry : undefined;
}

export class Files {
  readonly view: FileView;
  private readonly loaded = new Map<string, SourceFile | undefined>();

  constructor(
    private readonly workspace: Workspace,
    private readonly memo: Memo,
  ) {
    this.view = recordingView(workspace, memo);
  }

  file(path: string): SourceFile | undefined {
    if (!this.loaded.has(path)) this.loaded.set(path, this.load(path));
    return this.loaded.get(path);
  }

  entity(file: SourceFile, index: DeclarationIndex): Entity {
    const entity = file.entities[index] ?? makeEntity(file, index);
    // What is anonymous counts as part of whatever refers to it.
    if (entity.declaration.name) this.read(file, entity.declaration.name);
    return entity;
  }

  /** What a class, or the file itself, has under this key. */
  member(file: SourceFile, holder: Declaration, key: string): Expr | undefined {
    this.read(file, key);
    return entryOf(holder.members, key);
  }

  published(namespace: string, key: string): { file: SourceFile; expr: Expr }[] {
    this.memo.restOn(new Basis(keyOf(namespaceUnit(namespace), key)));
    return this.workspace.publishers(namespace, key).flatMap((path) => {
      const file = this.file(path);
      const expr = entryOf(file?.facts.published[namespace], key);
      return file && expr !== undefined ? [{ file, expr }] : [];
    });
  }

  read(file: SourceFile, name: string): void {
    if (file.isLibrary) return;
    let basis = file.bases.get(name);
    if (!basis) {
      basis = new Basis(keyOf(file.facts.path, name));
      file.bases.set(name, basis);
    }
    this.memo.restOn(basis);
  }

  private load(path: string): SourceFile | undefined {
    const facts = this.workspace.facts(path);
    if (!facts) return undefined;
    const folder = posix.dirname(path);
    return {
      facts,
      semantics: this.workspace.semantics(facts.language),
      folder: folder === '.' ? '' : folder,
      isLibrary: path.startsWith(LIBRARY_PREFIX),
      entities: new Array(facts.declarations.length),
      bases: new Map(),
      expressions: new Map(),
      globals: new Map(),
      opened: new Map(),
      exports: new Map(),
    };
  }
}

function makeEntity(file: SourceFile, index: DeclarationIndex): Entity {
  const declaration = file.facts.declarations[index] as Declaration;
  const { localId } = declaration;
  const id = localId === undefined || file.isLibrary ? undefined : symbolId(file.facts.path, localId);
  const entity: Entity = {
    file,
    declaration,
    id,
    alone: NONE,
    ancestry: undefined,
    typeParameters: undefined,
    members: undefined,
  };
  entity.alone = [declared(entity)];
  file.entities[index] = entity;
  return entity;
}

function recordingView(workspace: Workspace, memo: Memo): FileView {
  const results: Table<string, unknown> = new Map();
  const bases = new Map<string, Basis>();
  function looking<Result>(name: string, result: Result): Result {
    const basis = bases.get(name) ?? new Basis(keyOf(PATHS_UNIT, name));
    bases.set(name, basis);
    memo.restOn(basis);
    return result;
  }
  return {
    has: (path) => looking(path, workspace.has(path)),
    hasFolder: (path) => looking(folderName(path), workspace.hasFolder(path)),
    // One key serves all manifests of a name, or each file of a monorepo would have a key for each of its packages.
    manifest: (path) => looking(manifestsName(posix.basename(path)), workspace.manifest(path)),
    manifestsNamed: (name) => looking(manifestsName(name), workspace.manifestsNamed(name)),
    memo: <Result>(key: string, compute: () => Result) => memo.get(results, key, 'free', compute, undefined) as Result,
  };
}
