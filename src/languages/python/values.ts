// Expressions.
import { NOTHING, OUTSIDE, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { lowerAttribute, lowerCall } from './calls.ts';
import { assume, branchAssuming, lowerCondition } from './conditions.ts';
import { lowerLambda } from './functions.ts';
import { lowerBinary, lowerComparison, lowerSubscript, lowerUnary } from './operators.ts';
import { abstractOf, asyncElementOf, awaited, containerOf, elementOf, tupleOf } from './protocols.ts';
import type { Source } from './source.ts';
import { assignTo, bindTemporary } from './targets.ts';

/** Longer tuples are data, whose positions nobody unpacks. */
const LONGEST_TUPLE = 12;

export function lowerValue(source: Source, node: SyntaxNode | undefined, expected?: () => Expr): Expr {
  const { b } = source;
  switch (node?.type) {
    case undefined:
      return UNKNOWN;
    case 'identifier': {
      const name = node.text;
      return source.frame.locals.has(name) ? b.name(name) : b.used(b.name(name), node.line);
    }
    case 'integer':
    case 'float':
    case 'true':
    case 'false':
    case 'ellipsis':
      return OUTSIDE;
    case 'call':
      return lowerCall(source, node);
    case 'binary_operator':
      return lowerBinary(source, node);
    case 'attribute':
      return b.used(lowerAttribute(source, node), node.endLine);
    case 'string':
    case 'concatenated_string':
      return lowerString(source, node);
    case 'none':
      return NOTHING;
    case 'comparison_operator':
      return lowerComparison(source, node);
    case 'unary_operator':
      return lowerUnary(source, node);
    case 'subscript':
      return lowerSubscript(source, node);
    case 'parenthesized_expression':
      return lowerValue(source, node.firstChild, expected);
    case 'tuple':
    case 'expression_list':
      return lowerTuple(source, node);
    case 'list':
    case 'set':
      return containerOf(b, node.type, anyOf(source, lowerItems(source, node.children)));
    case 'dictionary':
      return lowerDictionary(source, node);
    case 'not_operator':
    case 'boolean_operator':
      return lowerCondition(source, node).value;
    case 'conditional_expression':
      return lowerConditional(source, node);
    case 'list_comprehension':
    case 'set_comprehension':
    case 'dictionary_comprehension':
    case 'generator_expression':
      return b.branch(() => b.block(() => lowerComprehension(source, node)));
    case 'lambda':
      return lowerLambda(source, node, expected?.() ?? UNKNOWN);
    case 'await':
      return awaited(b, lowerValue(source, node.firstChild));
    case 'yield':
      return lowerYield(source, node);
    case 'named_expression': {
      const value = lowerValue(source, node.field('value'));
      assignTo(source, node.firstChild, value);
      return value;
    }
    case 'list_splat':
      return lowerValue(source, node.firstChild);
    case 'keyword_argument':
      return lowerValue(source, node.field('value'));
    default:
      for (const child of node?.children ?? []) lowerValue(source, child);
      return UNKNOWN;
  }
}

function lowerString(source: Source, node: SyntaxNode): Expr {
  if (node.type === 'string' && !node.child('interpolation')) return OUTSIDE;
  for (const child of node.children) if (child.firstChild) lowerValue(source, child);
  return OUTSIDE;
}

/** An empty container may come to hold anything. */
function anyOf({ b }: Source, values: readonly Expr[]): Expr {
  return values.length === 0 ? UNKNOWN : b.union([...new Set(values)]);
}

function lowerItems(source: Source, items: readonly SyntaxNode[]): Expr[] {
  return items.map((item) =>
    item.type === 'list_splat' ? elementOf(source.b, lowerValue(source, item.firstChild)) : lowerValue(source, item),
  );
}

function lowerTuple(source: Source, node: SyntaxNode): Expr {
  const items = lowerItems(source, node.children);
  const isFixed = items.length > 0 && items.length <= LONGEST_TUPLE && !node.child('list_splat');
  return isFixed ? tupleOf(source.b, items) : containerOf(source.b, 'tuple', anyOf(source, items));
}

function lowerDictionary(source: Source, node: SyntaxNode): Expr {
  const keys: Expr[] = [];
  const values: Expr[] = [];
  for (const entry of node.children) {
    const isPair = entry.type === 'pair';
    const first = lowerValue(source, entry.firstChild);
    keys.push(isPair ? first : UNKNOWN);
    values.push(isPair ? lowerValue(source, entry.field('value')) : UNKNOWN);
  }
  return containerOf(source.b, 'dict', anyOf(source, keys), anyOf(source, values));
}

function lowerConditional(source: Source, node: SyntaxNode): Expr {
  const [chosen, test, otherwise] = node.children;
  const { whenTrue, whenFalse } = lowerCondition(source, test);
  return source.b.union([
    branchAssuming(source, whenTrue, () => lowerValue(source, chosen)),
    branchAssuming(source, whenFalse, () => lowerValue(source, otherwise)),
  ]);
}

function lowerComprehension(source: Source, node: SyntaxNode): Expr {
  const { b } = source;
  const [body, ...clauses] = node.children;
  for (const clause of clauses) {
    if (clause.type === 'for_in_clause') bindTemporary(source, clause.field('left'), lowerIteration(source, clause));
    else assume(source, lowerCondition(source, clause.firstChild).whenTrue);
  }
  if (body?.type === 'pair')
    return containerOf(b, 'dict', lowerValue(source, body.firstChild), lowerValue(source, body.field('value')));
  const item = lowerValue(source, body);
  if (node.type === 'generator_expression') return abstractOf(b, 'Generator', item);
  return containerOf(b, node.type === 'set_comprehension' ? 'set' : 'list', item);
}

/** Each item that a `for` statement or clause takes. */
export function lowerIteration(source: Source, loop: SyntaxNode): Expr {
  const iterable = lowerValue(source, loop.field('right'));
  return (loop.child('async') ? asyncElementOf : elementOf)(source.b, iterable, loop.line);
}

function lowerYield(source: Source, node: SyntaxNode): Expr {
  const value = node.firstChild ? lowerValue(source, node.firstChild) : NOTHING;
  source.frame.yields.push(node.child('from') ? elementOf(source.b, value, node.line) : value);
  return UNKNOWN;
}
