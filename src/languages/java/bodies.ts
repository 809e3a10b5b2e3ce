// Java's statements and expressions.
import type { FactsBuilder } from '../builder.ts';
import { methodKey, NOTHING, UNKNOWN } from '../expressions.ts';
import type { DeclarationIndex, Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { byFullName, CONSTRUCTOR_KEY } from './packages.ts';
import type { Types } from './types.ts';

const SCOPED = new Set([
  'block',
  'for_statement',
  'catch_clause',
  'try_with_resources_statement',
  'switch_block',
  'switch_rule',
]);
const ARITHMETIC = new Set(['+', '-', '*', '/', '%', '<<', '>>', '>>>', '&', '|', '^']);
const PACKAGE_PATH = /^(java|javax|jakarta|com|org|net|io)(\.\p{Ll}\w*)+\.\p{Lu}\w*$/u;

/** What bodies need of declarations. */
export interface Declarer {
  localClass(node: SyntaxNode): void;
  anonymousClass(base: Expr, body: SyntaxNode): Expr;
}

/** Where a `return` goes. */
interface Result {
  expected: Expr;
  lambda?: DeclarationIndex;
}

export class Bodies {
  private result: Result = { expected: UNKNOWN };

  constructor(
    private readonly b: FactsBuilder,
    private readonly types: Types,
    private readonly declarer: Declarer,
  ) {}

  returning(result: Result, body: SyntaxNode | undefined): Expr {
    const outer = this.result;
    this.result = result;
    const value = this.lower(body, result.expected);
    this.result = outer;
    return value;
  }

  /** `expected` is the type that the place asks for, from which a lambda's parameters get theirs. */
  lower(node: SyntaxNode | undefined, expected: Expr = UNKNOWN): Expr {
    if (!node) return UNKNOWN;
    const { b, types } = this;
    switch (node.type) {
      case 'identifier':
        return b.used(b.name(node.text), node.line);
      case 'this':
      case 'super':
        return b.name(node.type);
      case 'field_access':
        return this.field(node);
      case 'method_invocation':
        return this.invocation(node);
      case 'object_creation_expression':
        return this.creation(node);
      case 'explicit_constructor_invocation':
        return this.delegation(node);
      case 'lambda_expression':
        return this.lambda(node, expected);
      case 'method_reference':
        return this.reference(node);
      case 'parenthesized_expression':
      case 'update_expression':
        return this.lower(node.firstChild, expected);
      case 'cast_expression': {
        const type = types.type(node.field('type'));
        this.lower(node.field('value'), type);
        return type;
      }
      case 'ternary_expression':
        this.lower(node.field('condition'));
        return b.union([
          this.lower(node.field('consequence'), expected),
          this.lower(node.field('alternative'), expected),
        ]);
      case 'assignment_expression': {
        const target = this.lower(node.field('left'));
        this.lower(node.field('right'), target);
        return target;
      }
      case 'binary_expression':
        return this.binary(node);
      case 'unary_expression':
        return this.lower(node.field('operand'));
      case 'instanceof_expression':
        this.lower(node.field('left'));
        this.declareLocal(node.field('name'), types.type(node.field('right')));
        this.lower(node.field('pattern'));
        return types.primitive('boolean');
      case 'array_access':
        this.lower(node.field('index'));
        return b.member(this.lower(node.field('array')), 'element');
      case 'array_creation_expression': {
        this.lowerAll(node.children.slice(1));
        const dimensions = node.fields('dimensions').map((each) => (each.type === 'dimensions' ? each.text : '['));
        return types.arrayOf(types.type(node.field('type')), dimensions.join(''));
      }
      case 'class_literal':
        return types.lang('Class', [types.type(node.firstChild)]);
      default:
        return this.literal(node) ?? this.statement(node);
    }
  }

  private lowerAll(nodes: readonly SyntaxNode[]): void {
    for (const node of nodes) this.lower(node);
  }

  private literal({ type, text }: SyntaxNode): Expr | undefined {
    const { types } = this;
    if (type === 'true' || type === 'false') return types.primitive('boolean');
    if (!type.endsWith('_literal')) return undefined;
    if (type === 'null_literal') return NOTHING;
    if (type === 'string_literal') return types.lang('String');
    if (type === 'character_literal') return types.primitive('char');
    if (type.includes('floating')) return types.primitive(/f$/i.test(text) ? 'float' : 'double');
    return types.primitive(/l$/i.test(text) ? 'long' : 'int');
  }

  private statement(node: SyntaxNode): Expr {
    const { b, types } = this;
    switch (node.type) {
      case 'local_variable_declaration':
        for (const declarator of node.fields('declarator')) this.variable(node.field('type'), declarator);
        break;
      case 'resource':
        this.variable(node.field('type'), node);
        break;
      case 'enhanced_for_statement':
        b.block(() => this.loop(node));
        break;
      case 'catch_formal_parameter':
        this.declareLocal(
          node.field('name'),
          b.union(node.child('catch_type')?.children.map((each) => types.type(each)) ?? []),
        );
        break;
      case 'type_pattern':
      case 'record_pattern_component':
        this.declareLocal(node.child('identifier'), types.type(node.firstChild));
        break;
      case 'return_statement': {
        const value = this.lower(node.firstChild, this.result.expected);
        if (this.result.lambda !== undefined) b.addInferred(this.result.lambda, value);
        break;
      }
      case 'annotation':
      case 'marker_annotation':
        b.usedAsType(types.named(node.field('name') as SyntaxNode), node.line);
        this.lowerAll(node.field('arguments')?.children.map((each) => each.field('value') ?? each) ?? []);
        break;
      case 'labeled_statement':
      case 'break_statement':
      case 'continue_statement':
        this.lowerAll(node.children.slice(1));
        break;
      default:
        if (node.type.endsWith('_declaration')) this.declarer.localClass(node);
        else if (SCOPED.has(node.type)) b.block(() => this.lowerAll(node.children));
        else this.lowerAll(node.children);
    }
    return UNKNOWN;
  }

  private declareLocal(name: SyntaxNode | undefined, type: Expr): void {
    if (name) this.b.bind(name.text, type);
  }

  private variable(typeNode: SyntaxNode | undefined, declarator: SyntaxNode): void {
    const isInferred = typeNode?.text === 'var';
    const type = isInferred
      ? UNKNOWN
      : this.types.arrayOf(this.types.type(typeNode), declarator.field('dimensions')?.text);
    const value = this.lower(declarator.field('value'), type);
    this.declareLocal(declarator.field('name'), isInferred ? value : type);
  }

  private loop(node: SyntaxNode): void {
    const { b } = this;
    const iterator = b.call(b.member(this.lower(node.field('value')), methodKey('iterator')));
    const typeNode = node.field('type');
    const type = typeNode?.text === 'var' ? b.call(b.member(iterator, methodKey('next'))) : this.types.type(typeNode);
    this.declareLocal(node.field('name'), type);
    this.lower(node.field('body'));
  }

  private binary(node: SyntaxNode): Expr {
    const operands: SyntaxNode[] = [];
    let left: SyntaxNode | undefined = node;
    // A long concatenation leans to the left, and is walked without recursion.
    for (; left?.type === 'binary_expression'; left = left.field('left'))
      operands.unshift(left.field('right') as SyntaxNode);
    if (left) operands.unshift(left);
    const values = operands.map((operand) => this.lower(operand));
    if (!ARITHMETIC.has(node.field('operator')?.type ?? '')) return this.types.primitive('boolean');
    const isDecisive = ({ type, text }: SyntaxNode): boolean =>
      type.includes('floating') || (type.endsWith('integer_literal') && /l$/i.test(text));
    const text = operands.findIndex(({ type, text }) => type === 'string_literal' || text.endsWith('.toString()'));
    return values[text >= 0 ? text : Math.max(0, operands.findIndex(isDecisive))] ?? UNKNOWN;
  }

  private field(node: SyntaxNode): Expr {
    const { b } = this;
    const object = node.field('object');
    const name = node.field('field')?.text ?? '';
    if (name === 'this' && object) return b.name(`${object.text}.this`);
    if (object?.type === 'field_access' && node.end - node.start < 200 && PACKAGE_PATH.test(node.text))
      return b.used(byFullName(b, node.text.split('.')), node.line);
    return b.used(b.member(this.lower(object), name), node.endLine);
  }

  private invocation(node: SyntaxNode): Expr {
    const { b } = this;
    const name = node.field('name') as SyntaxNode;
    const object = node.field('object');
    const key = methodKey(name.text);
    const method = object ? b.member(this.lower(object), key) : b.name(key);
    const typeArguments = this.types.argumentsOf(node);
    const callee = typeArguments.length > 0 ? b.apply(method, typeArguments) : method;
    return b.called(
      this.withArguments(node, (args) => b.call(callee, args)),
      name.line,
    );
  }

  private creation(node: SyntaxNode): Expr {
    const { b, types } = this;
    const typeNode = node.field('type');
    if (!typeNode) return this.statement(node);
    if (node.firstChild?.fieldName === undefined) this.lower(node.firstChild);
    const named = types.named(typeNode);
    const typeArguments = types.argumentsOf(typeNode);
    const callee = typeArguments.length > 0 ? b.apply(named, typeArguments) : named;
    const made = b.called(
      this.withArguments(node, (args) => b.construct(callee, args)),
      typeNode.line,
    );
    const body = node.child('class_body');
    return body ? this.declarer.anonymousClass(b.type(named, typeArguments), body) : made;
  }

  private delegation(node: SyntaxNode): Expr {
    const { b } = this;
    const constructors = b.member(b.name(node.field('constructor')?.type ?? 'super'), CONSTRUCTOR_KEY);
    return b.implied(
      this.withArguments(node, (args) => b.call(constructors, args)),
      node.line,
    );
  }

  withArguments(node: SyntaxNode, makeCall: (args: Expr[]) => Expr): Expr {
    const { b } = this;
    const pending = b.pending();
    const args = (node.field('arguments')?.children ?? []).map((arg, position) =>
      this.lower(arg, arg.type === 'lambda_expression' ? b.expected(pending, position) : UNKNOWN),
    );
    const call = makeCall(args);
    b.fill(pending, call);
    return call;
  }

  private lambda(node: SyntaxNode, expected: Expr): Expr {
    const { b } = this;
    const list = node.field('parameters');
    const nodes = list?.type === 'identifier' ? [list] : (list?.children ?? []);
    const parameters = nodes.map((each) => ({ name: (each.field('name') ?? each).text, type: UNKNOWN }));
    const lambda = b.declare({ kind: 'function', name: '', parameters });
    b.inside(lambda, () => {
      for (const [position, { name }] of parameters.entries()) {
        const declared = nodes[position]?.field('type');
        b.bind(
          name,
          declared && declared.text !== 'var' ? this.types.type(declared) : b.parameterOf(expected, position),
        );
      }
      const body = node.field('body');
      const value = this.returning({ expected: b.call(expected), lambda }, body);
      if (body?.type !== 'block') b.addInferred(lambda, value);
    });
    return b.ref(lambda);
  }

  private reference(node: SyntaxNode): Expr {
    const { b } = this;
    const source = node.firstChild as SyntaxNode;
    const holder = source.type.includes('type') ? this.types.type(source) : this.lower(source);
    const name = node.allChildren.at(-1) as SyntaxNode;
    const result =
      name.type === 'new' ? b.type(holder) : b.call(b.used(b.member(holder, methodKey(name.text)), name.line));
    // Its own parameters say little, since the first argument may be its receiver.
    return b.ref(b.declare({ kind: 'function', name: '', inferred: result }));
  }
}
