// Go's type syntax. A pointer is the same as what it points to.
import type { FactsBuilder } from '../builder.ts';
import { NOTHING, OUTSIDE, UNKNOWN } from '../expressions.ts';
import type { Declaration, DeclarationIndex, Expr, Parameter, SymbolInfo } from '../facts.ts';
import { describe } from '../syntax/describe.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { OUTLINE_PATH } from './modules.ts';

/** `key` and `element` are what `range` and indexing give. */
export const OUTLINE = `package builtin
type Slice[E any] struct { key int; element E }
type Map[K any, V any] struct { key K; element V }
type Channel[E any] struct { key E; element E }
type Results[E any] struct {}
`;

export class Types {
  private readonly importedMembers = new Set<string>();
  /** The packages imported without a name, any of which may call itself something other than its folder does. */
  readonly packages: Expr[] = [];
  readonly packageNames = new Set<string>();

  constructor(private readonly b: FactsBuilder) {}

  outlined(name: string): Expr {
    return this.b.member(this.b.module(OUTLINE_PATH), name);
  }

  /** `prefix.name`, where the prefix is a plain identifier and so perhaps a package. */
  qualified(prefix: SyntaxNode, name: string): Expr {
    const { b } = this;
    const { text, line } = prefix;
    const named = b.used(b.name(text), line);
    const packages = b.isBound(text) ? [] : this.packages.map((each) => b.member(each, packageKey(text)));
    const holder = packages.length > 0 ? b.first(named, ...packages, named) : named;
    const member = b.member(holder, name);
    if (this.packageNames.has(text) && !this.importedMembers.has(`${text}.${name}`)) {
      this.importedMembers.add(`${text}.${name}`);
      b.imported(member, line);
    }
    return member;
  }

  type(node: SyntaxNode | undefined): Expr {
    const { b } = this;
    switch (node?.type) {
      case 'type_identifier':
      case 'identifier':
      case 'qualified_type':
      case 'selector_expression':
        return node.text === 'any' ? UNKNOWN : b.type(this.named(node));
      case 'generic_type':
        return b.type(this.named(node.field('type')), this.all(node.field('type_arguments')?.children));
      case 'slice_type':
      case 'array_type':
      case 'implicit_length_array_type':
        return this.sliceOf(this.type(node.field('element')));
      case 'map_type':
        return b.type(this.outlined('Map'), this.all([node.field('key'), node.field('value')]));
      case 'channel_type':
        return b.type(this.outlined('Channel'), [this.type(node.field('value'))]);
      case 'function_type':
        return b.ref(this.signature(b.declare({ kind: 'function', name: '' }), node));
      case 'struct_type':
      case 'interface_type':
        return node.firstChild ? b.type(b.ref(this.body(b.declare({ kind: 'class', name: '' }), node))) : UNKNOWN;
      case 'pointer_type':
      case 'parenthesized_type':
      case 'negated_type':
      case 'unary_expression':
      case 'parenthesized_expression':
        return this.type(node.firstChild);
      case 'type_elem':
      case 'type_constraint':
        return b.union(this.all(node.children));
      default:
        return UNKNOWN;
    }
  }

  all(nodes: readonly (SyntaxNode | undefined)[] = []): Expr[] {
    return nodes.map((node) => this.type(node));
  }

  sliceOf(element: Expr): Expr {
    return this.b.type(this.outlined('Slice'), [element]);
  }

  /** Declares them in the current scope. */
  typeParameters(list: SyntaxNode | undefined): Expr[] | undefined {
    const { b } = this;
    return list?.children.flatMap((group) =>
      group.fields('name').map(({ text: name }) => {
        const parameter = b.declare({ kind: 'typeParameter', name });
        b.bind(name, b.ref(parameter));
        b.declaration(parameter).bases = [this.type(group.field('type'))];
        return b.ref(parameter);
      }),
    );
  }

  /** Gives a function its parameters and result. `bind` hears of each that has a name. */
  signature(index: DeclarationIndex, node: SyntaxNode, bind?: (name: string, type: Expr) => void): DeclarationIndex {
    const declaration = this.b.declaration(index);
    const result = node.field('result');
    const parameters = this.parameters(node.field('parameters'));
    const results = result?.type === 'parameter_list' ? this.parameters(result) : [];
    const types = result && results.length === 0 ? [this.type(result)] : results.map(({ type }) => type);
    declaration.parameters = parameters;
    declaration.type = types.length > 1 ? this.b.tuple(this.outlined('Results'), types) : (types[0] ?? NOTHING);
    for (const { name, type, rest } of [...parameters, ...results])
      if (name) bind?.(name, rest ? this.sliceOf(type) : type);
    return index;
  }

  /** Fills a class from a struct or an interface. The methods of a named interface are nodes. */
  body(index: DeclarationIndex, node: SyntaxNode): DeclarationIndex {
    const { b } = this;
    const holder = b.declaration(index);
    const parts = (node.type === 'struct_type' ? node.firstChild : node)?.children ?? [];
    b.inside(index, () => {
      for (const part of parts) {
        if (part.type === 'method_elem') this.method(index, part);
        else if (part.type === 'field_declaration') this.field(index, part);
        else holder.bases = [...(holder.bases ?? []), this.type(part)];
      }
    });
    return index;
  }

  private method(holder: DeclarationIndex, node: SyntaxNode): void {
    const { b } = this;
    const name = node.field('name')?.text ?? '';
    const info: SymbolInfo | undefined = b.declaration(holder).structural
      ? { kind: 'Function', ...describe(node) }
      : undefined;
    const method = b.declare({ kind: 'function', name }, info);
    b.onBehalfOf(method, () => this.signature(method, node));
    b.addMember(holder, name, b.ref(method));
  }

  private field(holder: DeclarationIndex, node: SyntaxNode): void {
    const { b } = this;
    const typeNode = node.field('type');
    const type = this.type(typeNode);
    const names = node.fields('name').map(({ text }) => text);
    if (names.length === 0) {
      const declaration: Declaration = b.declaration(holder);
      declaration.bases = [...(declaration.bases ?? []), type];
      names.push(/(\w+)(\[.*)?$/s.exec(typeNode?.text ?? '')?.[1] ?? '_');
    }
    for (const name of names) b.addMember(holder, name, b.ref(b.declare({ kind: 'variable', name, type })));
  }

  private parameters(list: SyntaxNode | undefined): Parameter[] {
    return (list?.children ?? []).flatMap((group) => {
      const type = this.type(group.field('type'));
      const rest = group.type === 'variadic_parameter_declaration' ? { rest: true } : {};
      const names = group.fields('name').map(({ text }) => text);
      return (names.length > 0 ? names : ['']).map((name) => ({ name, type, ...rest }));
    });
  }

  private named(node: SyntaxNode | undefined): Expr {
    if (!node) return OUTSIDE;
    const [prefix, name] = node.children;
    return this.b.usedAsType(prefix && name ? this.qualified(prefix, name.text) : this.b.name(node.text), node.line);
  }
}

/** Under this key, a package whose name is not its folder's publishes itself. */
export const packageKey = (name: string): string => `package ${name}`;
