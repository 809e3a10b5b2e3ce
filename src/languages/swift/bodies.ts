// Swift's statements and expressions.
import type { FactsBuilder } from '../builder.ts';
import { LAST_PARAMETER, methodKey, NOTHING, OUTSIDE, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { isType, labelled, nameOf, pathOf, type Types, typeIn } from './types.ts';

const LITERALS: Record<string, string> = {
  line_string_literal: 'String',
  multi_line_string_literal: 'String',
  integer_literal: 'Int',
  real_literal: 'Double',
  boolean_literal: 'Bool',
};

const isImplicitMember = (node: SyntaxNode): boolean =>
  node.type === 'prefix_expression' && node.child('.') !== undefined;

function argumentsIn(part: SyntaxNode): { name: string; value: SyntaxNode | undefined }[] {
  if (part.type === 'value_arguments')
    return part.children.map((each) => ({ name: nameOf(each.field('name')), value: each.field('value') }));
  const name = part.previous?.type === ':' ? nameOf(part.previous.previous) : LAST_PARAMETER;
  return part.type === 'lambda_literal' ? [{ name, value: part }] : [];
}

export class Bodies {
  /** Reading a local is no use of the property that it was assigned from. */
  private readonly locals = new Set<string>();
  /** The declared result of the function that is being lowered. */
  result: Expr = UNKNOWN;

  constructor(
    private readonly b: FactsBuilder,
    private readonly types: Types,
    /** Lowers a local function or type, and says whether the node was one. */
    private readonly declare: (node: SyntaxNode) => boolean,
  ) {}

  /** `expected` is the type that the context asks for, in which `.name` is looked up. */
  lower(node: SyntaxNode | undefined, expected: Expr = UNKNOWN): Expr {
    const { b, types } = this;
    switch (node?.type) {
      case undefined:
        return UNKNOWN;
      case 'simple_identifier':
        if (this.locals.has(node.text) && b.isBound(node.text)) return b.name(node.text);
        return b.used(b.name(node.text === 'Self' ? 'self' : nameOf(node)), node.line);
      case 'self_expression':
      case 'super_expression':
        return b.name(node.text);
      case 'navigation_expression':
        return this.navigation(node, expected);
      case 'prefix_expression':
        if (!isImplicitMember(node)) return this.lower(node.field('target'));
        return b.used(b.member(b.classOf(expected), nameOf(node.field('target'))), node.line);
      case 'call_expression':
      case 'constructor_expression':
        return this.call(node, expected);
      case 'postfix_expression':
        return this.lower(node.firstChild);
      case 'lambda_literal':
        return this.closure(node, expected);
      case 'statements':
        return b.block(() => this.last(node.children, expected));
      case 'try_expression':
      case 'await_expression':
      case 'as_expression':
      case 'function_body':
      case 'computed_property':
      case 'computed_getter':
      case 'directly_assignable_expression':
      // The grammar reads `a + b.f()` as `(a + b).f()`, so the right operand is what counts.
      case 'additive_expression':
      case 'multiplicative_expression':
        return this.last(node.children, expected);
      case 'tuple_expression':
        return types.tuple(node.fields('value').map((item) => this.lower(item, expected)));
      case 'array_literal':
        return types.standard(
          'Array',
          b.union(node.children.map((item) => this.lower(item, types.elementOf(expected)))),
        );
      case 'nil_coalescing_expression':
      case 'ternary_expression':
        return b.union(node.children.map((part) => this.lower(part, expected)).slice(-2));
      case 'assignment':
      case 'equality_expression':
        this.lower(node.children.at(-1), this.lower(node.firstChild));
        return OUTSIDE;
      case 'control_transfer_statement':
        return this.lower(node.children.at(-1), this.result);
      case 'property_declaration':
      case 'guard_statement':
        return this.clauses(node);
      case 'if_statement':
      case 'while_statement':
      case 'switch_entry':
      case 'catch_block':
        return b.block(() => this.clauses(node));
      case 'for_statement':
        return b.block(() => this.loop(node));
      default:
        return node ? this.other(node) : UNKNOWN;
    }
  }

  private other(node: SyntaxNode): Expr {
    if (isType(node)) return this.types.type(node);
    if (node.type === 'nil') return NOTHING;
    if (!this.declare(node)) this.last(node.children);
    const literal = LITERALS[node.type];
    return literal ? this.types.standard(literal) : UNKNOWN;
  }

  private last(nodes: readonly SyntaxNode[], expected: Expr = UNKNOWN): Expr {
    return (
      nodes.map((node, index) => this.lower(node, index === nodes.length - 1 ? expected : UNKNOWN)).at(-1) ?? UNKNOWN
    );
  }

  private navigation(node: SyntaxNode, expected: Expr): Expr {
    const receiver = this.lower(node.field('target'), expected);
    const name = nameOf(node.field('suffix')?.firstChild);
    if (name === 'self') return receiver;
    if (/^\d+$/.test(name)) return this.b.item(receiver, Number(name));
    return this.b.used(
      this.b.first(this.b.member(receiver, name), this.b.member(receiver, methodKey(name))),
      node.endLine,
    );
  }

  private callee(node: SyntaxNode, expected: Expr): Expr {
    const { b } = this;
    if (node.type === 'user_type') return b.apply(this.types.named(pathOf(node)), this.types.argumentsOf(node));
    if (node.type === 'simple_identifier') {
      const name = nameOf(node);
      if (name === 'Self') return b.classOf(b.name('self'));
      return /^_*\p{Lu}/u.test(name)
        ? b.first(b.name(name), b.name(methodKey(name)))
        : b.first(b.name(methodKey(name)), b.name(name));
    }
    const isMember = node.type === 'navigation_expression';
    if (!isMember && !isImplicitMember(node)) {
      // The grammar reads `!f()` as `(!f)()` and `a + f()` as `(a + f)()`.
      const operands = /^(prefix|additive|multiplicative|try|await)_expression$/.test(node.type) ? node.children : [];
      this.last(operands.slice(0, -1));
      const inner = operands.at(-1);
      return inner ? this.callee(inner, expected) : this.lower(node);
    }
    const receiver = isMember ? this.lower(node.field('target'), expected) : b.classOf(expected);
    const name = nameOf(isMember ? node.field('suffix')?.firstChild : node.field('target'));
    if (name === 'init' && !/^(self|super)\./.test(node.text)) return receiver;
    const method = b.member(receiver, methodKey(name));
    return isMember ? b.first(method, b.member(receiver, name), method) : method;
  }

  private call(node: SyntaxNode, expected: Expr): Expr {
    const { b } = this;
    const suffixes = node.children.slice(1);
    let target = node.firstChild as SyntaxNode;
    // A trailing closure may be attached to the call before it, instead of being part of it.
    if (target.type === 'call_expression' && suffixes[0]?.firstChild?.type === 'lambda_literal') {
      suffixes.unshift(...target.children.slice(1));
      target = target.firstChild as SyntaxNode;
    }
    const parts = suffixes.flatMap((suffix) => suffix.children);
    const isSubscript = parts[0]?.child('[') !== undefined;
    const callee = isSubscript ? b.member(this.lower(target), methodKey('subscript')) : this.callee(target, expected);
    const pending = b.pending();
    const args = labelled(parts.flatMap(argumentsIn)).map(({ name, value }, position) =>
      b.keyword(name, this.lower(value, b.expected(pending, position))),
    );
    const call = b.call(callee, args);
    b.fill(pending, call);
    return isSubscript ? b.implied(call, target.endLine) : b.called(call, target.endLine);
  }

  private closure(node: SyntaxNode, expected: Expr): Expr {
    const { b, result } = this;
    const index = b.declare({ kind: 'function', name: '' });
    const parameters = node.field('type')?.descendants('lambda_parameter');
    this.result = UNKNOWN;
    b.inside(index, () => {
      if (!parameters) for (const position of [0, 1]) b.bind(`$${position}`, b.parameterOf(expected, position));
      for (const [position, each] of parameters?.entries() ?? [])
        b.bind(
          nameOf(each.firstChild),
          typeIn(each) ? this.types.type(typeIn(each)) : b.parameterOf(expected, position),
        );
      b.declaration(index).inferred = this.lower(node.child('statements'));
    });
    this.result = result;
    return b.ref(index);
  }

  /** A run of `pattern: Type = value` and plain conditions, as declarations, `if`, `guard` and `case` have. */
  private clauses(node: SyntaxNode): Expr {
    let pattern: SyntaxNode | undefined;
    let declared: Expr | undefined;
    const settle = (value: Expr): void => {
      // In `if case .some(let x) = value`, the pattern is only the part in parentheses.
      if (pattern) this.bindPattern(pattern, pattern.next?.type === ')' ? UNKNOWN : (declared ?? value));
      [pattern, declared] = [undefined, undefined];
    };
    for (const part of node.children) {
      if (part.type === 'type_annotation') declared = this.types.type(part);
      else if (part.previous?.type === '=') settle(this.lower(part, declared));
      else {
        // `if let name` without a value keeps the name's meaning.
        if (pattern?.type === 'simple_identifier') pattern = undefined;
        settle(UNKNOWN);
        if (/^(switch_)?pattern$/.test(part.type) || part.fieldName === 'bound_identifier') pattern = part;
        else this.lower(part);
      }
    }
    if (pattern?.type !== 'simple_identifier') settle(UNKNOWN);
    return UNKNOWN;
  }

  private bindPattern(pattern: SyntaxNode, value: Expr): void {
    const { b } = this;
    const inner = pattern.children.filter(({ type }) => type === 'pattern');
    const name = pattern.type === 'simple_identifier' ? pattern : pattern.child('simple_identifier');
    const isCase = pattern.child('.') !== undefined;
    if (name && !isCase && inner.length === 0 && name.text !== 'self') {
      b.bind(nameOf(name), value);
      this.locals.add(nameOf(name));
    }
    const cast = pattern.child('as') ? this.types.type(typeIn(pattern)) : value;
    for (const [position, part] of inner.entries())
      this.bindPattern(part, isCase ? UNKNOWN : inner.length > 1 ? b.item(value, position) : cast);
  }

  private loop(node: SyntaxNode): Expr {
    const item = node.field('item');
    const items = this.lower(node.field('collection'));
    if (item) this.bindPattern(item, this.types.elementOf(items));
    return this.last(node.children.filter(({ fieldName }) => fieldName === undefined));
  }
}
