// Operators, as the special methods that they call.
import { OUTSIDE, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { invoke, itemAt } from './protocols.ts';
import type { Source } from './source.ts';

const ARITHMETIC = new Map(
  Object.entries({
    '+': 'add',
    '-': 'sub',
    '*': 'mul',
    '/': 'truediv',
    '//': 'floordiv',
    '%': 'mod',
    '**': 'pow',
    '@': 'matmul',
    '&': 'and',
    '|': 'or',
    '^': 'xor',
    '<<': 'lshift',
    '>>': 'rshift',
  }).map(([sign, name]) => [sign, { plain: `__${name}__`, reflected: `__r${name}__`, inPlace: `__i${name}__` }]),
);

const UNARY: Record<string, string> = { '-': '__neg__', '+': '__pos__', '~': '__invert__' };

const COMPARISONS: Record<string, string> = {
  '==': '__eq__',
  '!=': '__ne__',
  '<': '__lt__',
  '<=': '__le__',
  '>': '__gt__',
  '>=': '__ge__',
};

export function lowerBinary(source: Source, node: SyntaxNode): Expr {
  const { b } = source;
  const leftNode = node.firstChild;
  const left = source.value(leftNode);
  const right = source.value(node.field('right'));
  const operator = node.field('operator');
  const methods = ARITHMETIC.get(operator?.type ?? '');
  if (!operator || !methods) return UNKNOWN;
  if (left !== OUTSIDE) return invoke(b, left, methods.plain, [right], operator.line);
  return leftNode?.type === 'string' ? OUTSIDE : invoke(b, right, methods.reflected, [left], operator.line);
}

/** Records the call that `target += value` makes. */
export function lowerInPlace({ b }: Source, target: Expr, operator: SyntaxNode, value: Expr): void {
  const methods = ARITHMETIC.get(operator.type.slice(0, -1));
  if (!methods) return;
  b.implied(
    b.call(b.first(b.member(target, methods.inPlace), b.member(target, methods.plain)), [value]),
    operator.line,
  );
}

export function lowerUnary(source: Source, node: SyntaxNode): Expr {
  const method = UNARY[node.field('operator')?.type ?? ''] ?? '';
  return invoke(source.b, source.value(node.firstChild), method, [], node.line);
}

export function lowerComparison(source: Source, node: SyntaxNode): Expr {
  let left = UNKNOWN;
  let operator = '';
  for (const child of node.allChildren) {
    if (!child.isNamed) operator = child.type;
    if (!child.isNamed || child.type === 'comment' || child.type === 'line_continuation') continue;
    const right = source.value(child);
    const method = COMPARISONS[operator];
    if (method) invoke(source.b, left, method, [right], child.line);
    else if (operator.endsWith('in')) invoke(source.b, right, '__contains__', [left], child.line);
    left = right;
  }
  return OUTSIDE;
}

export function lowerSubscript(source: Source, node: SyntaxNode): Expr {
  const { b } = source;
  const [objectNode, ...keys] = node.children;
  const object = source.value(objectNode);
  const result = invoke(
    b,
    object,
    '__getitem__',
    keys.map((key) => source.value(key)),
    node.endLine,
  );
  const key = keys.length === 1 ? keys[0] : undefined;
  if (key?.type === 'slice') return object;
  const position = key?.type === 'integer' || key?.type === 'unary_operator' ? Number(key.text) : Number.NaN;
  return Math.abs(position) < 100 && Number.isInteger(position) ? itemAt(b, object, position, result) : result;
}
