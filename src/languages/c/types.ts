// Names and types in C and C++. A pointer, a reference or an array is the same as what it holds.
import type { FactsBuilder } from '../builder.ts';
import { NOTHING, UNKNOWN } from '../expressions.ts';
import type { Expr, Parameter } from '../facts.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { type Declarator, segmentsOf, unwrap } from './declarators.ts';
import { namespaceOf } from './names.ts';

export class Types {
  /** The namespaces around the code that is being lowered, outermost first. */
  readonly around: string[] = [];
  /** The namespaces that `using namespace` has opened. */
  readonly opened: string[][] = [];

  constructor(
    private readonly b: FactsBuilder,
    private readonly define: (specifier: SyntaxNode) => Expr,
  ) {}

  /** Any part of a qualified name but the last may be a namespace, seen from here or from further out, or a class. */
  path(segments: readonly string[]): Expr {
    const { b } = this;
    const last = segments.at(-1) ?? '';
    const qualifier = segments.slice(0, -1);
    if (qualifier.length === 0) return b.name(last);
    const prefixes = qualifier[0] === 'std' ? [[]] : this.prefixes();
    const inNamespaces = prefixes.map((prefix) => b.member(b.namespace(namespaceOf([...prefix, ...qualifier])), last));
    const inClass = b.member(this.path(qualifier), last);
    return b.first(inClass, ...inNamespaces, inClass);
  }

  /** The namespaces in which a name is looked for, innermost first. */
  prefixes(): string[][] {
    const outwards = this.around.map((_, count) => this.around.slice(0, this.around.length - count));
    return [...outwards, [], ...this.opened];
  }

  named(node: SyntaxNode): Expr {
    const named = this.path(segmentsOf(node));
    const args = this.argumentsOf(node);
    return args.length > 0 ? this.b.apply(named, args) : named;
  }

  type(node: SyntaxNode | undefined): Expr {
    const { b } = this;
    switch (node?.type) {
      case 'type_descriptor':
        return this.declared(this.type(node.field('type')), unwrap(node.field('declarator')));
      case 'primitive_type':
      case 'sized_type_specifier':
        return node.text === 'void' ? NOTHING : this.primitive(node.text);
      case 'type_identifier':
      case 'template_type':
      case 'qualified_identifier':
        return this.namedType(node);
      case 'struct_specifier':
      case 'union_specifier':
      case 'class_specifier':
      case 'enum_specifier':
        return node.field('body') ? b.type(this.define(node)) : this.type(node.field('name'));
      case 'dependent_type':
        return this.type(node.firstChild);
      default:
        return UNKNOWN;
    }
  }

  primitive(name: string): Expr {
    return this.b.type(this.b.member(this.b.module('<built in>'), name));
  }

  /** The type of one declared name, given the type that its declaration starts with. */
  declared(base: Expr, { signature }: Declarator): Expr {
    if (!signature) return base;
    return this.b.ref(
      this.b.declare({ kind: 'function', name: '', parameters: this.parameters(signature), type: base }),
    );
  }

  /** All are optional, because default values stand in a header that the definition does not repeat. */
  parameters(list: SyntaxNode | undefined): Parameter[] {
    if (!list || list.text === '(void)') return [];
    const parameters = list.children.map((node): Parameter => {
      const declarator = unwrap(node.field('declarator'));
      const type = this.declared(this.type(node.field('type')), declarator);
      return {
        name: declarator.name?.text ?? '',
        type,
        optional: true,
        rest: node.type.startsWith('variadic') || undefined,
      };
    });
    return list.child('...') ? [...parameters, { name: '', type: UNKNOWN, rest: true }] : parameters;
  }

  /** Declares a template's type parameters in the current scope. */
  typeParameters(list: SyntaxNode | undefined): Expr[] {
    return (list?.children ?? []).map((node) => {
      const name = node.child('type_identifier')?.text ?? '_';
      const parameter = this.b.ref(this.b.declare({ kind: 'typeParameter', name }));
      if (node.type.includes('type_parameter')) this.b.bind(name, parameter);
      return parameter;
    });
  }

  private namedType(node: SyntaxNode): Expr {
    const { b } = this;
    const scope = node.type === 'qualified_identifier' ? this.innermost(node).parent?.field('scope') : undefined;
    // In `vector<T>::iterator`, the arguments of the scope count.
    const holder =
      scope?.type === 'template_type' && b.type(this.path(segmentsOf(node).slice(0, -1)), this.argumentsOf(scope));
    const named = holder ? b.member(holder, segmentsOf(node).at(-1) ?? '') : this.path(segmentsOf(node));
    return b.type(b.usedAsType(named, node.line), this.argumentsOf(node));
  }

  private innermost(node: SyntaxNode): SyntaxNode {
    const inner = node.type === 'qualified_identifier' ? node.field('name') : undefined;
    return inner ? this.innermost(inner) : node;
  }

  private argumentsOf(node: SyntaxNode): Expr[] {
    return (
      this.innermost(node)
        .field('arguments')
        ?.children.map((each) => this.type(each)) ?? []
    );
  }
}
