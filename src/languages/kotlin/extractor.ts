// Kotlin's imports and declarations. Packages and keys are Java's, so each language sees the other's classes.
import { posix } from 'node:path';
import { FactsBuilder } from '../builder.ts';
import { methodKey, UNKNOWN } from '../expressions.ts';
import type { Declaration, DeclarationIndex, Expr, Extraction, Parameter, SymbolInfo } from '../facts.ts';
import { byFullName, CALL_KEY, CONSTRUCTOR_KEY, EXTENSIONS, packageNamespace } from '../java/packages.ts';
import type { Extractor } from '../language.ts';
import { describe } from '../syntax/describe.ts';
import { mending } from '../syntax/mend.ts';
import { loadParser } from '../syntax/parser.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { Bodies } from './bodies.ts';
import { getterOf } from './calls.ts';
import { library } from './outline.ts';
import { extensionKey, isType, nameOf, pathOf, Types, typeIn } from './types.ts';

/** Puts a declaration under a key of the file, class or block that it stands in. */
type Enlist = (key: string, value: Expr) => void;

interface Entry {
  index: DeclarationIndex;
  key: string;
  enlist: Enlist;
}

const TEST_ANNOTATION = /@(\w+\.)*(Test|ParameterizedTest|RepeatedTest|TestFactory)\b/;
const STANDARD_TYPE =
  /^(Any|String|CharSequence|Char|Int|Long|Short|Byte|Float|Double|Boolean|Throwable|Appendable|StringBuilder|Class|Enum|Iterable|Sequence|\w*Array|(Mutable)?(List|Set|Map|Collection))$/;
/** The grammar ends a class at a line break before its constructor, so the break is moved behind the parenthesis. */
const WRAPPED_CONSTRUCTOR =
  /(\bclass \w+(?:<[^\n]*>)?)((?:\s+(?:@[\w.]+|private|internal|protected|public|actual))*\s+)constructor\(/g;

export async function loadExtractor(): Promise<Extractor> {
  const parseEnded = await loadParser('@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm');
  // After an `@`, the grammar's scanner looks for the end of the line for ever, past any time limit.
  const parse = mending((text) => parseEnded(text.endsWith('\n') ? text : `${text}\n`));
  const unwrap = (_: string, head: string, gap: string): string =>
    `${head}${gap.replace(/\s+/g, ' ')}constructor(${gap.replace(/[^\n]/g, '')}`;
  return {
    library,
    extract: (path, text) => new KotlinFile(path).extract(parse(text.replace(WRAPPED_CONSTRUCTOR, unwrap))),
  };
}

const modifiersOf = (node: SyntaxNode): string => node.child('modifiers')?.text ?? '';
const bodyOf = (node: SyntaxNode): SyntaxNode | undefined =>
  node.children.find(({ type }) => type.endsWith('_body') || type === 'block');
const parameterList = (node: SyntaxNode): SyntaxNode | undefined =>
  node.child('function_value_parameters') ?? node.child('class_parameters');
const erased = (type: SyntaxNode | undefined): string =>
  type?.text.replace(/<.*>|[\s?]/gs, '').replace(/^[\w.]*\./, '') ?? '';

/** The type before the name of an extension. */
function receiverOf(node: SyntaxNode, name: SyntaxNode | undefined): SyntaxNode | undefined {
  return node.children.find((child) => isType(child) && name !== undefined && child.start < name.start);
}

class KotlinFile {
  private readonly b: FactsBuilder;
  private readonly types: Types;
  private readonly bodies: Bodies;
  private packageName = '';
  /** Simple names of what is imported from other projects, going by the start of the package's name. */
  private readonly foreign = new Set<string>();

  constructor(private readonly path: string) {
    this.b = new FactsBuilder(path, 'kotlin');
    this.types = new Types(this.b);
    const bindLocal: Enlist = (key, value) => this.b.bind(key, value, { adds: true });
    this.bodies = new Bodies(this.b, this.types, (node) => this.declaration(node, bindLocal));
  }

  extract(root: SyntaxNode): Extraction {
    const { b } = this;
    this.packageName = root.child('package_header')?.firstChild?.text ?? '';
    const home = packageNamespace(this.packageName);
    // Java finds a file's functions in a class that is named after it.
    const facadeName = /@file:JvmName\("(\w+)"/.exec(root.text)?.[1] ?? `${posix.parse(this.path).name}Kt`;
    const facade = b.declare({ kind: 'class', name: facadeName });
    b.publish(home, facadeName, b.ref(facade));
    b.opens.push(b.namespace(home));
    for (const node of root.children.flatMap((each) => (each.type === 'ERROR' ? each.children : each))) {
      const enlist: Enlist = (key, value) => {
        if (/\bprivate\b/.test(modifiersOf(node))) return b.bind(key, value, { adds: true });
        b.publish(home, key, value);
        b.addMember(facade, key, value);
      };
      if (node.type === 'import') this.import(node);
      else if (node.type !== 'package_header') this.member(node, enlist);
    }
    b.opens.push(b.namespace(packageNamespace('kotlin')));
    return b.finish();
  }

  private import(node: SyntaxNode): void {
    const { b } = this;
    const path = node.firstChild ? pathOf(node.firstChild) : [];
    if (node.child('*')) {
      b.opens.push(byFullName(b, path));
      return;
    }
    const name = path.at(-1) ?? '_';
    const alias = node.child('identifier') ? nameOf(node.child('identifier')) : name;
    const holder = byFullName(
      b,
      path.slice(0, -1).filter((part) => part !== 'Companion'),
    );
    if (path.slice(0, 2).join('.') !== this.packageName.split('.', 2).join('.')) this.foreign.add(alias);
    const keysOf = (each: string): string[] => [each, methodKey(each)].flatMap((key) => [key, extensionKey(key)]);
    for (const [index, key] of keysOf(name).entries())
      b.bind(keysOf(alias)[index] as string, b.first(b.imported(b.member(holder, key), node.line), b.global(key)), {
        adds: true,
      });
  }

  private member(node: SyntaxNode, enlist: Enlist): void {
    if (node.type === 'property_declaration') this.property(node, enlist);
    else if (this.declaration(node, enlist) === undefined) this.bodies.lower(node);
  }

  private declaration(node: SyntaxNode, enlist: Enlist): Expr | undefined {
    switch (node.type) {
      case 'class_declaration':
      case 'object_declaration':
      case 'object_literal':
        return this.class(node, enlist);
      case 'function_declaration':
      case 'anonymous_function':
        return this.function(node, node.field('name') ? nameOf(node.field('name')) : '', enlist);
      case 'type_alias':
        return this.alias(node, enlist);
      default:
        return undefined;
    }
  }

  private alias(node: SyntaxNode, enlist: Enlist): Expr {
    const { b, types } = this;
    const declaration: Declaration = { kind: 'alias', name: nameOf(node.child('identifier')) };
    const index = b.declare(declaration, { kind: 'Type', ...describe(node) });
    enlist(declaration.name, b.ref(index));
    b.inside(index, () => {
      declaration.typeParameters = types.typeParameters(node);
      declaration.type = types.type(typeIn(node));
    });
    return UNKNOWN;
  }

  private class(node: SyntaxNode, enlist: Enlist): Expr {
    const { b, types } = this;
    const name = node.field('name') ? nameOf(node.field('name')) : '';
    const body = bodyOf(node);
    const declaration: Declaration = { kind: 'class', name };
    const index = b.declare(
      declaration,
      name ? { kind: node.child('interface') ? 'Type' : 'Class', ...describe(node, body) } : undefined,
    );
    if (name) enlist(name, b.ref(index));
    b.inside(index, () => {
      this.bodies.lower(node.child('modifiers'));
      declaration.typeParameters = types.typeParameters(node);
      const primary = node.child('primary_constructor');
      if (primary) this.primaryConstructor(index, primary, /\bdata\b/.test(modifiersOf(node)));
      declaration.bases = node.child('delegation_specifiers')?.children.map((base) => this.base(base));
      this.classBody(index, name, body);
    });
    const [only] = node.child('fun') ? Object.values(declaration.members ?? {}) : [];
    const invoke = only ?? declaration.members?.[methodKey('invoke')];
    if (invoke !== undefined) b.addMember(index, CALL_KEY, invoke);
    return b.type(b.ref(index));
  }

  private base(specifier: SyntaxNode): Expr {
    const inner = typeIn(specifier) ? specifier : specifier.children.at(-1);
    if (inner?.type === 'explicit_delegation') this.bodies.lower(inner.children.at(-1));
    const type = typeIn(inner);
    const args = this.bodies.calls.arguments(inner);
    if (type && inner?.type === 'constructor_invocation')
      this.b.called(this.b.construct(this.types.named(pathOf(type)), args), type.line);
    return this.types.type(type);
  }

  private classBody(index: DeclarationIndex, name: string, body: SyntaxNode | undefined): void {
    const { b } = this;
    const enlist: Enlist = (key, value) => b.addMember(index, key, value);
    const lowerMembers = (members: readonly SyntaxNode[]): void => {
      for (const member of members) {
        // A companion's members are reached through the class, so they count as its own.
        if (member.type === 'companion_object' || member.type === 'ERROR')
          lowerMembers((bodyOf(member) ?? member).children);
        else if (member.type === 'secondary_constructor') this.function(member, name, enlist);
        else if (member.type === 'enum_entry') this.enumEntry(index, member);
        else this.member(member, enlist);
      }
    };
    const lower = (): void => {
      for (const label of ['this', `this@${name}`]) b.bind(label, b.self(index));
      b.bind('super', b.super(index));
      lowerMembers(body?.children ?? []);
    };
    b.inside(index, lower, { implicitReceiver: b.self(index) });
  }

  private enumEntry(holder: DeclarationIndex, node: SyntaxNode): void {
    const { b } = this;
    const name = nameOf(node.child('identifier'));
    const type = b.type(b.ref(holder));
    const index = b.declare({ kind: 'variable', name, type }, { kind: 'Variable', ...describe(node, bodyOf(node)) });
    b.addMember(holder, name, b.ref(index));
    b.onBehalfOf(index, () => {
      this.bodies.calls.arguments(node);
      if (bodyOf(node)) this.classBody(b.declare({ kind: 'class', name: '', bases: [type] }), name, bodyOf(node));
    });
  }

  private primaryConstructor(holder: DeclarationIndex, node: SyntaxNode, isData: boolean): void {
    const { b } = this;
    const parameters = this.parameters(node);
    const method = (name: string, type: Expr): Expr => b.ref(b.declare({ kind: 'function', name, type }));
    b.addMember(
      holder,
      CONSTRUCTOR_KEY,
      b.ref(b.declare({ kind: 'function', name: CONSTRUCTOR_KEY, parameters, overload: true })),
    );
    const written = parameterList(node)?.children.filter(({ type }) => type === 'class_parameter') ?? [];
    for (const [position, { name, type }] of parameters.entries()) {
      if (!written[position]?.child('val') && !written[position]?.child('var')) continue;
      b.addMember(holder, name, b.ref(b.declare({ kind: 'variable', name, type })));
      b.addMember(holder, methodKey(getterOf(name)), method(getterOf(name), type));
      if (isData) b.addMember(holder, methodKey(`component${position + 1}`), method('component', type));
    }
    if (isData) b.addMember(holder, methodKey('copy'), method('copy', b.self(holder)));
  }

  /** Binds them in the current scope. A function's defaults and modifiers stand beside its parameters. */
  private parameters(owner: SyntaxNode): Parameter[] {
    const parameters: Parameter[] = [];
    for (const node of parameterList(owner)?.children ?? []) {
      if (!node.type.endsWith('parameter')) {
        this.bodies.lower(node);
        continue;
      }
      const name = nameOf(node.child('identifier'));
      const type = this.types.type(typeIn(node));
      const rest = /\bvararg\b/.test(`${node.previous?.text} ${modifiersOf(node)}`);
      if (node.child('=')) this.bodies.lower(node.children.at(-1));
      parameters.push({ name, type, rest, optional: node.next?.type === '=' || node.child('=') !== undefined });
      this.b.bind(name, rest ? this.types.standard('Array', type) : type);
    }
    return parameters;
  }

  private function(node: SyntaxNode, name: string, enlist: Enlist): Expr {
    const { b, types } = this;
    const constructs = node.type === 'secondary_constructor';
    const body = bodyOf(node);
    const list = parameterList(node);
    const receiver = receiverOf(node, list);
    const written = list?.children.filter(({ type }) => type === 'parameter').map((each) => erased(typeIn(each))) ?? [];
    const info: SymbolInfo = {
      kind: TEST_ANNOTATION.test(modifiersOf(node)) ? 'Test' : 'Function',
      suffix: `(${[...(receiver ? [erased(receiver)] : []), ...written].join(',')})`,
      props: constructs ? { constructs } : undefined,
      ...describe(node, body),
    };
    const standalone = constructs || /\bprivate\b/.test(modifiersOf(node));
    const declaration: Declaration = { kind: 'function', name, overload: true, standalone };
    const index = b.declare(declaration, name ? info : undefined);
    this.define(node, receiver, { index, key: constructs ? CONSTRUCTOR_KEY : methodKey(name), enlist }, () => {
      declaration.parameters = this.parameters(node);
      const result = node.children.find((child) => isType(child) && list && child.start > list.start);
      if (result) declaration.type = types.type(result);
      this.bodies.calls.arguments(node.child('constructor_delegation_call'));
      declaration.inferred = this.bodies.lower(body);
    });
    return b.ref(index);
  }

  private property(node: SyntaxNode, enlist: Enlist): void {
    const { b, types } = this;
    const variable = node.child('variable_declaration');
    const name = nameOf(variable?.child('identifier'));
    const receiver = receiverOf(node, variable);
    const getter = node.child('getter');
    const declaration: Declaration = getter ? { kind: 'function', name, getter: true } : { kind: 'variable', name };
    const parts = node.children.filter((child) => variable && child.start > variable.start);
    const index = b.declare(declaration, {
      kind: getter ? 'Function' : 'Variable',
      ...describe(node, node.child('=') ?? parts[0]),
    });
    if (!receiver)
      enlist(
        methodKey(getterOf(name)),
        b.ref(b.declare({ kind: 'function', name: getterOf(name), inferred: b.ref(index) })),
      );
    this.define(node, receiver, { index, key: name, enlist }, () => {
      if (typeIn(variable)) declaration.type = types.type(variable);
      const values = parts.map((part) => this.bodies.lower(part.type === 'getter' ? bodyOf(part) : part));
      declaration.inferred = values[0];
    });
  }

  /** Lowers a function or property, and enlists it. An extension is also given its receiver. */
  private define(node: SyntaxNode, receiver: SyntaxNode | undefined, entry: Entry, body: () => void): void {
    const { b, types } = this;
    const declaration = b.declaration(entry.index);
    const self = b.inside(entry.index, () => {
      this.bodies.lower(node.child('modifiers'));
      declaration.typeParameters = types.typeParameters(node);
      if (!receiver) return void body();
      const type = b.type(
        b.usedAsType(types.named(receiverPath(receiver)), receiver.line),
        types.argumentsOf(receiver),
      );
      for (const label of ['this', `this@${declaration.name}`]) b.bind(label, type);
      b.inside(entry.index, body, { implicitReceiver: type });
      return type;
    });
    if (receiver && self !== undefined) this.extend(node, receiverPath(receiver), self, entry);
    else if (declaration.name) entry.enlist(entry.key, b.ref(entry.index));
  }

  /** An extension joins its type through a block, unless the type is not the project's. */
  private extend(node: SyntaxNode, path: readonly string[], self: Expr, { index, key, enlist }: Entry): void {
    const { b } = this;
    const [head = '', name = head] = [path[0], path.at(-1)];
    const isGeneric = node.child('type_parameters')?.children.some((each) => each.child('identifier')?.text === head);
    if (!head || isGeneric || STANDARD_TYPE.test(head) || this.foreign.has(head)) {
      const parameters = [{ name: '', type: self }];
      const selector = b.declare({ kind: 'function', name: '', overload: true, parameters, type: b.ref(index) });
      enlist(extensionKey(key), b.ref(selector));
    } else {
      const block = b.declare({ kind: 'class', name: '', extends: this.types.named(path) });
      b.addMember(block, key, b.ref(index));
      b.publish(EXTENSIONS, name, b.ref(block));
    }
  }
}

/** The grammar ends a receiver's type with an empty part. */
function receiverPath(receiver: SyntaxNode): string[] {
  return pathOf(receiver.type === 'user_type' ? receiver : (typeIn(receiver) ?? receiver)).filter(
    (part) => part && part !== 'Companion',
  );
}
