// Kotlin's statements and expressions.
import type { FactsBuilder } from '../builder.ts';
import { methodKey, NOTHING, OUTSIDE, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { Calls } from './calls.ts';
import { isType, nameOf, type Types, typeIn } from './types.ts';

const OPERATORS: Record<string, string> = {
  '+': 'plus',
  '-': 'minus',
  '*': 'times',
  '/': 'div',
  '%': 'rem',
  '+=': 'plusAssign',
  '-=': 'minusAssign',
};
const LITERALS: Record<string, string> = {
  string_literal: 'String',
  multiline_string_literal: 'String',
  number_literal: 'Int',
  float_literal: 'Double',
  character_literal: 'Char',
};

export class Bodies {
  readonly calls: Calls;

  constructor(
    private readonly b: FactsBuilder,
    private readonly types: Types,
    /** Lowers a local function, class or object, and gives nothing for any other node. */
    private readonly declare: (node: SyntaxNode) => Expr | undefined,
  ) {
    this.calls = new Calls(b, types, (node) => this.lower(node));
  }

  lower(node: SyntaxNode | undefined): Expr {
    const { b, calls } = this;
    switch (node?.type) {
      case undefined:
        return UNKNOWN;
      case 'identifier':
        return this.identifier(node);
      case 'call_expression':
        return calls.call(node);
      case 'navigation_expression':
        return calls.navigation(node);
      case 'callable_reference': {
        const name = nameOf(node.children.at(-1));
        return b.used(b.first(b.name(methodKey(name)), b.name(name)), node.line);
      }
      case 'this_expression':
        return b.first(b.name(node.text), b.name('this'));
      case 'super_expression':
        return b.name('super');
      case 'parenthesized_expression':
      case 'function_body':
      case 'property_delegate':
      case 'annotated_expression':
      case 'as_expression':
      case 'unary_expression':
        return this.last(node.children);
      case 'block':
        return b.block(() => this.last(node.children));
      case 'lambda_literal':
        return calls.lambda(node, { parameter: () => UNKNOWN });
      case 'property_declaration':
      case 'when_subject':
        return this.local(node);
      case 'binary_expression':
      case 'assignment':
        return this.binary(node);
      case 'index_expression': {
        const [receiver = UNKNOWN, ...keys] = node.children.map((each) => this.lower(each));
        return calls.operator(
          receiver,
          node.fieldName === 'left' && node.parent?.child('=') ? 'set' : 'get',
          keys,
          node.line,
        );
      }
      case 'infix_expression':
        return this.infix(node);
      case 'if_expression':
        return this.if(node);
      case 'when_expression':
        return b.block(() => this.when(node));
      case 'for_statement':
      case 'catch_block':
        return b.block(() => this.binder(node));
      case 'try_expression':
        return b.union(node.children.map((part) => this.lower(part)));
      case 'return_expression':
      case 'throw_expression':
        this.last(node.children.filter(({ fieldName }) => fieldName !== 'label'));
        return NOTHING;
      default:
        return node ? this.other(node) : UNKNOWN;
    }
  }

  private other(node: SyntaxNode): Expr {
    if (isType(node)) return this.types.type(node);
    const declared = this.declare(node);
    if (declared !== undefined) return declared;
    this.last(node.children);
    const literal = LITERALS[node.type];
    return literal ? this.types.literal(literal) : UNKNOWN;
  }

  private last(nodes: readonly SyntaxNode[]): Expr {
    return nodes.map((node) => this.lower(node)).at(-1) ?? UNKNOWN;
  }

  private identifier(node: SyntaxNode): Expr {
    const name = nameOf(node);
    if (name === 'null' || name === 'continue' || name === 'break') return NOTHING;
    if (name === 'true' || name === 'false') return this.types.literal('Boolean');
    // Reading a local is no use of the property that it was assigned from.
    const isLocal = this.calls.locals.has(name) && this.b.isBound(name);
    return isLocal ? this.b.name(name) : this.b.used(this.b.name(name), node.line);
  }

  private local(node: SyntaxNode): Expr {
    const target = node.children.find(({ type }) => type.endsWith('variable_declaration'));
    const value = this.last(node.children.filter((child) => !child.is(target)));
    this.calls.destructure(target, value);
    return target ? this.b.name(nameOf(target.child('identifier'))) : value;
  }

  private binary(node: SyntaxNode): Expr {
    const { b } = this;
    const operator = node.field('operator')?.type ?? '';
    const leftNode = node.field('left');
    const left = this.lower(leftNode);
    const right = b.branch(() => {
      if (operator === '&&' || operator === '||') this.assume(leftNode, operator === '&&');
      return this.lower(node.field('right'));
    });
    if (operator === '?:') return b.union([left, right]);
    const method = OPERATORS[operator];
    return method ? b.first(this.calls.operator(left, method, [right], node.line), left) : OUTSIDE;
  }

  private infix(node: SyntaxNode): Expr {
    const [leftNode, name, rightNode] = node.children;
    const [left, right] = [this.lower(leftNode), this.lower(rightNode)];
    if (name?.text === 'to') return this.types.standard('Pair', left, right);
    return this.b.called(
      this.b.call(this.calls.member(left, methodKey(nameOf(name))), [right]),
      name?.line ?? node.line,
    );
  }

  /** Applies the smart casts of a condition that came out so. */
  private assume(condition: SyntaxNode | undefined, holds: boolean): void {
    const [left, right] = condition?.children ?? [];
    if (condition?.type === 'parenthesized_expression') this.assume(left, holds);
    else if (condition?.field('operator')?.type === (holds ? '&&' : '||'))
      for (const side of [left, right]) this.assume(side, holds);
    else if (
      condition?.type === 'is_expression' &&
      left?.type === 'identifier' &&
      (condition.child('is') !== undefined) === holds
    )
      this.b.narrow(this.b.name(nameOf(left)), this.types.type(right));
  }

  private if(node: SyntaxNode): Expr {
    const [condition, ...bodies] = node.children;
    this.lower(condition);
    const values = bodies.map((body, index) =>
      this.b.branch(() => {
        this.assume(condition, index === 0);
        return this.lower(body);
      }),
    );
    const ending = bodies[0]?.type === 'block' ? bodies[0].children.at(-1) : bodies[0];
    if (/^(return|throw|continue|break)\b/.test(ending?.text ?? '')) this.assume(condition, false);
    return this.b.union(values);
  }

  private when(node: SyntaxNode): Expr {
    const { b } = this;
    const subjectNode = node.child('when_subject');
    const subject = this.lower(subjectNode);
    const entry = (each: SyntaxNode): Expr => {
      const conditions = each.fields('condition').filter(({ isNamed }) => isNamed);
      this.last(conditions);
      const tests = conditions.filter((test) => test.type === 'type_test' && test.child('is'));
      if (tests.length > 0) b.narrow(subject, b.union(tests.map((test) => this.types.type(test))));
      else if (!subjectNode) this.assume(conditions[0], true);
      return this.lower(each.children.at(-1));
    };
    return b.union(
      node.children.filter(({ type }) => type === 'when_entry').map((each) => b.branch(() => entry(each))),
    );
  }

  /** A loop or a `catch`: a variable, where its value comes from, and a body. */
  private binder(node: SyntaxNode): Expr {
    const [variable, origin, ...body] = node.children.filter(({ type }) => type !== 'label' && type !== 'annotation');
    if (node.type === 'catch_block') this.b.bind(nameOf(variable), this.types.type(typeIn(node)));
    else this.calls.destructure(variable, this.types.elementOf(this.lower(origin)));
    return this.last(body);
  }
}
