// C#'s directives and declarations.
import { FactsBuilder, FILE } from '../builder.ts';
import type { Declaration, DeclarationIndex, Expr, Extraction, SymbolInfo } from '../facts.ts';
import type { Extractor } from '../language.ts';
import { describe } from '../syntax/describe.ts';
import { mending } from '../syntax/mend.ts';
import { loadParser } from '../syntax/parser.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { Bodies } from './bodies.ts';
import { withOneBranch } from './conditionals.ts';
import {
  CALL_KEY,
  CONSTRUCTOR_KEY,
  EXTENSIONS,
  extensionKey,
  GLOBAL_USINGS,
  INDEXER_KEY,
  namespaceOf,
  typeKey,
} from './namespaces.ts';
import { CONVERSIONS, OUTLINE, OUTLINE_PATH } from './outline.ts';
import { hasModifier, Types } from './types.ts';

const TEST_ATTRIBUTE = /[[,.]\s*(\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|TestMethod|DataTestMethod)\s*[\](,]/;

export async function loadExtractor(): Promise<Extractor> {
  const parse = mending(await loadParser('@vscode/tree-sitter-wasm/wasm/tree-sitter-c-sharp.wasm'));
  return {
    extract: (path, text) => new CSharpFile(path).extract(parse(withOneBranch(text))),
    library: { [OUTLINE_PATH]: OUTLINE },
  };
}

const attributesOf = (node: SyntaxNode): SyntaxNode[] => node.children.filter(({ type }) => type === 'attribute_list');
const arityOf = (node: SyntaxNode): number => node.child('type_parameter_list')?.children.length ?? 0;

function overloadSuffix(node: SyntaxNode): string {
  const list = node.field('parameters');
  const types = [
    ...(list?.children ?? []).flatMap((each) => (each.type === 'parameter' ? each.fields('type') : [])),
    ...(list?.fields('type') ?? []),
  ];
  return `(${types.map(({ text }) => text.replace(/<.*>|[\s?]|\w+\./gs, '')).join(',')})`;
}

class CSharpFile {
  private readonly b: FactsBuilder;
  private readonly types: Types;
  private readonly bodies: Bodies;

  constructor(private readonly path: string) {
    this.b = new FactsBuilder(path, 'c#');
    this.types = new Types(this.b);
    this.bodies = new Bodies(this.b, this.types, (node) =>
      this.method(node, (name, value) => this.b.bind(name, value)),
    );
  }

  extract(root: SyntaxNode): Extraction {
    const { b } = this;
    b.opens.push(b.namespace(namespaceOf([])));
    this.topLevel(root.children);
    b.opens.push(b.member(b.namespace(GLOBAL_USINGS), GLOBAL_USINGS), b.namespace(namespaceOf(['System'])));
    return b.finish();
  }

  private topLevel(nodes: readonly SyntaxNode[]): void {
    for (const [position, node] of nodes.entries()) {
      const path = node.type.includes('namespace') ? node.field('name')?.text.split('.') : undefined;
      if (path && node.type.startsWith('file_scoped')) {
        this.inNamespace(path, nodes.slice(position + 1));
        return;
      }
      if (path) this.inNamespace(path, node.field('body')?.children ?? []);
      else if (node.type === 'using_directive') this.using(node);
      else if (node.type === 'ERROR') this.topLevel(node.children);
      else if (node.type.endsWith('_declaration')) this.type(node, (key, value) => this.publish(key, value));
      else this.bodies.lower(node);
    }
  }

  private publish(key: string, value: Expr): void {
    this.b.publish(namespaceOf(this.types.around), key, value);
  }

  private inNamespace([name, ...inner]: readonly string[], nodes: readonly SyntaxNode[]): void {
    const { b, types } = this;
    if (name === undefined) {
      this.topLevel(nodes);
      return;
    }
    types.around.push(name);
    b.inside(FILE, () => this.inNamespace(inner, nodes), { implicitReceiver: b.namespace(namespaceOf(types.around)) });
    types.around.pop();
  }

  private using(node: SyntaxNode): void {
    const { b, types } = this;
    const target = node.children.at(-1) as SyntaxNode;
    const alias = node.child('=') && node.field('name');
    if (alias) {
      b.bind(typeKey(alias.text), b.classOf(types.type(target)));
      return;
    }
    const opened = node.child('static')
      ? b.imported(types.opened(target), node.line)
      : b.namespace(namespaceOf([target.text]));
    if (!node.child('global')) b.opens.push(opened);
    else if (b.reexports.push(opened) === 1) b.publish(GLOBAL_USINGS, GLOBAL_USINGS, b.module(this.path));
  }

  private type(node: SyntaxNode, enlist: (key: string, value: Expr) => void): void {
    const { b, types } = this;
    const name = node.field('name')?.text ?? '_';
    const key = typeKey(name, arityOf(node));
    const declaration: Declaration = { kind: 'class', name };
    const kind = /^(class|struct|record)/.test(node.type) ? 'Class' : 'Type';
    const index = b.declare(declaration, {
      kind,
      suffix: String(arityOf(node)),
      ...describe(node, node.field('body')),
    });
    enlist(key, b.ref(index));
    b.inside(index, () => {
      for (const attributes of attributesOf(node)) this.bodies.lower(attributes);
      if (arityOf(node) > 0) declaration.typeParameters = types.typeParameters(node);
      const holder = hasModifier(node, 'partial') ? this.partOf(declaration, key) : index;
      const bases = node.child('base_list')?.children.filter(({ type }) => type !== 'argument_list') ?? [];
      b.declaration(holder).bases = [...bases.map((base) => types.type(base)), types.keyword('object')];
      if (this.path === OUTLINE_PATH) this.addLanguageRules(declaration);
      if (node.type === 'delegate_declaration') this.delegate(index, node);
      else b.inside(index, () => this.members(index, holder, node), { implicitReceiver: b.self(index) });
    });
  }

  /** Each part of a partial class extends all parts. */
  private partOf({ name, typeParameters }: Declaration, key: string): DeclarationIndex {
    const block = this.b.declare({ kind: 'class', name: '', extends: this.b.name(key), typeParameters });
    this.b.publish(EXTENSIONS, name, this.b.ref(block));
    return block;
  }

  private addLanguageRules(declaration: Declaration): void {
    if (declaration.name === 'Object') declaration.universal = true;
    const wider = CONVERSIONS[declaration.name];
    if (wider) declaration.convertsTo = wider.map((keyword) => this.types.keyword(keyword));
  }

  private delegate(index: DeclarationIndex, node: SyntaxNode): void {
    const { b, types } = this;
    const parameters = types.parameters(node.field('parameters'));
    b.addMember(
      index,
      CALL_KEY,
      b.ref(b.declare({ kind: 'function', name: CALL_KEY, parameters, type: types.type(node.field('type')) })),
    );
  }

  private members(index: DeclarationIndex, holder: DeclarationIndex, node: SyntaxNode): void {
    const { b } = this;
    const add = (key: string, value: Expr): void => b.addMember(holder, key, value);
    b.bind('this', b.self(index));
    b.bind('base', b.first(...(b.declaration(holder).bases as [Expr])));
    for (const { name, type } of b.block(() => this.types.parameters(node.child('parameter_list'))))
      add(name, b.ref(b.declare({ kind: 'variable', name, type })));
    for (const member of node.field('body')?.children ?? []) {
      if (/^(method|constructor|operator)_/.test(member.type)) this.method(member, add);
      else if (/^(property|indexer)_/.test(member.type)) this.property(member, add);
      else if (member.type.includes('field_')) this.fields(member, add);
      else if (member.type === 'enum_member_declaration') add(member.field('name')?.text ?? '', b.self(index));
      else if (/^(class|struct|record|interface|enum|delegate)_/.test(member.type)) this.type(member, add);
      else this.bodies.lower(member.field('body'));
    }
  }

  private method(node: SyntaxNode, enlist: (key: string, value: Expr) => void): void {
    const { b, types } = this;
    const name = node.field('name')?.text ?? `operator${node.field('operator')?.text}`;
    const constructs = node.type === 'constructor_declaration';
    const isTest = attributesOf(node).some(({ text }) => TEST_ATTRIBUTE.test(text));
    const info: SymbolInfo = {
      kind: isTest ? 'Test' : 'Function',
      suffix: overloadSuffix(node),
      ...describe(node, node.field('body')),
    };
    if (constructs) info.props = { constructs };
    const declaration: Declaration = { kind: 'function', name, overload: true };
    if (constructs || hasModifier(node, 'static') || hasModifier(node, 'private')) declaration.standalone = true;
    const index = b.declare(declaration, info);
    const isExtension = node.field('parameters')?.firstChild?.child('modifier')?.text === 'this';
    const twin = isExtension
      ? b.declare({ kind: 'function', name, overload: true }, { ...info, merge: true })
      : undefined;
    enlist(constructs ? CONSTRUCTOR_KEY : name, b.ref(index));
    b.inside(index, () => {
      for (const attributes of attributesOf(node)) this.bodies.lower(attributes);
      declaration.typeParameters = types.typeParameters(node);
      declaration.type = types.type(node.field('returns') ?? node.field('type'));
      declaration.parameters = types.parameters(node.field('parameters'));
      this.delegation(node.child('constructor_initializer'));
      this.bodies.returning({ expected: b.unwrap(declaration.type, 'Awaited') }, node.field('body'));
    });
    if (twin !== undefined) this.extension(twin, declaration);
  }

  /** The same method as it is called on its first argument. */
  private extension(twin: DeclarationIndex, { name, type, typeParameters, parameters = [] }: Declaration): void {
    Object.assign(this.b.declaration(twin), {
      type,
      typeParameters,
      parameters: parameters.slice(1),
      extends: parameters[0]?.type,
    });
    this.publish(extensionKey(name), this.b.ref(twin));
  }

  private delegation(node: SyntaxNode | undefined): void {
    const { b } = this;
    if (!node) return;
    const constructors = b.member(b.name(node.child('base') ? 'base' : 'this'), CONSTRUCTOR_KEY);
    b.implied(
      this.bodies.withArguments(node.child('argument_list'), (args) => b.call(constructors, args)),
      node.line,
    );
  }

  private property(node: SyntaxNode, add: (key: string, value: Expr) => void): void {
    const { b, types } = this;
    const name = node.field('name')?.text ?? INDEXER_KEY;
    const declaration: Declaration = { kind: 'function', name, getter: true };
    const index = b.declare(declaration, {
      kind: 'Function',
      ...describe(node, node.field('accessors') ?? node.field('value')),
    });
    add(name, b.ref(index));
    b.inside(index, () => {
      const type = types.type(node.field('type'));
      declaration.type = type;
      types.parameters(node.field('parameters'));
      b.bind('value', type);
      const accessors = node.field('accessors')?.children.map((accessor) => accessor.field('body')) ?? [];
      for (const body of [...accessors, node.field('value')]) this.bodies.returning({ expected: type }, body);
    });
  }

  private fields(node: SyntaxNode, add: (key: string, value: Expr) => void): void {
    const { b } = this;
    const [typeNode, ...declarators] = node.child('variable_declaration')?.children ?? [];
    const type = this.types.type(typeNode);
    const isShared = hasModifier(node, 'static') || hasModifier(node, 'const');
    for (const declarator of declarators) {
      const name = declarator.field('name')?.text ?? '_';
      const index = b.declare(
        { kind: 'variable', name, type },
        isShared ? { kind: 'Variable', ...describe(node, declarator.child('=')) } : undefined,
      );
      add(name, b.ref(index));
      if (declarator.child('=')) b.onBehalfOf(index, () => this.bodies.lower(declarator.allChildren.at(-1), type));
    }
  }
}
