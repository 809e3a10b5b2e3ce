// Swift's declarations.
import { FactsBuilder } from '../builder.ts';
import { methodKey, OUTSIDE } from '../expressions.ts';
import type { Declaration, DeclarationIndex, Expr, Extraction, Parameter, SymbolInfo } from '../facts.ts';
import { type Extractor, LIBRARY_PREFIX } from '../language.ts';
import { describe } from '../syntax/describe.ts';
import { mending } from '../syntax/mend.ts';
import { loadParser } from '../syntax/parser.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { Bodies } from './bodies.ts';
import { library } from './outline.ts';
import { EVERYWHERE, EXTENSIONS, moduleNamespace, moduleOf, STAND_INS, STANDARD, semantics } from './semantics.ts';
import { simplify } from './simplify.ts';
import { isType, labelled, nameOf, pathOf, Types, typeIn } from './types.ts';

/** Puts a declaration under a key of the file, type or block that it stands in. */
type Enlist = (key: string, value: Expr) => void;

const FUNCTION = /^((protocol_)?function|init|deinit|subscript)_declaration$/;

export async function loadExtractor(): Promise<Extractor> {
  const parse = mending(await loadParser('@repomix/tree-sitter-wasms/out/tree-sitter-swift.wasm', { optimise: false }));
  return { library, extract: (path, text) => new SwiftFile(path).extract(parse(simplify(text))) };
}

const modifiersOf = (node: SyntaxNode): string => node.child('modifiers')?.text ?? '';

class SwiftFile {
  private readonly b: FactsBuilder;
  private readonly types: Types;
  private readonly bodies: Bodies;
  /** What the qualified names of an extension's members start with, since the extension is no node. */
  private prefix: string | undefined;
  private holdsTests = false;

  constructor(private readonly path: string) {
    this.b = new FactsBuilder(path, 'swift');
    this.types = new Types(this.b);
    const bindLocal: Enlist = (key, value) => this.b.bind(key, value, { adds: true });
    this.bodies = new Bodies(this.b, this.types, (node) => this.declaration(node, bindLocal));
  }

  extract(root: SyntaxNode): Extraction {
    const { b } = this;
    const home = moduleNamespace(moduleOf(this.path));
    const namespaces = this.path.startsWith(LIBRARY_PREFIX) ? [STANDARD] : [home, EVERYWHERE];
    const imports = root.children.filter(({ type }) => type === 'import_declaration');
    for (const node of root.children.flatMap((each) => (each.type === 'ERROR' ? each.children : each))) {
      if (node.type === 'import_declaration') continue;
      this.member(node, (key, value) => {
        if (/\b(file)?private\b(?!\()/.test(modifiersOf(node))) b.bind(key, value, { adds: true });
        else for (const namespace of namespaces) b.publish(namespace, key, value);
      });
    }
    const imported = imports.map((node) => moduleNamespace(node.child('identifier')?.firstChild?.text ?? ''));
    b.opens.push(...[home, ...imported, STANDARD, EVERYWHERE, STAND_INS].map((name) => b.namespace(name)));
    return b.finish();
  }

  private member(node: SyntaxNode, enlist: Enlist): void {
    if (node.type.endsWith('property_declaration')) this.properties(node, enlist);
    else if (node.type === 'ERROR') for (const child of node.children) this.member(child, enlist);
    else if (!this.declaration(node, enlist)) this.bodies.lower(node);
  }

  private declaration(node: SyntaxNode, enlist: Enlist): boolean {
    if (FUNCTION.test(node.type)) this.function(node, enlist);
    else if (node.type === 'class_declaration' && node.child('extension')) this.extension(node);
    else if (node.type === 'class_declaration' || node.type === 'protocol_declaration') this.type(node, enlist);
    else if (node.type === 'typealias_declaration' || node.type === 'associatedtype_declaration')
      this.alias(node, enlist);
    else return false;
    return true;
  }

  /** Declares a node, and lowers what is in it. */
  private define(declaration: Declaration, info: SymbolInfo, body: (index: DeclarationIndex) => void): Expr {
    const { b, prefix } = this;
    const index = b.declare(declaration, prefix ? { ...info, qualname: `${prefix}.${declaration.name}` } : info);
    this.prefix = undefined;
    b.inside(index, () => body(index));
    this.prefix = prefix;
    return b.ref(index);
  }

  private alias(node: SyntaxNode, enlist: Enlist): void {
    const declaration: Declaration = { kind: 'alias', name: nameOf(node.child('type_identifier')) };
    const alias = this.define(declaration, { kind: 'Type', ...describe(node) }, () => {
      declaration.typeParameters = this.types.typeParameters(node);
      declaration.type = this.types.type(typeIn(node));
    });
    enlist(declaration.name, alias);
  }

  private type(node: SyntaxNode, enlist: Enlist): void {
    const declaration: Declaration = { kind: 'class', name: nameOf(node.field('name')) };
    const kind = node.type === 'protocol_declaration' ? 'Type' : 'Class';
    const type = this.define(declaration, { kind, ...describe(node, node.field('body')) }, (index) => {
      declaration.typeParameters = this.types.typeParameters(node);
      this.typeBody(index, node);
    });
    enlist(declaration.name, type);
  }

  private extension(node: SyntaxNode): void {
    const { b } = this;
    const written = node.field('name');
    const path =
      written?.type === 'user_type' ? pathOf(written) : [written?.type === 'array_type' ? 'Array' : 'Dictionary'];
    const name = path.at(-1) ?? '_';
    const block = b.declare({ kind: 'class', name: '', extends: this.types.named(path) });
    b.publish(EXTENSIONS, name, b.ref(block));
    if (path.length === 1) b.publish(STAND_INS, name, b.ref(b.declare({ kind: 'class', name, bases: [OUTSIDE] })));
    this.prefix = path.join('.');
    this.typeBody(block, node);
    this.prefix = undefined;
  }

  private typeBody(index: DeclarationIndex, node: SyntaxNode): void {
    const { b, holdsTests } = this;
    const bases = node.children.filter(({ type }) => type === 'inheritance_specifier');
    b.declaration(index).bases = bases.map((base) => this.types.type(base));
    this.holdsTests = /Test/.test(`${node.field('name')?.text} ${bases[0]?.text}`);
    const lower = (): void => {
      b.bind('self', b.self(index));
      b.bind('super', b.super(index));
      for (const member of node.field('body')?.children ?? []) {
        if (member.type === 'enum_entry') this.enumCases(index, member);
        else this.member(member, (key, value) => b.addMember(index, key, value));
      }
    };
    b.inside(index, lower, { implicitReceiver: b.self(index) });
    this.holdsTests = holdsTests;
  }

  /** A case with values is a function that makes the enum. */
  private enumCases(holder: DeclarationIndex, node: SyntaxNode): void {
    const { b } = this;
    for (const name of node.fields('name')) {
      const values = name.next?.type === 'enum_type_parameters' ? name.next : undefined;
      const declaration: Declaration = {
        kind: values ? 'function' : 'variable',
        name: nameOf(name),
        type: b.type(b.ref(holder)),
        standalone: true,
      };
      const entry = this.define(declaration, { kind: 'Variable', ...describe(node) }, () => {
        const parameters = values?.children.filter(isType).map((type) => ({
          name: type.previous?.type === ':' ? nameOf(type.previous.previous) : '_',
          type: this.types.type(type),
        }));
        declaration.parameters = parameters && labelled(parameters);
      });
      b.addMember(holder, values ? methodKey(declaration.name) : declaration.name, entry);
    }
  }

  private function(node: SyntaxNode, enlist: Enlist): void {
    const { b, bodies, types } = this;
    const isPlain = node.type.includes('function');
    const name = isPlain ? nameOf(node.child('func')?.next) : node.type.replace('_declaration', '');
    const body = node.field('body') ?? node.child('computed_property');
    const written = node.children.filter(({ type }) => type === 'parameter');
    const isTest =
      /@Test\b/.test(modifiersOf(node)) || (this.holdsTests && name.startsWith('test') && written.length === 0);
    const constructs = methodKey(name) === semantics.constructorKey;
    const info: SymbolInfo = {
      kind: isTest ? 'Test' : 'Function',
      suffix: `(${written.map((each) => `${nameOf(each.firstChild)}:${typeIn(each)?.text.replace(/<.*>|\s/gs, '')}`).join(',')})`,
      props: constructs ? { constructs } : undefined,
      ...describe(node, body),
    };
    const declaration: Declaration = { kind: 'function', name, overload: true, standalone: constructs };
    const defined = this.define(declaration, info, () => {
      const outer = bodies.result;
      declaration.typeParameters = types.typeParameters(node);
      declaration.parameters = labelled(written.map((each) => this.parameter(each)));
      declaration.type = types.type(typeIn(node));
      if (isTest)
        for (const hook of ['setUp', 'setUpWithError', 'tearDown'])
          b.implied(b.call(b.name(methodKey(hook))), node.line);
      bodies.result = declaration.type;
      bodies.lower(body, declaration.type);
      bodies.result = outer;
    });
    enlist(methodKey(name), defined);
  }

  /** Callers know a parameter by its label, and the body by its name. */
  private parameter(node: SyntaxNode): Parameter {
    const type = this.types.type(typeIn(node));
    const rest = node.child('...') !== undefined;
    const optional = node.next?.type === '=';
    if (optional) this.bodies.lower(node.next?.next, type);
    this.b.bind(nameOf(node.field('name')), rest ? this.types.standard('Array', type) : type);
    const isUnlabelled = node.parent?.type === 'subscript_declaration' && !node.field('external_name');
    return { name: isUnlabelled ? '_' : nameOf(node.firstChild), type, rest, optional };
  }

  private properties(node: SyntaxNode, enlist: Enlist): void {
    const { bodies } = this;
    const parts = node.children;
    for (const [at, pattern] of parts.entries()) {
      if (pattern.type !== 'pattern') continue;
      const end = parts.findIndex((part, index) => index > at && part.type === 'pattern');
      const own = parts.slice(at + 1, end < 0 ? undefined : end);
      const isComputed = own.some(
        ({ type }) => type === 'computed_property' || type === 'protocol_property_requirements',
      );
      const name = nameOf(pattern.child('simple_identifier'));
      const declaration: Declaration = isComputed
        ? { kind: 'function', name, getter: true }
        : { kind: 'variable', name };
      const info: SymbolInfo = {
        kind: isComputed ? 'Function' : 'Variable',
        ...describe(node, node.child('=') ?? node.child('computed_property')),
      };
      const property = this.define(declaration, info, () => {
        const outer = bodies.result;
        for (const part of own) {
          if (part.type === 'type_annotation') bodies.result = declaration.type = this.types.type(part);
          else if (part.fieldName === 'value') declaration.inferred = bodies.lower(part, declaration.type);
          else bodies.lower(part, declaration.type);
        }
        bodies.result = outer;
      });
      enlist(name, property);
    }
  }
}
