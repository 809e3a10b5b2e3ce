// Statements and expressions in C and C++.
import type { FactsBuilder } from '../builder.ts';
import { NOTHING, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { segmentsOf, unwrap } from './declarators.ts';
import type { Types } from './types.ts';

const SCOPED = new Set(['compound_statement', 'for_statement', 'if_statement', 'while_statement', 'catch_clause']);
const DECLARATIONS = new Set([
  'type_definition',
  'alias_declaration',
  'using_declaration',
  'struct_specifier',
  'class_specifier',
  'preproc_function_def',
  'function_definition',
]);
const COMPARISONS = new Set(['==', '!=', '<', '>', '<=', '>=', '&&', '||']);

export class Bodies {
  constructor(
    private readonly b: FactsBuilder,
    private readonly types: Types,
    private readonly hasOperators: boolean,
    private readonly lowerDeclaration: (node: SyntaxNode) => void,
  ) {}

  lower(node: SyntaxNode | undefined): Expr {
    if (!node) return UNKNOWN;
    const { b, types } = this;
    switch (node.type) {
      case 'identifier':
      case 'qualified_identifier':
      case 'template_function':
      case 'field_expression':
        return b.used(this.named(node), node.endLine);
      case 'this':
        return b.name('this');
      case 'call_expression':
        return this.call(node);
      case 'new_expression':
      case 'compound_literal_expression':
        return this.construct(
          types.type(node.field('type')),
          node.field('arguments') ?? node.field('value'),
          node.line,
        );
      case 'cast_expression':
        this.lower(node.field('value'));
        return types.type(node.field('type'));
      case 'pointer_expression': {
        const value = this.lower(node.field('argument'));
        return node.field('operator')?.type === '*' ? this.through(value, 'operator*') : value;
      }
      case 'subscript_expression':
        return this.through(this.lowerAll(node.children)[0] ?? UNKNOWN, 'operator[]');
      case 'conditional_expression':
        return b.union(this.lowerAll(node.children).slice(1));
      case 'binary_expression':
        return this.binary(node);
      case 'lambda_expression':
        return this.lambda(node);
      case 'null':
      case 'nullptr':
        return NOTHING;
      case 'true':
      case 'false':
        return types.primitive('bool');
      case 'number_literal':
        return types.primitive(node.text.includes('.') ? 'double' : 'int');
      case 'string_literal':
      case 'char_literal':
        return types.primitive('char');
      default:
        return this.statement(node);
    }
  }

  /** `Type name(arguments)` and the like, which run a constructor. */
  construct(type: Expr, list: SyntaxNode | undefined, line: number): Expr {
    const args = this.lowerAll(list?.children ?? []);
    if (this.hasOperators) this.b.implied(this.b.construct(this.b.classOf(type), args), line);
    return type;
  }

  private lowerAll(nodes: readonly SyntaxNode[]): Expr[] {
    return nodes.map((node) => this.lower(node));
  }

  private statement(node: SyntaxNode): Expr {
    const { b } = this;
    if (node.type === 'declaration' || node.type === 'parameter_declaration') this.locals(node);
    else if (node.type === 'for_range_loop') b.block(() => this.loop(node));
    else if (node.type === 'type_descriptor') return this.types.type(node);
    else if (DECLARATIONS.has(node.type)) this.lowerDeclaration(node);
    else if (SCOPED.has(node.type)) b.block(() => this.lowerAll(node.children));
    else if (node.type.startsWith('preproc_'))
      this.lowerAll(node.children.filter((child) => !child.fieldName || child.fieldName === 'alternative'));
    else return this.lowerAll(node.children)[0] ?? UNKNOWN;
    return UNKNOWN;
  }

  /** An operator's result where the value's class defines it. A plain pointer stands for what it points to. */
  private through(value: Expr, operator: string): Expr {
    return this.hasOperators ? this.b.first(this.b.call(this.b.member(value, operator)), value) : value;
  }

  private named(node: SyntaxNode): Expr {
    const { b } = this;
    if (node.type === 'identifier') return b.name(node.text);
    if (node.type === 'qualified_identifier' || node.type === 'template_function') return this.types.named(node);
    if (node.type !== 'field_expression') return this.lower(node);
    const holder = this.lower(node.field('argument'));
    const name = segmentsOf(node.field('field')).at(-1) ?? '';
    return b.member(node.field('operator')?.type === '->' ? this.through(holder, 'operator->') : holder, name);
  }

  private call(node: SyntaxNode): Expr {
    const target = node.field('function') as SyntaxNode;
    const isCast = target.type === 'template_function' && target.field('name')?.text.endsWith('_cast');
    const callee = isCast ? UNKNOWN : this.named(target);
    const args = this.lowerAll(node.field('arguments')?.children ?? []);
    return isCast
      ? this.types.type(target.field('arguments')?.firstChild)
      : this.b.called(this.b.call(callee, args), target.endLine);
  }

  private binary(node: SyntaxNode): Expr {
    const { b } = this;
    const [left = UNKNOWN, right = UNKNOWN] = this.lowerAll(node.children);
    const operator = node.field('operator')?.type ?? '';
    if (this.hasOperators) b.implied(b.call(b.member(left, `operator${operator}`), [right]), node.line);
    return COMPARISONS.has(operator) ? this.types.primitive('bool') : left;
  }

  private locals(node: SyntaxNode): void {
    const { b } = this;
    const typeNode = node.field('type');
    const base = this.types.type(typeNode);
    for (const each of node.fields('declarator')) {
      const declarator = unwrap(each);
      const { name, signature, isFunctionPointer, value = node.field('value') } = declarator;
      // `Type name(other)` reads as a prototype, which in a body it hardly ever is.
      if (signature && !isFunctionPointer) {
        if (this.hasOperators && name) b.bind(name.text, this.construct(base, undefined, each.line));
        continue;
      }
      const constructs =
        value?.type === 'argument_list' || (each.type === 'identifier' && node.type === 'declaration' && !value);
      const assigned = constructs ? this.construct(base, value, each.line) : this.lower(value);
      this.bindName(
        name,
        typeNode?.type === 'placeholder_type_specifier' ? assigned : this.types.declared(base, declarator),
      );
    }
  }

  private bindName(name: SyntaxNode | undefined, value: Expr): void {
    if (name?.type === 'structured_binding_declarator')
      for (const [position, part] of name.children.entries())
        this.b.bind(part.text, this.b.member(value, position === 0 ? 'first' : 'second'));
    else if (name) this.b.bind(name.text, value);
  }

  private loop(node: SyntaxNode): void {
    const typeNode = node.field('type');
    const element = this.through(this.through(this.lower(node.field('right')), 'begin'), 'operator*');
    this.bindName(
      unwrap(node.field('declarator')).name,
      typeNode?.type === 'placeholder_type_specifier' ? element : this.types.type(typeNode),
    );
    this.lower(node.field('body'));
  }

  private lambda(node: SyntaxNode): Expr {
    const { b } = this;
    const parameters = this.types.parameters(node.field('declarator')?.field('parameters'));
    const lambda = b.declare({ kind: 'function', name: '', parameters });
    b.inside(lambda, () => {
      for (const { name, type } of parameters) b.bind(name, type);
      this.lower(node.field('body'));
    });
    return b.ref(lambda);
  }
}
