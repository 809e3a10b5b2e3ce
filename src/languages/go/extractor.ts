// Go's imports and declarations.
import { posix } from 'node:path';
import { FactsBuilder, FILE } from '../builder.ts';
import { structuralNamespace, UNKNOWN } from '../expressions.ts';
import type { DeclarationIndex, Expr, Extraction, SymbolInfo } from '../facts.ts';
import { type Extractor, LIBRARY_PREFIX } from '../language.ts';
import { describe } from '../syntax/describe.ts';
import { mending } from '../syntax/mend.ts';
import { loadParser } from '../syntax/parser.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { Bodies } from './bodies.ts';
import { isInDefaultBuild } from './constraints.ts';
import { CALL_KEY, extensionNamespace, OUTLINE_PATH, packageNamespace, SYNC_OUTLINE_PATH } from './modules.ts';
import { OUTLINE, packageKey, Types } from './types.ts';

const SYNC_OUTLINE = 'package sync\nfunc OnceValue[T any](make func() T) func() T';
const TEST_NAME = /^(Test|Fuzz|Example)(?!Main$)(?!\p{Ll})/u;

export async function loadExtractor(): Promise<Extractor> {
  const parse = mending(await loadParser('@vscode/tree-sitter-wasm/wasm/tree-sitter-go.wasm'));
  return {
    extract: (path, text) => new GoFile(path, parse(text)).extract(),
    library: { [OUTLINE_PATH]: OUTLINE, [SYNC_OUTLINE_PATH]: SYNC_OUTLINE },
  };
}

/** What a package is called by convention, going by its import path. */
function conventionalName(specifier: string): string {
  const last = posix.basename(specifier.replace(/\/v\d+$/, ''));
  return last.replace(/^go-|[.-]go$|\.v\d+$/g, '').replaceAll('-', '');
}

class GoFile {
  private readonly b: FactsBuilder;
  private readonly types: Types;
  private readonly bodies: Bodies;
  private readonly packageName: string;
  private readonly namespace: string;
  /** One extension block for each type that has methods here. */
  private readonly blocks = new Map<string, DeclarationIndex>();
  private lastConstant: Expr | undefined;

  constructor(
    private readonly path: string,
    private readonly root: SyntaxNode,
  ) {
    this.b = new FactsBuilder(path, 'go', { bindsInOrder: true });
    this.types = new Types(this.b);
    this.bodies = new Bodies(this.b, this.types, (spec) => this.type(spec));
    this.packageName = root.child('package_clause')?.firstChild?.text ?? '';
    const isExternalTest = this.packageName.endsWith('_test') && path.endsWith('_test.go');
    this.namespace = packageNamespace(posix.dirname(path)) + (isExternalTest ? ' test' : '');
  }

  extract(): Extraction {
    const { b, namespace, packageName } = this;
    b.opens.push(b.namespace(namespace));
    if (packageName !== posix.basename(posix.dirname(this.path)) && packageName !== 'main')
      b.publish(namespace, packageKey(packageName), b.namespace(namespace));
    for (const node of this.root.children) this.topLevel(node);
    const extraction = b.finish();
    const header = this.root.text.slice(0, (this.root.child('package_clause')?.start ?? 0) - this.root.start);
    if (!isInDefaultBuild(this.path, header)) extraction.facts.isVariant = true;
    return extraction;
  }

  private topLevel(node: SyntaxNode): void {
    switch (node.type) {
      case 'import_spec':
        this.import(node);
        break;
      case 'function_declaration':
        this.function(node);
        break;
      case 'method_declaration':
        this.method(node);
        break;
      case 'type_spec':
      case 'type_alias':
        this.export(this.type(node));
        break;
      case 'var_spec':
      case 'const_spec':
        this.variables(node);
        break;
      default:
        for (const child of node.children) this.topLevel(child);
    }
  }

  private import(spec: SyntaxNode): void {
    const { b, types } = this;
    const specifier = spec.field('path')?.text.slice(1, -1) ?? '';
    const module = b.module(specifier);
    const alias = spec.field('name')?.text;
    const name = alias ?? conventionalName(specifier);
    if (alias === undefined) types.packages.push(module);
    if (alias === '.') b.opens.push(module);
    types.packageNames.add(name);
    b.bind(name, module);
  }

  private export(index: DeclarationIndex): void {
    const { name } = this.b.declaration(index);
    if (this.path.startsWith(LIBRARY_PREFIX)) this.b.addMember(FILE, name, this.b.ref(index));
    else if (name !== '_' && name !== 'init') this.b.publish(this.namespace, name, this.b.ref(index));
  }

  private function(node: SyntaxNode): void {
    const { b } = this;
    const name = node.field('name')?.text ?? '_';
    const kind = this.path.endsWith('_test.go') && TEST_NAME.test(name) ? 'Test' : 'Function';
    const index = b.declare({ kind: 'function', name }, { kind, ...describe(node, node.field('body')) });
    b.bind(name, b.ref(index));
    this.export(index);
    this.bodies.function(index, node, () => {
      b.declaration(index).typeParameters = this.types.typeParameters(node.field('type_parameters')) ?? [];
    });
  }

  private method(node: SyntaxNode): void {
    const { b } = this;
    const receiver = node.field('receiver')?.firstChild;
    const [typeName = '_', ...parameterNames] = receiver?.field('type')?.text.match(/[\p{L}\p{N}_]+/gu) ?? [];
    const name = node.field('name')?.text ?? '_';
    const block = this.blockFor(typeName, parameterNames);
    const info: SymbolInfo = {
      kind: 'Function',
      qualname: `${typeName}.${name}`,
      ...describe(node, node.field('body')),
    };
    const index = b.inside(block, () => b.declare({ kind: 'function', name, typeParameters: [] }, info));
    b.addMember(block, name, b.ref(index));
    this.bodies.function(index, node, () => {
      const parameters = b.declaration(block).typeParameters ?? [];
      for (const [position, parameter] of parameterNames.entries()) b.bind(parameter, parameters[position] ?? UNKNOWN);
      const self = receiver?.field('name')?.text;
      if (self) b.bind(self, b.self(block));
    });
  }

  private blockFor(typeName: string, parameterNames: readonly string[]): DeclarationIndex {
    const { b } = this;
    let block = this.blocks.get(typeName);
    if (block !== undefined) return block;
    block = b.declare({ kind: 'class', name: '', extends: b.name(typeName) });
    if (parameterNames.length > 0)
      b.declaration(block).typeParameters = parameterNames.map((name) =>
        b.ref(b.declare({ kind: 'typeParameter', name })),
      );
    b.publish(extensionNamespace(this.path), typeName, b.ref(block));
    this.blocks.set(typeName, block);
    return block;
  }

  private type(spec: SyntaxNode): DeclarationIndex {
    const { b, types } = this;
    const name = spec.field('name')?.text ?? '_';
    const definition = spec.field('type');
    const isStruct = definition?.type === 'struct_type';
    const isInterface = definition?.type === 'interface_type';
    const about = describe(aloneIn(spec), isStruct ? definition.firstChild : definition?.child('{'));
    const kind = spec.type === 'type_alias' ? 'alias' : 'class';
    const index = b.declare({ kind, name }, { kind: isStruct ? 'Class' : 'Type', ...about });
    const declaration = b.declaration(index);
    if (!isStruct) declaration.typeOnly = true;
    b.bind(name, b.ref(index));
    b.inside(index, () => {
      declaration.typeParameters = types.typeParameters(spec.field('type_parameters'));
      if (kind === 'alias') declaration.type = types.type(definition);
      else if (isInterface) this.interface(index, definition);
      else if (isStruct) types.body(index, definition);
      else if (definition?.type === 'function_type') b.addMember(index, CALL_KEY, types.type(definition));
      else declaration.bases = [types.type(definition)];
    });
    return index;
  }

  private interface(index: DeclarationIndex, definition: SyntaxNode): void {
    const { b } = this;
    const declaration = b.declaration(index);
    declaration.structural = true;
    this.types.body(index, definition);
    for (const key of Object.keys(declaration.members ?? {})) b.publish(structuralNamespace('go'), key, b.ref(index));
  }

  private variables(spec: SyntaxNode): void {
    const { b } = this;
    const info: SymbolInfo = { kind: 'Variable', ...describe(aloneIn(spec)) };
    const names = spec.fields('name').filter((name) => name.isNamed);
    const indexes = names.map(({ text: name }) =>
      b.declare({ kind: 'variable', name }, name === '_' ? undefined : info),
    );
    const values = b.onBehalfOf(indexes[0] ?? 0, () => this.bodies.valuesOfSpec(spec));
    for (const [position, index] of indexes.entries()) {
      const declaration = b.declaration(index);
      declaration[spec.field('type') ? 'type' : 'inferred'] = this.repeated(spec) ?? (values[position] as Expr);
      b.bind(declaration.name, b.ref(index));
      this.export(index);
    }
    if (spec.field('type') || spec.field('value')) this.lastConstant = values[0];
  }

  /** A constant with neither type nor value repeats the one before it. */
  private repeated(spec: SyntaxNode): Expr | undefined {
    return spec.field('type') || spec.field('value') ? undefined : this.lastConstant;
  }
}

/** A specification that is not one of a group shares its keyword's lines and comment. */
function aloneIn(spec: SyntaxNode): SyntaxNode {
  return spec.previous?.type === spec.parent?.type.replace('_declaration', '') ? (spec.parent as SyntaxNode) : spec;
}
