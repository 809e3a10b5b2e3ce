// Go's statements and expressions.
import type { FactsBuilder } from '../builder.ts';
import { NOTHING, OUTSIDE, UNKNOWN } from '../expressions.ts';
import type { DeclarationIndex, Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import type { Types } from './types.ts';

const SCOPED = new Set([
  'block',
  'if_statement',
  'for_statement',
  'expression_switch_statement',
  'expression_case',
  'default_case',
  'communication_case',
]);

const isType = ({ type }: SyntaxNode): boolean => type.endsWith('_type') || type === 'type_identifier';

export class Bodies {
  constructor(
    private readonly b: FactsBuilder,
    private readonly types: Types,
    private readonly declareType: (spec: SyntaxNode) => void,
  ) {}

  /** Lowers a function or a function literal. `prepare` binds what its signature may name. */
  function(index: DeclarationIndex, node: SyntaxNode, prepare?: () => void): void {
    const { b } = this;
    b.inside(index, () => {
      prepare?.();
      this.types.signature(index, node, (name, type) => b.bind(name, type));
      this.lowerAll(node.field('body')?.children);
    });
  }

  /** The value that each name of a `var` or `const` gets. */
  valuesOfSpec(spec: SyntaxNode): Expr[] {
    const names = spec.fields('name').filter((name) => name.isNamed);
    const values = this.spread(spec.field('value')?.children ?? [], names.length);
    const declared = spec.field('type');
    return declared ? new Array(names.length).fill(this.types.type(declared)) : values;
  }

  private lowerAll(nodes: readonly SyntaxNode[] = []): Expr[] {
    return nodes.map((node) => this.lower(node));
  }

  private lower(node: SyntaxNode | undefined): Expr {
    if (!node) return UNKNOWN;
    const { b } = this;
    switch (node.type) {
      case 'identifier':
      case 'selector_expression':
        return b.used(this.named(node), node.endLine);
      case 'call_expression':
        return this.call(node);
      case 'composite_literal':
        return this.literal(this.types.type(node.field('type')), node.field('body'));
      case 'func_literal': {
        const index = b.declare({ kind: 'function', name: '' });
        this.function(index, node);
        return b.ref(index);
      }
      case 'index_expression':
        this.lower(node.field('index'));
        return b.member(this.lower(node.field('operand')), 'element');
      case 'unary_expression': {
        const value = this.lower(node.field('operand'));
        return node.field('operator')?.type === '<-' ? b.member(value, 'element') : value;
      }
      case 'parenthesized_expression':
      case 'slice_expression':
      case 'binary_expression':
      case 'variadic_argument':
        return this.lowerAll(node.children)[0] ?? UNKNOWN;
      case 'type_assertion_expression':
        this.lower(node.field('operand'));
        return this.types.type(node.field('type'));
      case 'type_conversion_expression':
        return this.conversion(node);
      case 'nil':
        return NOTHING;
      default:
        return isType(node) ? this.types.type(node) : this.statement(node);
    }
  }

  private statement(node: SyntaxNode): Expr {
    switch (node.type) {
      case 'short_var_declaration':
      case 'receive_statement':
        this.declare(node, (count) => this.spread(listOf(node.field('right')), count));
        break;
      case 'range_clause':
        this.declare(node, () => this.ranged(this.lower(node.field('right'))));
        break;
      case 'var_spec':
      case 'const_spec':
        this.bindAll(
          node.fields('name').filter((name) => name.isNamed),
          this.valuesOfSpec(node),
        );
        break;
      case 'type_spec':
      case 'type_alias':
        this.declareType(node);
        break;
      case 'type_switch_statement':
        this.b.block(() => this.typeSwitch(node));
        break;
      default:
        if (SCOPED.has(node.type)) this.b.block(() => this.lowerAll(node.children));
        else if (!node.type.endsWith('_literal')) this.lowerAll(node.children);
    }
    return OUTSIDE;
  }

  private named(node: SyntaxNode): Expr {
    if (node.type === 'identifier') return this.b.name(node.text);
    if (node.type !== 'selector_expression') return this.lower(node);
    const operand = node.field('operand');
    const field = node.field('field')?.text ?? '';
    return operand?.type === 'identifier'
      ? this.types.qualified(operand, field)
      : this.b.member(this.lower(operand), field);
  }

  private call(node: SyntaxNode): Expr {
    const { b } = this;
    const target = node.field('function') as SyntaxNode;
    const argNodes = node.field('arguments')?.children ?? [];
    const builtin = target.type === 'identifier' && !b.isBound(target.text) ? target.text : '';
    if (builtin === 'new' || builtin === 'make') {
      this.lowerAll(argNodes.slice(1));
      return this.types.type(argNodes[0]);
    }
    const callee = this.callee(target, node.field('type_arguments'));
    const args = this.lowerAll(argNodes);
    return builtin === 'append' ? (args[0] ?? UNKNOWN) : b.called(b.call(callee, args), target.endLine);
  }

  private callee(target: SyntaxNode, typeArguments: SyntaxNode | undefined): Expr {
    const { b, types } = this;
    if (typeArguments) return b.apply(this.named(target), types.all(typeArguments.children));
    if (target.type !== 'index_expression') return this.named(target);
    // `name[T](...)` and `handlers[index](...)` look alike.
    const indexed = this.named(target.field('operand') as SyntaxNode);
    return b.first(
      b.member(b.used(indexed, target.line), 'element'),
      b.apply(indexed, [types.type(target.field('index'))]),
    );
  }

  /** The grammar also reads `name[T](x)`, a call of a generic function, as a conversion. */
  private conversion(node: SyntaxNode): Expr {
    const { b, types } = this;
    const type = node.field('type');
    const operand = this.lower(node.field('operand'));
    const generic = type?.type === 'generic_type' ? type.field('type') : undefined;
    if (!generic) return types.type(type);
    const [prefix, name] = generic.children;
    const callee = prefix && name ? types.qualified(prefix, name.text) : b.name(generic.text);
    return b.called(
      b.call(b.apply(callee, types.all(type?.field('type_arguments')?.children)), [operand]),
      generic.line,
    );
  }

  private literal(type: Expr, body: SyntaxNode | undefined): Expr {
    for (const element of body?.children ?? []) {
      const [key, value] = element.type === 'keyed_element' ? element.children : [undefined, element];
      // A bare key is a field's name far more often than a variable's.
      if (key && key.firstChild?.type !== 'identifier') this.lower(key);
      this.lower(value);
    }
    return type;
  }

  /** Several names may share one call's results, or a value and its `ok`. */
  private spread(nodes: readonly SyntaxNode[], count: number): Expr[] {
    const values = this.lowerAll(nodes);
    const [only = UNKNOWN] = values;
    if (values.length >= count) return values;
    const isCall = nodes[0]?.type === 'call_expression';
    return Array.from({ length: count }, (_, index) => {
      if (isCall) return this.b.item(only, index, only);
      return index === 0 ? only : OUTSIDE;
    });
  }

  private ranged(source: Expr): Expr[] {
    const { b } = this;
    const yielded = b.parameterOf(source, 0);
    return ['key', 'element'].map((key, index) => b.first(b.parameterOf(yielded, index), b.member(source, key)));
  }

  private declare(node: SyntaxNode, valuesFor: (count: number) => Expr[]): void {
    const names = listOf(node.field('left'));
    const values = valuesFor(names.length);
    if (node.child(':=')) this.bindAll(names, values);
    else this.lowerAll(names);
  }

  private bindAll(names: readonly SyntaxNode[], values: readonly Expr[]): void {
    for (const [index, { text }] of names.entries()) {
      const type = values[index] ?? UNKNOWN;
      // A second `:=` in one scope assigns, and the variable keeps its first type.
      if (!this.b.isBoundHere(text)) this.b.bind(text, type);
    }
  }

  private typeSwitch(node: SyntaxNode): void {
    const { b } = this;
    this.lower(node.field('initializer'));
    const value = this.lower(node.field('value'));
    const alias = node.field('alias')?.text;
    for (const arm of node.children.filter(({ type }) => type.endsWith('_case')))
      b.block(() => {
        const types = this.types.all(arm.fields('type').filter((type) => type.isNamed));
        if (alias) b.bind(alias, types.length === 1 ? (types[0] as Expr) : value);
        this.lowerAll(arm.children.filter((child) => child.fieldName !== 'type'));
      });
  }
}

function listOf(node: SyntaxNode | undefined): SyntaxNode[] {
  if (!node) return [];
  return node.type === 'expression_list' ? node.children : [node];
}
