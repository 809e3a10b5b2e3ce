// Rust's expressions, which are also its statements.
import type { FactsBuilder } from '../builder.ts';
import { NOTHING, OUTSIDE, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { Parse } from '../syntax/parser.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { TRANSPARENT } from './outline.ts';
import { lastName, type Paths } from './paths.ts';
import { bindPattern } from './patterns.ts';
import { fieldKey } from './specifiers.ts';

const DEEPEST_MACRO = 4;
const isItem = ({ type }: SyntaxNode): boolean =>
  type.endsWith('_item') || type === 'use_declaration' || type === 'macro_definition';

export const macroName = (name: string): string => `${name}!`;
export const MACROS_NAMESPACE = 'rust macros';

export class Bodies {
  private macroDepth = 0;

  constructor(
    private readonly b: FactsBuilder,
    private readonly paths: Paths,
    private readonly parse: Parse,
    private readonly lowerItem: (node: SyntaxNode) => void,
  ) {}

  /** `expected` is the type that the place asks for, from which a closure's parameters get theirs. */
  lower(node: SyntaxNode | undefined, expected: Expr = UNKNOWN): Expr {
    if (!node) return UNKNOWN;
    const { b, paths } = this;
    switch (node.type) {
      case 'self':
        return b.name('self');
      case 'identifier':
      case 'scoped_identifier':
      case 'generic_function':
        return b.used(this.callee(node), paths.line(node));
      case 'field_expression':
        return this.field(this.lower(node.field('value')), node.field('field')?.text ?? '');
      case 'call_expression':
        return this.call(node);
      case 'struct_expression':
        return this.struct(node);
      case 'closure_expression':
        return this.closure(node, expected);
      case 'macro_invocation':
        return this.macro(node);
      case 'try_expression':
        return b.member(this.lower(node.firstChild), fieldKey(0));
      case 'index_expression':
        return this.index(node);
      case 'type_cast_expression':
        this.lower(node.field('value'));
        return paths.type(node.field('type'));
      case 'tuple_expression':
        return paths.tuple(this.lowerAll(node.children));
      case 'array_expression':
        return b.type(paths.standard('Vec'), this.lowerAll(node.children).slice(0, 1));
      case 'return_expression':
      case 'break_expression':
      case 'continue_expression':
        this.lowerAll(node.children);
        return NOTHING;
      default:
        return node.type.endsWith('_literal') ? OUTSIDE : this.control(node, expected);
    }
  }

  private lowerAll(nodes: readonly SyntaxNode[]): Expr[] {
    return nodes.filter(({ type }) => type !== 'attribute_item').map((node) => this.lower(node));
  }

  private control(node: SyntaxNode, expected: Expr): Expr {
    const { b, paths } = this;
    switch (node.type) {
      case 'block':
        return b.block(() => this.statements(node.children));
      case 'let_declaration':
      case 'let_condition': {
        const type = node.field('type') && paths.type(node.field('type'));
        const value = this.lower(node.field('value'), type);
        this.lower(node.field('alternative'));
        bindPattern(
          b,
          paths,
          node.field('pattern'),
          type === undefined || node.field('type')?.text.includes('<_') ? value : type,
        );
        return UNKNOWN;
      }
      case 'if_expression':
      case 'while_expression': {
        const value = b.block(() =>
          this.lowerAll(node.children.filter((child) => child.fieldName !== 'alternative')).at(-1),
        );
        return b.first(value ?? UNKNOWN, this.lower(node.field('alternative')));
      }
      case 'for_expression':
        return b.block(() => {
          bindPattern(b, paths, node.field('pattern'), b.member(this.lower(node.field('value')), fieldKey('item')));
          return this.lower(node.field('body'));
        });
      case 'match_expression':
        return this.match(node);
      case 'reference_expression':
      case 'parenthesized_expression':
        return this.lower(node.children.at(-1), expected);
      default:
        if (!isItem(node)) return this.lowerAll(node.children)[0] ?? UNKNOWN;
        this.lowerItem(node);
        return UNKNOWN;
    }
  }

  /** A block's items are in scope from its start. */
  private statements(nodes: readonly SyntaxNode[]): Expr {
    this.lowerAll(nodes.filter(isItem));
    return this.lowerAll(nodes.filter((node) => !isItem(node))).at(-1) ?? NOTHING;
  }

  private match(node: SyntaxNode): Expr {
    const { b } = this;
    const subject = this.lower(node.field('value'));
    const [first = UNKNOWN, ...others] = (node.field('body')?.children ?? []).map((arm) =>
      b.block(() => {
        const pattern = arm.field('pattern');
        bindPattern(b, this.paths, pattern, subject);
        this.lower(pattern?.field('condition'));
        return this.lower(arm.field('value'));
      }),
    );
    return b.first(first, ...others);
  }

  private field(holder: Expr, name: string): Expr {
    const member = this.b.member(holder, fieldKey(name));
    return /^\d/.test(name) ? this.b.item(holder, Number(name), member) : member;
  }

  private index(node: SyntaxNode): Expr {
    const { b } = this;
    const [holder = UNKNOWN] = this.lowerAll(node.children);
    if (node.children[1]?.type === 'range_expression') return holder;
    return b.first(
      b.member(holder, fieldKey('index')),
      b.call(b.member(holder, 'index'), [UNKNOWN]),
      b.member(holder, fieldKey('item')),
    );
  }

  private callee(node: SyntaxNode): Expr {
    const { b, paths } = this;
    if (node.type === 'field_expression')
      return b.member(this.lower(node.field('value')), node.field('field')?.text ?? '');
    if (node.type === 'generic_function')
      return b.apply(this.callee(node.firstChild as SyntaxNode), paths.argumentsOf(node));
    return node.type.endsWith('identifier') ? paths.path(node) : this.lower(node);
  }

  private call(node: SyntaxNode): Expr {
    const { b } = this;
    const target = node.field('function') as SyntaxNode;
    const argNodes = node.field('arguments')?.children ?? [];
    if (TRANSPARENT.has(lastName(target.field('path')))) return this.lowerAll(argNodes)[0] ?? UNKNOWN;
    const callee = this.callee(target);
    const pending = b.pending();
    const args = argNodes.map((arg, position) =>
      this.lower(arg, arg.type === 'closure_expression' ? b.expected(pending, position) : UNKNOWN),
    );
    const call = b.call(callee, args);
    b.fill(pending, call);
    return b.called(
      call,
      this.paths.line(target.type === 'generic_function' ? (target.firstChild as SyntaxNode) : target),
    );
  }

  private struct(node: SyntaxNode): Expr {
    const name = node.field('name') as SyntaxNode;
    for (const field of node.field('body')?.children ?? []) this.lower(field.field('value') ?? field.firstChild);
    return this.b.called(this.b.construct(this.paths.path(name)), this.paths.line(name));
  }

  private closure(node: SyntaxNode, expected: Expr): Expr {
    const { b, paths } = this;
    const parameters =
      node.field('parameters')?.allChildren.filter((child) => child.isNamed || child.type === '_') ?? [];
    const closure = b.declare({ kind: 'function', name: '' });
    b.inside(closure, () => {
      for (const [position, each] of parameters.entries()) {
        const isTyped = each.type === 'parameter';
        bindPattern(
          b,
          paths,
          isTyped ? each.field('pattern') : each,
          isTyped ? paths.type(each.field('type')) : b.parameterOf(expected, position),
        );
      }
      if (node.field('return_type')) b.declaration(closure).type = paths.type(node.field('return_type'));
      b.addInferred(closure, this.lower(node.field('body')));
    });
    return b.ref(closure);
  }

  /** Macros are not expanded, but what they are given is nearly always plain code. */
  private macro(node: SyntaxNode): Expr {
    const { b, paths } = this;
    const name = lastName(node.field('macro'));
    b.implied(
      b.call(b.first(b.name(macroName(name)), b.member(b.namespace(MACROS_NAMESPACE), name))),
      node.line + paths.lineOffset,
    );
    const tokens = node.child('token_tree');
    const inner = tokens?.text.slice(1, -1) ?? '';
    if (!tokens || this.macroDepth >= DEEPEST_MACRO || !/[({]|\b[A-Z]/.test(inner))
      return name === 'vec' ? b.type(paths.standard('Vec')) : UNKNOWN;
    const isBlock = tokens.text.startsWith('{');
    const root = this.parse(isBlock ? inner : `[${inner}];`);
    paths.lineOffset += tokens.line - 1;
    this.macroDepth++;
    const value = this.statements(root.children);
    this.macroDepth--;
    paths.lineOffset -= tokens.line - 1;
    return name === 'vec' ? value : UNKNOWN;
  }
}
