// Java's imports and declarations.
import { FactsBuilder } from '../builder.ts';
import { methodKey } from '../expressions.ts';
import type { Declaration, DeclarationIndex, Expr, Extraction, Parameter, SymbolInfo } from '../facts.ts';
import { type Extractor, LIBRARY_PREFIX } from '../language.ts';
import { describe } from '../syntax/describe.ts';
import { mending } from '../syntax/mend.ts';
import { loadParser } from '../syntax/parser.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { Bodies, type Declarer } from './bodies.ts';
import { extractPrimitives, OUTLINES, PRIMITIVES_PATH, unboxed } from './outline.ts';
import { byFullName, CALL_KEY, CONSTRUCTOR_KEY, packageNamespace } from './packages.ts';
import { Types } from './types.ts';

const CLASSES = new Set([
  'class_declaration',
  'interface_declaration',
  'enum_declaration',
  'record_declaration',
  'annotation_type_declaration',
]);
const TEST_ANNOTATION = /@(\w+\.)*(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory)\b/;

export async function loadExtractor(): Promise<Extractor> {
  const parse = mending(await loadParser('@vscode/tree-sitter-wasm/wasm/tree-sitter-java.wasm'));
  return {
    extract: (path, text) => (path === PRIMITIVES_PATH ? extractPrimitives() : new JavaFile(path).extract(parse(text))),
    library: OUTLINES,
  };
}

const hasModifier = (node: SyntaxNode, keyword: string): boolean =>
  node.child('modifiers')?.child(keyword) !== undefined;
const typeNodeOf = (parameter: SyntaxNode): SyntaxNode | undefined =>
  parameter.field('type') ?? parameter.children.find(({ type }) => type !== 'modifiers');
const parameterNodes = (node: SyntaxNode): SyntaxNode[] =>
  node.field('parameters')?.children.filter(({ type }) => type !== 'receiver_parameter') ?? [];

/** The parameter types as an id shows them: simple names without type arguments. */
function overloadSuffix(node: SyntaxNode): string {
  const names = parameterNodes(node).map((parameter) => {
    const erased = typeNodeOf(parameter)
      ?.text.replace(/<.*>|@\w+|\s/gs, '')
      .replace(/.*\./, '');
    return `${erased}${parameter.type === 'spread_parameter' ? '...' : (parameter.field('dimensions')?.text ?? '')}`;
  });
  return `(${names.join(',')})`;
}

class JavaFile implements Declarer {
  private readonly b: FactsBuilder;
  private readonly types: Types;
  private readonly bodies: Bodies;
  private packageName = '';

  constructor(private readonly path: string) {
    this.b = new FactsBuilder(path, 'java', { bindsInOrder: true });
    this.types = new Types(this.b);
    this.bodies = new Bodies(this.b, this.types, this);
  }

  extract(root: SyntaxNode): Extraction {
    const { b } = this;
    this.packageName = root.child('package_declaration')?.children.at(-1)?.text ?? '';
    b.opens.push(b.namespace(packageNamespace(this.packageName)));
    for (const node of root.children) this.topLevel(node);
    b.opens.push(b.namespace(packageNamespace('java.lang')));
    return b.finish();
  }

  localClass(node: SyntaxNode): void {
    if (CLASSES.has(node.type)) this.class(node, (name, value) => this.b.bind(name, value));
  }

  anonymousClass(base: Expr, body: SyntaxNode): Expr {
    const index = this.b.declare({ kind: 'class', name: '', bases: [base, this.types.lang('Object')] });
    this.classBody(index, body);
    return this.b.type(this.b.ref(index));
  }

  private topLevel(node: SyntaxNode): void {
    if (node.type === 'import_declaration') this.import(node);
    else if (node.type === 'ERROR') for (const child of node.children) this.topLevel(child);
    else if (CLASSES.has(node.type))
      this.class(node, (name, value) => {
        this.b.bind(name, value);
        this.b.publish(packageNamespace(this.packageName), name, value);
      });
  }

  private import(node: SyntaxNode): void {
    const { b } = this;
    const parts = node.firstChild?.text.split('.').map((part) => part.trim()) ?? [];
    const name = parts.at(-1) ?? '';
    const isMember = node.child('static') && !node.child('asterisk');
    const target = b.imported(byFullName(b, isMember ? parts.slice(0, -1) : parts), node.line);
    if (node.child('asterisk')) b.opens.push(target);
    else if (!isMember) b.bind(name, target);
    else
      for (const key of [name, methodKey(name)])
        b.bind(key, b.first(b.member(target, key), b.global(key)), { adds: true });
  }

  private class(node: SyntaxNode, enlist: (name: string, value: Expr) => void): void {
    const { b, types } = this;
    const name = node.field('name')?.text ?? '_';
    const body = node.field('body');
    const kind =
      node.type === 'interface_declaration' || node.type === 'annotation_type_declaration' ? 'Type' : 'Class';
    const index = b.declare({ kind: 'class', name }, { kind, ...describe(node, body) });
    const declaration = b.declaration(index);
    enlist(name, b.ref(index));
    b.inside(index, () => {
      this.bodies.lower(node.child('modifiers'));
      if (node.field('type_parameters'))
        declaration.typeParameters = types.typeParameters(node.field('type_parameters'));
      declaration.bases = this.basesOf(node, b.type(b.ref(index)));
      if (this.path.startsWith(LIBRARY_PREFIX) && this.packageName === 'java.lang') this.addLanguageRules(declaration);
      if (node.type === 'enum_declaration') this.enumMethods(index);
      if (body) this.classBody(index, body, node);
    });
  }

  private basesOf(node: SyntaxNode, self: Expr): Expr[] {
    const { types } = this;
    const lists = [
      node.field('superclass'),
      (node.field('interfaces') ?? node.child('extends_interfaces'))?.firstChild,
    ];
    const bases = lists.flatMap((list) => list?.children.map((each) => types.type(each)) ?? []);
    return [...bases, node.type === 'enum_declaration' ? types.lang('Enum', [self]) : types.lang('Object')];
  }

  private addLanguageRules(declaration: Declaration): void {
    if (declaration.name === 'Object') declaration.universal = true;
    const primitives = unboxed(declaration.name);
    if (primitives.length > 0) declaration.convertsTo = primitives.map((name) => this.types.primitive(name));
  }

  private enumMethods(index: DeclarationIndex): void {
    const type = this.b.type(this.b.ref(index));
    this.implicitMethod(index, 'values', this.types.arrayOf(type, '['));
    this.implicitMethod(index, 'valueOf', type);
  }

  private implicitMethod(holder: DeclarationIndex, name: string, type: Expr): void {
    this.b.addMember(holder, methodKey(name), this.b.ref(this.b.declare({ kind: 'function', name, type })));
  }

  private classBody(index: DeclarationIndex, body: SyntaxNode, header?: SyntaxNode): void {
    const { b } = this;
    const members = body.children.flatMap((node) => (node.type === 'enum_body_declarations' ? node.children : node));
    const lowerMembers = (): void => {
      b.bind('this', b.self(index));
      b.bind('super', b.super(index));
      b.bind(`${b.declaration(index).name}.this`, b.self(index));
      if (header?.type === 'record_declaration') this.components(index, header, members);
      for (const member of members) this.member(index, member);
    };
    b.inside(index, lowerMembers, { implicitReceiver: b.self(index) });
    if (header?.type === 'interface_declaration') this.makeFunctional(index, members);
  }

  /** A lambda can stand for an interface that has one abstract method. */
  private makeFunctional(index: DeclarationIndex, members: readonly SyntaxNode[]): void {
    const [only, other] = members.filter((node) => node.type === 'method_declaration' && !node.field('body'));
    const method =
      only && !other ? this.b.declaration(index).members?.[methodKey(only.field('name')?.text ?? '')] : undefined;
    if (method !== undefined) this.b.addMember(index, CALL_KEY, method);
  }

  private components(index: DeclarationIndex, record: SyntaxNode, members: readonly SyntaxNode[]): void {
    const { b } = this;
    for (const { name, type } of this.parameters(record)) {
      b.addMember(index, name, b.ref(b.declare({ kind: 'variable', name, type })));
      const isAccessor = (node: SyntaxNode): boolean =>
        node.field('name')?.text === name && parameterNodes(node).length === 0;
      if (!members.some(isAccessor)) this.implicitMethod(index, name, type);
    }
  }

  private member(holder: DeclarationIndex, node: SyntaxNode): void {
    switch (node.type) {
      case 'method_declaration':
      case 'constructor_declaration':
      case 'compact_constructor_declaration':
      case 'annotation_type_element_declaration':
        this.method(holder, node);
        break;
      case 'field_declaration':
      case 'constant_declaration':
        for (const declarator of node.fields('declarator')) this.field(holder, node, declarator);
        break;
      case 'enum_constant':
        this.enumConstant(holder, node);
        break;
      default:
        if (CLASSES.has(node.type)) this.class(node, (name, value) => this.b.addMember(holder, name, value));
        else if (node.type === 'ERROR') for (const child of node.children) this.member(holder, child);
        else this.bodies.lower(node);
    }
  }

  private method(holder: DeclarationIndex, node: SyntaxNode): void {
    const { b, types } = this;
    const name = node.field('name')?.text ?? '_';
    const constructs = node.type.includes('constructor');
    const body = node.field('body');
    const info: SymbolInfo = {
      kind: this.isTest(node, name) ? 'Test' : 'Function',
      suffix: overloadSuffix(node),
      ...describe(node, body),
    };
    if (constructs) info.props = { constructs };
    const declaration: Declaration = { kind: 'function', name, overload: true };
    if (constructs || hasModifier(node, 'static') || hasModifier(node, 'private')) declaration.standalone = true;
    const index = b.declare(declaration, info);
    b.addMember(holder, constructs ? CONSTRUCTOR_KEY : methodKey(name), b.ref(index));
    b.inside(index, () => {
      this.bodies.lower(node.child('modifiers'));
      declaration.typeParameters = types.typeParameters(node.child('type_parameters'));
      declaration.type = types.type(node.field('type'));
      declaration.parameters = this.parameters(node);
      for (const thrown of node.child('throws')?.children ?? []) types.type(thrown);
      for (const { name: local, type, rest } of declaration.parameters)
        b.bind(local, types.arrayOf(type, rest ? '[' : ''));
      this.bodies.returning({ expected: declaration.type }, body);
    });
  }

  private isTest(node: SyntaxNode, name: string): boolean {
    if (TEST_ANNOTATION.test(node.child('modifiers')?.text ?? '')) return true;
    const isOldStyle = name.startsWith('test') && hasModifier(node, 'public') && parameterNodes(node).length === 0;
    return isOldStyle && /Test(Case)?\b/.test(node.parent?.parent?.field('superclass')?.text ?? '');
  }

  private parameters(node: SyntaxNode): Parameter[] {
    return parameterNodes(node).map((parameter) => {
      const type = this.types.arrayOf(this.types.type(typeNodeOf(parameter)), parameter.field('dimensions')?.text);
      const name = (parameter.child('variable_declarator') ?? parameter).field('name')?.text ?? '_';
      return parameter.type === 'spread_parameter'
        ? { name, type, rest: true, all: this.types.arrayOf(type, '[') }
        : { name, type };
    });
  }

  private field(holder: DeclarationIndex, node: SyntaxNode, declarator: SyntaxNode): void {
    const { b, types } = this;
    const name = declarator.field('name')?.text ?? '_';
    // Static fields are what other languages keep at the top of a module.
    const isShared = node.type === 'constant_declaration' || hasModifier(node, 'static');
    const declaration: Declaration = { kind: 'variable', name };
    const index = b.declare(
      declaration,
      isShared ? { kind: 'Variable', ...describe(node, declarator.child('=')) } : undefined,
    );
    b.addMember(holder, name, b.ref(index));
    b.onBehalfOf(index, () => {
      this.bodies.lower(node.child('modifiers'));
      declaration.type = types.arrayOf(types.type(node.field('type')), declarator.field('dimensions')?.text);
      this.bodies.lower(declarator.field('value'), declaration.type);
    });
  }

  private enumConstant(holder: DeclarationIndex, node: SyntaxNode): void {
    const { b } = this;
    const name = node.field('name')?.text ?? '_';
    const type = b.type(b.ref(holder));
    const body = node.field('body');
    const index = b.declare({ kind: 'variable', name, type }, { kind: 'Variable', ...describe(node, body) });
    b.addMember(holder, name, b.ref(index));
    b.onBehalfOf(index, () => {
      this.bodies.withArguments(node, (args) => b.construct(b.ref(holder), args));
      if (body) this.anonymousClass(type, body);
    });
  }
}
