// C#'s names and types.
import type { FactsBuilder } from '../builder.ts';
import { NOTHING, UNKNOWN } from '../expressions.ts';
import type { Expr, Parameter } from '../facts.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { namespaceOf, typeKey } from './namespaces.ts';
import { KEYWORD_TYPES } from './outline.ts';

export const hasModifier = (node: SyntaxNode, keyword: string): boolean =>
  node.children.some((child) => child.type === 'modifier' && child.text === keyword);

/** The name of an identifier or of a generic name. */
export const simpleName = (node: SyntaxNode): string =>
  (node.type === 'generic_name' ? node.firstChild : node)?.text ?? '';
const arityOf = (node: SyntaxNode): number => node.child('type_argument_list')?.children.length ?? 0;

export class Types {
  /** The namespaces around the code that is being lowered, outermost first. */
  readonly around: string[] = [];

  constructor(private readonly b: FactsBuilder) {}

  system(name: string, args: readonly Expr[] = []): Expr {
    return this.b.type(this.b.member(this.b.namespace(namespaceOf(['System'])), typeKey(name, args.length)), args);
  }

  keyword(name: string): Expr {
    const className = KEYWORD_TYPES[name];
    return className ? this.system(className) : this.b.type(this.b.member(this.b.module(''), name));
  }

  type(node: SyntaxNode | undefined): Expr {
    switch (node?.type) {
      case 'predefined_type':
        return node.text === 'void' ? NOTHING : this.keyword(node.text);
      case 'array_type':
        return this.system('Array', [this.type(node.field('type'))]);
      case 'nullable_type':
      case 'ref_type':
      case 'pointer_type':
      case 'scoped_type':
      case 'primary_constructor_base_type':
        return this.type(node.firstChild);
      case 'tuple_type':
        return this.tuple(node.children.map((each) => this.type(each.field('type'))));
      case 'identifier':
      case 'generic_name':
      case 'qualified_name':
        return this.b.type(this.b.usedAsType(this.named(node), node.line), this.argumentsOf(node));
      default:
        return UNKNOWN;
    }
  }

  tuple(items: readonly Expr[]): Expr {
    return this.b.tuple(this.b.member(this.b.namespace(namespaceOf(['System'])), typeKey('ValueTuple', 1)), items);
  }

  /** The type that a name, or a chain of them, stands for. What comes before the last dot is a type or a namespace. */
  named(node: SyntaxNode, suffix = '', lookUp = (key: string): Expr => this.b.name(key)): Expr {
    const { b } = this;
    const last = node.field('name') ?? node;
    const key = typeKey(simpleName(last) + suffix, arityOf(last));
    const qualifier = node.field('qualifier') ?? node.field('expression');
    if (!qualifier) return lookUp(key);
    const path = qualifier.text.replace(/^global::|\s/g, '');
    const prefixes = this.around.map((_, count) => this.around.slice(0, this.around.length - count));
    const inNamespaces = [...prefixes, []].map((prefix) => b.member(b.namespace(namespaceOf([...prefix, path])), key));
    const inType = b.member(this.named(qualifier, '', lookUp), key);
    return path.startsWith('System') ? b.global(key) : b.first(inType, ...inNamespaces, inType);
  }

  /** The type in a `using static`. Other usings do not apply to it, or each would wait for all the others. */
  opened(node: SyntaxNode): Expr {
    const { b, around } = this;
    const lookUp = (key: string, path = around): Expr => {
      const here = b.member(b.namespace(namespaceOf(path)), key);
      return path.length > 0 ? b.first(here, lookUp(key, path.slice(0, -1))) : here;
    };
    return this.named(node, '', lookUp);
  }

  argumentsOf(node: SyntaxNode): Expr[] {
    return (node.field('name') ?? node).child('type_argument_list')?.children.map((each) => this.type(each)) ?? [];
  }

  /** Declares a type's or a method's type parameters in the current scope. */
  typeParameters(owner: SyntaxNode): Expr[] {
    const { b } = this;
    const clauses = owner.children.filter(({ type }) => type === 'type_parameter_constraints_clause');
    return (owner.child('type_parameter_list')?.children ?? []).map((node) => {
      const name = node.field('name')?.text ?? '_';
      const index = b.declare({ kind: 'typeParameter', name });
      b.bind(typeKey(name), b.ref(index));
      const constraints = clauses.find((clause) => clause.firstChild?.text === name)?.children ?? [];
      b.declaration(index).bases = constraints.flatMap((each) =>
        each.field('type') ? this.type(each.field('type')) : [],
      );
      return b.ref(index);
    });
  }

  /** Also binds them in the current scope. */
  parameters(list: SyntaxNode | undefined): Parameter[] {
    const parameters = (list?.children ?? [])
      .filter(({ type }) => type === 'parameter')
      .map((node): Parameter => {
        const parameter = { name: node.field('name')?.text ?? '_', type: this.type(node.field('type')) };
        this.b.bind(parameter.name, parameter.type);
        return node.child('=') ? { ...parameter, optional: true } : parameter;
      });
    // The grammar gives a `params` parameter no node of its own.
    const name = list?.field('name')?.text;
    if (name === undefined) return parameters;
    const all = this.type(list?.field('type'));
    this.b.bind(name, all);
    return [...parameters, { name, type: this.b.member(all, 'Element'), rest: true, all }];
  }
}
