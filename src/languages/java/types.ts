// Java's type syntax.
import type { FactsBuilder } from '../builder.ts';
import { NOTHING, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { PRIMITIVES } from './outline.ts';
import { byFullName, packageNamespace } from './packages.ts';

export class Types {
  constructor(private readonly b: FactsBuilder) {}

  primitive(name: string): Expr {
    return this.b.type(this.b.member(this.b.namespace(PRIMITIVES), name));
  }

  lang(name: string, args: readonly Expr[] = []): Expr {
    return this.b.type(this.b.member(this.b.namespace(packageNamespace('java.lang')), name), args);
  }

  /** Wraps an element type once for each `[` in the text of its dimensions. */
  arrayOf(element: Expr, dimensions = ''): Expr {
    let type = element;
    for (const character of dimensions) if (character === '[') type = this.lang('$Array', [type]);
    return type;
  }

  type(node: SyntaxNode | undefined): Expr {
    switch (node?.type) {
      case 'integral_type':
      case 'floating_point_type':
      case 'boolean_type':
        return this.primitive(node.text);
      case 'void_type':
        return NOTHING;
      case 'array_type':
        return this.arrayOf(this.type(node.field('element')), node.field('dimensions')?.text);
      case 'annotated_type':
        return this.type(node.children.at(-1));
      case 'wildcard':
        return node.children.length > 0 ? this.type(node.children.at(-1)) : this.lang('Object');
      case 'type_identifier':
      case 'scoped_type_identifier':
      case 'generic_type':
        return this.b.type(this.b.usedAsType(this.named(node), node.line), this.argumentsOf(node));
      default:
        return UNKNOWN;
    }
  }

  /** The class that a type names, without its arguments. */
  named(node: SyntaxNode): Expr {
    if (node.type === 'generic_type') return this.named(node.firstChild as SyntaxNode);
    if (!node.type.startsWith('scoped_')) return this.b.name(node.text);
    if (/^\p{Ll}[\w.]*$/u.test(node.text)) return byFullName(this.b, node.text.split('.'));
    const parts = node.children;
    return this.b.member(this.named(parts[0] as SyntaxNode), parts.at(-1)?.text ?? '');
  }

  argumentsOf(node: SyntaxNode): Expr[] {
    return node.child('type_arguments')?.children.map((each) => this.type(each)) ?? [];
  }

  /** Declares them in the current scope. */
  typeParameters(list: SyntaxNode | undefined): Expr[] {
    const { b } = this;
    return (list?.children ?? []).map((node) => {
      const name = node.child('type_identifier')?.text ?? '_';
      const index = b.declare({ kind: 'typeParameter', name });
      b.bind(name, b.ref(index));
      b.declaration(index).bases = node.child('type_bound')?.children.map((bound) => this.type(bound));
      return b.ref(index);
    });
  }
}
