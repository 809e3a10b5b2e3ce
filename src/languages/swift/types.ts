// Swift's type syntax.
import type { FactsBuilder } from '../builder.ts';
import { NOTHING, UNKNOWN } from '../expressions.ts';
import type { Declaration, Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/tree.ts';

export const nameOf = (node: SyntaxNode | undefined): string => node?.text.replaceAll('`', '') ?? '_';
export const isType = (node: SyntaxNode): boolean => node.type.endsWith('type') && node.type !== 'lambda_function_type';
export const typeIn = (node: SyntaxNode | undefined): SyntaxNode | undefined => node?.children.findLast(isType);
export const pathOf = (type: SyntaxNode): string[] =>
  (type.type === 'type_identifier' ? [type] : type.children.filter((part) => part.type === 'type_identifier')).map(
    nameOf,
  );

/** Gives those that have no label one by their order, since a labelled parameter takes no argument without its label. */
export function labelled<Item extends { name: string }>(items: readonly Item[]): Item[] {
  let count = 0;
  return items.map((item) => (item.name === '_' ? { ...item, name: `_${count++}` } : item));
}

export class Types {
  constructor(private readonly b: FactsBuilder) {}

  standard(name: string, ...args: Expr[]): Expr {
    return this.b.type(this.b.global(name), args);
  }

  elementOf(items: Expr): Expr {
    return this.b.member(items, 'first');
  }

  type(node: SyntaxNode | undefined): Expr {
    const { b } = this;
    const parts = (): Expr[] => node?.children.filter(isType).map((part) => this.type(part)) ?? [];
    switch (node?.type) {
      case undefined:
        return UNKNOWN;
      case 'user_type':
        return this.userType(node);
      case 'array_type':
        return this.standard('Array', ...parts());
      case 'dictionary_type':
        return this.standard('Dictionary', ...parts());
      case 'protocol_composition_type':
        return b.union(parts());
      case 'metatype':
        return b.classOf(this.type(typeIn(node)));
      case 'tuple_type':
        return this.tuple(node.children.map((item) => this.type(item)));
      case 'function_type': {
        const list = node.field('params');
        const items = list?.type === 'tuple_type' ? list.children : [list];
        const parameters = labelled(items.map((item) => ({ name: '_', type: this.type(item) })));
        return b.ref(b.declare({ kind: 'function', name: '', parameters, type: this.type(typeIn(node)) }));
      }
      default:
        return this.type(typeIn(node));
    }
  }

  tuple(items: readonly Expr[]): Expr {
    return items.length < 2 ? (items[0] ?? NOTHING) : this.b.tuple(this.b.global('_Tuple'), items);
  }

  named([first = '_', ...rest]: readonly string[]): Expr {
    return rest.reduce((outer, part) => this.b.member(outer, part), this.b.name(first));
  }

  argumentsOf(node: SyntaxNode): Expr[] {
    return node.child('type_arguments')?.children.map((each) => this.type(each)) ?? [];
  }

  /** Declares those of a type, function or alias in the current scope. */
  typeParameters(owner: SyntaxNode): Expr[] | undefined {
    const { b } = this;
    const constraints = owner.child('type_constraints')?.descendants('inheritance_constraint') ?? [];
    return owner.child('type_parameters')?.children.map((node) => {
      const declaration: Declaration = { kind: 'typeParameter', name: nameOf(node.firstChild) };
      const parameter = b.ref(b.declare(declaration));
      b.bind(declaration.name, parameter);
      const bounds = [node, ...constraints.filter((each) => each.firstChild?.text === declaration.name)];
      declaration.bases = bounds.filter(typeIn).map((bound) => this.type(typeIn(bound)));
      return parameter;
    });
  }

  private userType(node: SyntaxNode): Expr {
    const { b } = this;
    const path = pathOf(node);
    if (path[0] === 'Any' || path[0] === 'AnyObject') return UNKNOWN;
    if (path.length === 1 && path[0] === 'Self') return b.name('self');
    const isMeta = path.length > 1 && path.at(-1) === 'Type';
    const type = b.type(b.usedAsType(this.named(isMeta ? path.slice(0, -1) : path), node.line), this.argumentsOf(node));
    return isMeta ? b.classOf(type) : type;
  }
}
