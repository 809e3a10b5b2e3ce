// Kotlin's type syntax.
import type { FactsBuilder } from '../builder.ts';
import { methodKey, NOTHING, UNKNOWN } from '../expressions.ts';
import type { Declaration, Expr } from '../facts.ts';
import { byFullName, packageNamespace } from '../java/packages.ts';
import type { SyntaxNode } from '../syntax/tree.ts';

/** The member of a function type that holds the type of its receiver. */
export const RECEIVER_KEY = '<receiver>';

/**
 * An extension of a type that the project does not declare can only be found by its name. Under this key is a function
 * that takes the receiver and gives the extension, so that overloading chooses among namesakes.
 */
export const extensionKey = (key: string): string => `${key} extension`;

export const nameOf = (node: SyntaxNode | undefined): string => node?.text.replaceAll('`', '') ?? '_';
export const isType = (node: SyntaxNode): boolean => node.type.endsWith('_type');
export const typeIn = (node: SyntaxNode | undefined): SyntaxNode | undefined => node?.children.find(isType);
export const pathOf = (type: SyntaxNode): string[] =>
  type.children.filter((part) => part.type === 'identifier').map(nameOf);

export class Types {
  constructor(private readonly b: FactsBuilder) {}

  standard(name: string, ...args: Expr[]): Expr {
    return this.b.type(this.b.member(this.b.namespace(packageNamespace('kotlin')), name), args);
  }

  /** Known by its name alone, which tells overloads apart. */
  literal(name: string): Expr {
    return this.b.type(this.b.global(name));
  }

  elementOf(items: Expr): Expr {
    const { b } = this;
    return b.call(b.member(b.call(b.member(items, methodKey('iterator'))), methodKey('next')));
  }

  type(node: SyntaxNode | undefined): Expr {
    const { b } = this;
    if (node?.type === 'function_type') return this.functionType(node);
    if (node?.type !== 'user_type') return node && typeIn(node) ? this.type(typeIn(node)) : UNKNOWN;
    const path = pathOf(node);
    if (path[0] === 'Any') return UNKNOWN;
    if (path[0] === 'Nothing') return NOTHING;
    return b.type(b.usedAsType(this.named(path), node.line), this.argumentsOf(node));
  }

  named(path: readonly string[]): Expr {
    const [first = '_', ...rest] = path;
    if (rest.length > 0 && /^\p{Ll}/u.test(first)) return byFullName(this.b, path);
    return rest.reduce((outer, part) => this.b.member(outer, part), this.b.name(first));
  }

  argumentsOf(node: SyntaxNode): Expr[] {
    return node.child('type_arguments')?.children.map((each) => this.type(each)) ?? [];
  }

  /** Declares those of a class, function or alias in the current scope. */
  typeParameters(owner: SyntaxNode): Expr[] | undefined {
    const { b } = this;
    return owner.child('type_parameters')?.children.map((node) => {
      const declaration: Declaration = { kind: 'typeParameter', name: nameOf(node.child('identifier')) };
      const parameter = b.ref(b.declare(declaration));
      b.bind(declaration.name, parameter);
      if (typeIn(node)) declaration.bases = [this.type(typeIn(node))];
      return parameter;
    });
  }

  private functionType(node: SyntaxNode): Expr {
    const { b } = this;
    const list = node.child('function_type_parameters');
    const parameters = (list?.children ?? []).map((each) => ({ name: '', type: this.type(each) }));
    const index = b.declare({ kind: 'function', name: '', parameters, type: this.type(node.children.at(-1)) });
    if (node.firstChild && isType(node.firstChild)) b.addMember(index, RECEIVER_KEY, this.type(node.firstChild));
    return b.ref(index);
  }
}
