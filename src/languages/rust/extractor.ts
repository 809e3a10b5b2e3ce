// Rust's items.
import { FactsBuilder, FILE } from '../builder.ts';
import { NOTHING, UNKNOWN } from '../expressions.ts';
import type { Declaration, DeclarationIndex, Expr, Extraction, SymbolInfo } from '../facts.ts';
import type { Extractor } from '../language.ts';
import { describe, docAbove } from '../syntax/describe.ts';
import { mending } from '../syntax/mend.ts';
import { loadParser, type Parse } from '../syntax/parser.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { Bodies, MACROS_NAMESPACE, macroName } from './bodies.ts';
import { OUTLINE, TRANSPARENT } from './outline.ts';
import { lastName, moduleName, Paths } from './paths.ts';
import { bindPattern } from './patterns.ts';
import { fieldKey, IMPLS_NAMESPACE, OUTLINE_PATH, specifier } from './specifiers.ts';

export async function loadExtractor(): Promise<Extractor> {
  const parse = mending(await loadParser('@vscode/tree-sitter-wasm/wasm/tree-sitter-rust.wasm'));
  return { extract: (path, text) => new RustFile(path, parse).extract(text), library: { [OUTLINE_PATH]: OUTLINE } };
}

/** Where items go. The members of a trait or an `impl` are not in scope by their bare names. */
interface Holder {
  index?: DeclarationIndex;
  isType?: boolean;
  /** For an `impl`. */
  typeName?: string;
  traitName?: string;
}

function attributesOf(node: SyntaxNode): SyntaxNode[] {
  const attributes: SyntaxNode[] = [];
  for (let above = node.previous; above?.type === 'attribute_item'; above = above.previous) attributes.unshift(above);
  return attributes;
}

class RustFile {
  private readonly b: FactsBuilder;
  private readonly paths: Paths;
  private readonly bodies: Bodies;
  /** The module that items from a macro's arguments belong to, unless they stand in a function. */
  private holder: Holder = { index: FILE };

  constructor(
    path: string,
    private readonly parse: Parse,
  ) {
    this.b = new FactsBuilder(path, 'rust', { bindsInOrder: true });
    this.paths = new Paths(this.b, path);
    this.bodies = new Bodies(this.b, this.paths, parse, (node) => this.item(node));
  }

  extract(text: string): Extraction {
    for (const node of this.parse(text).children) this.item(node);
    this.b.opens.push(this.b.module(specifier('crate', 'std')));
    return this.b.finish();
  }

  private within(holder: Holder, body: () => void): void {
    const outer = this.holder;
    this.holder = holder;
    body();
    this.holder = outer;
  }

  private items(list: SyntaxNode | undefined, holder: Holder): void {
    this.within(holder, () => {
      for (const node of list?.children ?? []) this.item(node);
    });
  }

  private item(node: SyntaxNode): void {
    switch (node.type) {
      case 'function_item':
      case 'function_signature_item':
        this.function(node);
        break;
      case 'struct_item':
      case 'union_item':
      case 'enum_item':
      case 'trait_item':
        this.type(node);
        break;
      case 'impl_item':
        this.impl(node);
        break;
      case 'type_item':
      case 'associated_type':
        this.alias(node);
        break;
      case 'const_item':
      case 'static_item':
        this.constant(node);
        break;
      case 'mod_item':
        this.module(node);
        break;
      case 'use_declaration':
        this.use(node.field('argument'));
        break;
      case 'extern_crate_declaration':
        if (node.field('alias'))
          this.enlist(node.field('alias')?.text ?? '', this.b.module(specifier('crate', lastName(node))));
        break;
      case 'macro_definition':
        this.macro(node);
        break;
      case 'foreign_mod_item':
      case 'ERROR':
        this.items(node.field('body') ?? node, this.holder);
        break;
      default:
        if (!node.type.endsWith('attribute_item')) this.bodies.lower(node);
    }
  }

  private enlist(name: string, value: Expr, mayBeModule = false): void {
    const { index, isType } = this.holder;
    if (index !== undefined) this.b.addMember(index, name, value);
    if (!isType) this.b.bind(name, value, { adds: true });
    if (mayBeModule) this.b.bind(moduleName(name), value, { adds: true });
  }

  private declare(declaration: Declaration, node: SyntaxNode, kind: SymbolInfo['kind']): DeclarationIndex {
    const [top = node] = attributesOf(node);
    const { lineOffset } = this.paths;
    const { typeName, traitName } = this.holder;
    const { signature } = describe(node, node.field('body') ?? node.field('value') ?? node.child('macro_rule'));
    const index = this.b.declare(declaration, {
      kind,
      line: top.line + lineOffset,
      endLine: node.endLine + lineOffset,
      signature,
      doc: docAbove(top),
      qualname: typeName && `${typeName}.${declaration.name}`,
      suffix: traitName,
      props: kind === 'Test' ? { modules: this.paths.modules.map(({ name }) => name) } : undefined,
    });
    this.enlist(declaration.name, this.b.ref(index));
    return index;
  }

  private function(node: SyntaxNode): void {
    const { b, paths } = this;
    const isTest = attributesOf(node).some(({ text }) => /^#\[(\w+::)*(test|rstest|test_case|bench)\b/.test(text));
    const declaration: Declaration = { kind: 'function', name: lastName(node), overload: true };
    const index = this.declare(declaration, node, isTest ? 'Test' : 'Function');
    b.inside(index, () => {
      declaration.typeParameters = paths.typeParameters(node);
      declaration.parameters = [];
      const nodes = node.field('parameters')?.children.filter(({ type }) => type.endsWith('parameter')) ?? [];
      const takesSelf = nodes[0]?.type === 'self_parameter' || nodes[0]?.field('pattern')?.type === 'self';
      for (const parameter of nodes.slice(Number(takesSelf))) {
        const type = paths.type(parameter.field('type'));
        declaration.parameters.push({ name: '', type, rest: parameter.type === 'variadic_parameter' || undefined });
        bindPattern(b, paths, parameter.field('pattern'), type);
      }
      // `Type::method(value)` passes the receiver as one more argument.
      if (takesSelf) declaration.parameters.push({ name: '', type: UNKNOWN, optional: true });
      declaration.type = node.field('return_type') ? paths.type(node.field('return_type')) : NOTHING;
      this.within({}, () => this.bodies.lower(node.field('body')));
    });
  }

  private bindSelf(index: DeclarationIndex): void {
    this.b.bind('self', this.b.self(index));
    this.b.bind('Self', this.b.classOf(this.b.self(index)));
  }

  private type(node: SyntaxNode): void {
    const { b, paths } = this;
    const declaration: Declaration = { kind: 'class', name: lastName(node) };
    const index = this.declare(declaration, node, node.type === 'trait_item' ? 'Type' : 'Class');
    const body = node.field('body');
    b.inside(index, () => {
      this.bindSelf(index);
      const typeParameters = paths.typeParameters(node);
      if (typeParameters.length > 0) declaration.typeParameters = typeParameters;
      declaration.bases = [b.type(paths.standard('Any'))];
      if (node.field('bounds')) declaration.bases.unshift(paths.type(node.field('bounds')));
      if (node.type === 'trait_item') this.items(body, { index, isType: true });
      else if (node.type !== 'enum_item') this.fields(index, body);
      else
        for (const variant of body?.children ?? []) if (variant.type === 'enum_variant') this.variant(index, variant);
    });
  }

  private fields(holder: DeclarationIndex, list: SyntaxNode | undefined): Expr[] {
    const { b } = this;
    const isOrdered = list?.type === 'ordered_field_declaration_list';
    const nodes = isOrdered
      ? list.fields('type')
      : (list?.children.filter(({ type }) => type === 'field_declaration') ?? []);
    return nodes.map((node, position) => {
      const name = fieldKey(isOrdered ? position : lastName(node));
      const type = this.paths.type(isOrdered ? node : node.field('type'));
      b.addMember(holder, name, b.ref(b.declare({ kind: 'variable', name, type })));
      return type;
    });
  }

  /** A variant with fields is a function that makes the enum, and has those fields for patterns to find. */
  private variant(owner: DeclarationIndex, node: SyntaxNode): void {
    const { b } = this;
    const body = node.field('body');
    const { typeParameters = [] } = b.declaration(owner);
    const type = b.type(
      b.ref(owner),
      typeParameters.map((each) => b.type(each)),
    );
    const index = b.declare({ kind: body ? 'function' : 'variable', name: lastName(node), type });
    if (body)
      b.declaration(index).parameters = this.fields(index, body).map((each) => ({
        name: '',
        type: each,
        optional: true,
      }));
    b.addMember(owner, lastName(node), b.ref(index));
  }

  private impl(node: SyntaxNode): void {
    const { b, paths } = this;
    const declaration: Declaration = { kind: 'class', name: '' };
    const index = b.declare(declaration);
    const target = implTarget(node.field('type'));
    const trait = node.field('trait');
    const body = node.field('body');
    b.inside(index, () => {
      paths.typeParameters(node);
      // The block's type parameters are those of its target, in the target's order.
      const args = target?.field('type_arguments')?.children.filter(({ type }) => type !== 'lifetime') ?? [];
      if (args.length > 0) declaration.typeParameters = args.map((arg) => this.ownParameter(arg));
      declaration.extends = b.classOf(paths.type(target));
      this.bindSelf(index);
      if (trait) declaration.bases = [this.implemented(trait, body)];
      b.publish(IMPLS_NAMESPACE, lastName(target), b.ref(index));
      this.items(body, {
        index,
        isType: true,
        typeName: lastName(target),
        traitName: trait?.text.replace(/\s|(\w+::)+/g, ''),
      });
    });
  }

  private ownParameter(argument: SyntaxNode): Expr {
    const { b } = this;
    return b.isBoundHere(argument.text)
      ? b.name(argument.text)
      : b.ref(b.declare({ kind: 'typeParameter', name: '_' }));
  }

  /** What a type gains from a trait. `Deref` gives it its target's methods, and `Iterator` depends on its item. */
  private implemented(trait: SyntaxNode, body: SyntaxNode | undefined): Expr {
    const { b, paths } = this;
    const associated = body?.child('type_item')?.field('type');
    if (associated && trait.text.endsWith('Deref')) return paths.type(associated);
    if (associated && trait.text.endsWith('Iterator'))
      return b.type(paths.standard('Iterator'), [paths.type(associated)]);
    return paths.type(trait);
  }

  private alias(node: SyntaxNode): void {
    const { b, paths } = this;
    const declaration: Declaration = {
      kind: node.type === 'type_item' ? 'alias' : 'typeParameter',
      name: lastName(node),
    };
    const index = this.holder.isType ? b.declare(declaration) : this.declare(declaration, node, 'Type');
    if (this.holder.isType) this.enlist(declaration.name, b.ref(index));
    b.inside(index, () => {
      declaration.typeParameters = paths.typeParameters(node);
      if (node.type === 'type_item') declaration.type = paths.type(node.field('type'));
      else declaration.bases = [paths.type(node.field('bounds'))];
    });
  }

  private constant(node: SyntaxNode): void {
    const declaration: Declaration = { kind: 'variable', name: lastName(node) };
    this.b.onBehalfOf(this.declare(declaration, node, 'Variable'), () => {
      declaration.type = this.paths.type(node.field('type'));
      this.within({}, () => this.bodies.lower(node.field('value')));
    });
  }

  private macro(node: SyntaxNode): void {
    const { b } = this;
    const name = lastName(node);
    const index = b.declare(
      { kind: 'function', name },
      { kind: 'Function', ...describe(node, node.field('name')?.next) },
    );
    b.bind(macroName(name), b.ref(index));
    const isShared = this.holder.index === FILE;
    if (isShared) b.publish(MACROS_NAMESPACE, name, b.ref(index));
  }

  private module(node: SyntaxNode): void {
    const { b, paths } = this;
    const name = lastName(node);
    const body = node.field('body');
    if (!body) {
      const explicitPath = attributesOf(node)
        .map(({ text }) => /^#\[path\s*=\s*"(.*)"/.exec(text)?.[1])
        .find(Boolean);
      this.enlist(name, b.imported(paths.childModule(name, explicitPath), node.line), true);
      return;
    }
    const index = b.declare({ kind: 'class', name });
    this.enlist(name, b.ref(index), true);
    paths.modules.push({ name, value: b.ref(index) });
    b.inside(FILE, () => this.items(body, { index }), { implicitReceiver: b.ref(index) });
    paths.modules.pop();
  }

  private use(node: SyntaxNode | undefined, prefix?: Expr, prefixName = ''): void {
    const { b, paths } = this;
    if (node?.type === 'use_list') for (const each of node.children) this.use(each, prefix, prefixName);
    else if (node?.type === 'scoped_use_list')
      this.use(node.field('list'), paths.head(node.field('path'), prefix), lastName(node.field('path')));
    else if (node?.type === 'use_wildcard') this.useAll(paths.head(node.firstChild, prefix), node);
    else if (node) {
      const source = node.type === 'use_as_clause' ? node.field('path') : node;
      const name = node.field('alias')?.text ?? (node.type === 'self' ? prefixName : lastName(node));
      const isCrate = prefix === undefined && source?.type === 'identifier';
      const value = isCrate ? b.module(specifier('crate', source.text)) : paths.path(source, prefix);
      this.enlist(name, b.imported(value, node.line), /^[a-z]/.test(name));
    }
  }

  private useAll(source: Expr, node: SyntaxNode): void {
    const { b } = this;
    // An inline module already sees the names around it.
    if (node.text === 'super::*' && this.paths.modules.length > 0) return;
    b.opens.push(b.imported(source, node.line));
    if (this.holder.index === FILE) b.reexports.push(source);
  }
}

function implTarget(type: SyntaxNode | undefined): SyntaxNode | undefined {
  if (type?.type === 'reference_type' || type?.type === 'dynamic_type')
    return implTarget(type.field('type') ?? type.field('trait'));
  return type?.type === 'generic_type' && TRANSPARENT.has(lastName(type))
    ? implTarget(type.field('type_arguments')?.firstChild)
    : type;
}
