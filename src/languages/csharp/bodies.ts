// C#'s statements and expressions.
import type { FactsBuilder } from '../builder.ts';
import { NOTHING, UNKNOWN } from '../expressions.ts';
import type { DeclarationIndex, Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { extensionKey, INDEXER_KEY } from './namespaces.ts';
import { simpleName, type Types } from './types.ts';

const SCOPED = new Set([
  'block',
  'for_statement',
  'catch_clause',
  'using_statement',
  'switch_section',
  'switch_expression_arm',
]);
const COMPARISONS = new Set(['==', '!=', '<', '>', '<=', '>=', '&&', '||']);
const DOTTED_NAME = /^[A-Z]\w*(\.[A-Z]\w*)*(<[\w, .]*>)?$/;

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
    private readonly lowerLocalFunction: (node: SyntaxNode) => void,
  ) {}

  returning(result: Result, body: SyntaxNode | undefined): Expr {
    const outer = this.result;
    this.result = result;
    const value = this.lower(body, result.expected);
    this.result = outer;
    return value;
  }

  /** `expected` is the type that the place asks for, from which a lambda, `new()` and `out var` get theirs. */
  lower(node: SyntaxNode | undefined, expected: Expr = UNKNOWN): Expr {
    if (!node) return UNKNOWN;
    const { b, types } = this;
    switch (node.type) {
      case 'identifier':
      case 'generic_name':
      case 'member_access_expression':
      case 'conditional_access_expression':
        return b.used(this.named(node, false), node.endLine);
      case 'this':
      case 'base':
        return b.name(node.type);
      case 'predefined_type':
        return types.type(node);
      case 'invocation_expression':
        return this.invocation(node);
      case 'object_creation_expression':
      case 'implicit_object_creation_expression':
        return this.creation(node, expected);
      case 'lambda_expression':
        return this.lambda(node, expected);
      case 'cast_expression':
      case 'as_expression':
        this.lower(node.field('value') ?? node.field('left'));
        return types.type(node.field('type') ?? node.field('right'));
      case 'await_expression':
        return b.unwrap(this.lower(node.firstChild), 'Awaited');
      case 'element_access_expression':
        return b.used(b.member(this.lowerAll(node.children)[0] ?? UNKNOWN, INDEXER_KEY), node.line);
      case 'assignment_expression':
        return this.lower(node.field('right'), this.lower(node.field('left')));
      case 'conditional_expression':
        return b.union(this.lowerAll(node.children, expected).slice(1));
      case 'binary_expression': {
        const [left = UNKNOWN, right = UNKNOWN] = this.lowerAll(node.children);
        return COMPARISONS.has(node.field('operator')?.type ?? '') ? types.keyword('bool') : b.first(left, right);
      }
      case 'tuple_expression':
        return types.tuple(this.lowerAll(node.children));
      case 'typeof_expression':
        types.type(node.field('type'));
        return types.system('Type');
      case 'array_creation_expression':
        this.lower(node.child('initializer_expression'));
        return types.type(node.field('type'));
      case 'implicit_array_creation_expression':
        return types.system('Array', [this.lower(node.firstChild)]);
      case 'collection_expression':
        return types.system('Array', this.lowerAll(node.children).slice(0, 1));
      case 'anonymous_object_creation_expression':
        this.lowerAll(node.children.filter((child) => child.next?.type !== '='));
        return types.keyword('object');
      default:
        return this.literal(node) ?? this.statement(node, expected);
    }
  }

  withArguments(list: SyntaxNode | undefined, makeCall: (args: Expr[]) => Expr): Expr {
    const { b } = this;
    const pending = b.pending();
    const args = (list?.children ?? []).map((arg, position) => {
      const passed = arg.allChildren.at(-1);
      const expected = /^(lambda|declaration|implicit_object)/.test(passed?.type ?? '')
        ? b.expected(pending, position)
        : UNKNOWN;
      const value = this.lower(passed, expected);
      return arg.field('name') ? b.keyword(arg.field('name')?.text ?? '', value) : value;
    });
    const call = makeCall(args);
    b.fill(pending, call);
    return call;
  }

  private lowerAll(nodes: readonly SyntaxNode[], expected?: Expr): Expr[] {
    return nodes.map((node) => this.lower(node, expected));
  }

  private literal(node: SyntaxNode): Expr | undefined {
    const { type, text } = node;
    if (type === 'interpolated_string_expression') this.lowerAll(node.children);
    if (type.endsWith('string_literal') || type === 'interpolated_string_expression')
      return this.types.keyword('string');
    if (type === 'null_literal') return NOTHING;
    if (type === 'integer_literal') return this.types.keyword(/l$/i.test(text) ? 'long' : 'int');
    if (type === 'real_literal')
      return this.types.keyword({ f: 'float', m: 'decimal' }[text.slice(-1).toLowerCase()] ?? 'double');
    return type.endsWith('_literal') ? this.types.keyword(type === 'boolean_literal' ? 'bool' : 'char') : undefined;
  }

  private statement(node: SyntaxNode, expected: Expr): Expr {
    const { b, types } = this;
    switch (node.type) {
      case 'variable_declaration':
        for (const declarator of node.children.slice(1)) this.variable(node.field('type'), declarator);
        return UNKNOWN;
      case 'declaration_expression':
      case 'declaration_pattern':
      case 'recursive_pattern':
      case 'catch_declaration':
        this.declareLocal(node.field('type'), node.field('name'), expected);
        return node.field('type')?.type === 'implicit_type' ? UNKNOWN : types.type(node.field('type'));
      case 'foreach_statement':
        return b.block(() => {
          this.declareLocal(
            node.field('type'),
            node.field('left'),
            b.member(this.lower(node.field('right')), 'Element'),
          );
          return this.lower(node.field('body'));
        });
      case 'return_statement': {
        const value = this.lower(node.firstChild, this.result.expected);
        if (this.result.lambda !== undefined) b.addInferred(this.result.lambda, value);
        return UNKNOWN;
      }
      case 'attribute':
        for (const suffix of ['', 'Attribute'])
          b.usedAsType(types.named(node.field('name') as SyntaxNode, suffix), node.line);
        return this.lower(node.child('attribute_argument_list'));
      case 'local_function_statement':
        this.lowerLocalFunction(node);
        return UNKNOWN;
      default: {
        const parts = node.allChildren.filter((child) => isOperand(child, node));
        const values = SCOPED.has(node.type) ? b.block(() => this.lowerAll(parts)) : this.lowerAll(parts, expected);
        return values[0] ?? UNKNOWN;
      }
    }
  }

  private declareLocal(type: SyntaxNode | undefined, name: SyntaxNode | undefined, value: Expr): void {
    if (name?.type === 'tuple_pattern')
      for (const [position, part] of name.children.entries())
        this.declareLocal(undefined, part, this.b.item(value, position));
    else if (name) this.b.bind(name.text, !type || type.type === 'implicit_type' ? value : this.types.type(type));
  }

  private variable(type: SyntaxNode | undefined, declarator: SyntaxNode): void {
    const initial = declarator.child('=') && declarator.allChildren.at(-1);
    this.declareLocal(type, declarator.firstChild, this.lower(initial, this.types.type(type)));
  }

  /** What stands before a dot may be a value, a type or a type in a namespace. */
  private receiver(node: SyntaxNode | undefined): Expr {
    const value = this.lower(node);
    const mayBeType = node && node.end - node.start < 200 && DOTTED_NAME.test(node.text);
    if (!mayBeType) return value;
    const type = this.b.apply(this.b.usedAsType(this.types.named(node), node.line), this.types.argumentsOf(node));
    return this.b.first(value, type);
  }

  private named(node: SyntaxNode, isCallee: boolean): Expr {
    const { b } = this;
    const name = nameIn(node);
    if (!name)
      return node.type === 'conditional_access_expression'
        ? b.member(this.lower(node.field('condition')), INDEXER_KEY)
        : this.lower(node);
    const key = simpleName(name);
    const holder = name.is(node) ? undefined : this.receiver(node.field('expression') ?? node.field('condition'));
    const extensions = isCallee && holder !== undefined ? b.name(extensionKey(key)) : undefined;
    const member = holder === undefined ? b.name(key) : b.memberOrExtension(holder, key, extensions);
    return name.type === 'generic_name' ? b.apply(member, this.types.argumentsOf(name)) : member;
  }

  private invocation(node: SyntaxNode): Expr {
    const target = node.field('function') as SyntaxNode;
    if (target.text === 'nameof') return this.types.keyword('string');
    const callee = this.named(target, true);
    return this.b.called(
      this.withArguments(node.field('arguments'), (args) => this.b.call(callee, args)),
      target.endLine,
    );
  }

  private creation(node: SyntaxNode, expected: Expr): Expr {
    const { b } = this;
    const type = node.field('type') ? this.types.type(node.field('type')) : expected;
    b.called(
      this.withArguments(node.child('argument_list'), (args) => b.construct(b.classOf(type), args)),
      node.line,
    );
    for (const each of node.child('initializer_expression')?.children ?? []) {
      const property = each.type === 'assignment_expression' ? each.field('left')?.text : undefined;
      if (property === undefined) this.lower(each);
      else this.lower(each.field('right'), b.used(b.member(type, property), each.line));
    }
    return type;
  }

  private lambda(node: SyntaxNode, expected: Expr): Expr {
    const { b } = this;
    const list = node.field('parameters');
    const nodes = list?.type === 'implicit_parameter' ? [list] : (list?.children ?? []);
    const lambda = b.declare({
      kind: 'function',
      name: '',
      parameters: nodes.map(() => ({ name: '', type: UNKNOWN })),
    });
    b.inside(lambda, () => {
      for (const [position, each] of nodes.entries())
        this.declareLocal(each.field('type'), each.field('name') ?? each, b.parameterOf(expected, position));
      const body = node.field('body');
      const value = this.returning({ expected: b.call(expected), lambda }, body);
      if (body?.type !== 'block') b.addInferred(lambda, value);
    });
    return b.ref(lambda);
  }
}

/** The grammar writes `this` and `base` as mere keywords, and the condition of an `#if` as an expression. */
function isOperand(child: SyntaxNode, parent: SyntaxNode): boolean {
  if (child.type === 'this' || child.type === 'base') return true;
  return child.isNamed && !(child.fieldName === 'condition' && parent.type.startsWith('preproc_'));
}

function nameIn(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === 'identifier' || node.type === 'generic_name') return node;
  return (node.type === 'member_access_expression' ? node : node.child('member_binding_expression'))?.field('name');
}
