import type { ArrowFunctionExpression, Decorator, Function as FunctionNode, Node } from 'oxc-parser';
import { NOTHING, UNKNOWN } from '../../expressions.ts';
import type { Declaration, DeclarationIndex, Expr } from '../../facts.ts';
import { docTypesAbove } from './jsdoc.ts';
import type { Frame, Home, Lowering, Naming } from './lowering.ts';
import { bindPattern } from './patterns.ts';
import { describeSignature, type ParameterParts } from './signatures.ts';

export type AnyFunction = FunctionNode | ArrowFunctionExpression;

export interface FunctionOptions {
  /** Without one, the function is no node, and its references count for the node around it. */
  naming?: Naming;
  /** The type that the place asks for, which types parameters that declare none. */
  expected?: Expr;
  home?: Home;
  decorators?: readonly Decorator[];
  /** Runs in the function's scope, before its body. */
  onEntry?(declaration: DeclarationIndex, parameters: readonly ParameterParts[]): void;
}

export function isFunction(node: Node): node is AnyFunction {
  return node.type === 'ArrowFunctionExpression' || node.type === 'FunctionExpression';
}

export function lowerFunction(cx: Lowering, node: AnyFunction, options: FunctionOptions): DeclarationIndex {
  const { b, frame, home, inArguments } = cx;
  const { naming, decorators = [] } = options;
  const declaration: Declaration = { kind: 'function', name: naming?.name ?? '' };
  const index = naming ? declareFunction(cx, declaration, node, naming, decorators) : b.declare(declaration);
  if (decorators.length > 0) b.onBehalfOf(index, () => lowerDecorators(cx, decorators));

  if (node.type !== 'ArrowFunctionExpression') cx.home = options.home;
  cx.inArguments = false;
  cx.under(naming, () => b.inside(index, () => lowerInside(cx, index, node, options)));
  cx.frame = frame;
  cx.home = home;
  cx.inArguments = inArguments;
  return index;
}

/**
 * Lowers a function declaration or a method, which may be one of several signatures. An implementation after
 * signatures shares their node, but callers cannot see it, so there is no value for it.
 */
export function lowerOverloadable(
  cx: Lowering,
  node: FunctionNode,
  options: FunctionOptions & { naming: Naming },
): DeclarationIndex | undefined {
  const qualname = cx.qualnameOf(options.naming);
  const continues = cx.openSignature === qualname;
  const index = lowerFunction(
    cx,
    node,
    continues ? { ...options, naming: { ...options.naming, merge: true } } : options,
  );
  cx.openSignature = node.body ? undefined : qualname;
  if (!node.body) cx.b.declaration(index).overload = true;
  return continues && node.body ? undefined : index;
}

export function lowerDecorators(cx: Lowering, decorators: readonly Decorator[]): void {
  for (const { expression } of decorators) cx.expression(expression);
}

function declareFunction(
  cx: Lowering,
  declaration: Declaration,
  node: AnyFunction,
  naming: Naming,
  decorators: readonly Decorator[],
): DeclarationIndex {
  const start = Math.max(naming.span.start, decorators.at(-1)?.end ?? 0);
  return cx.declareSymbol(declaration, 'Function', naming, { start, end: node.body?.start ?? node.end });
}

function lowerInside(cx: Lowering, index: DeclarationIndex, node: AnyFunction, options: FunctionOptions): void {
  const { b } = cx;
  const declaration = b.declaration(index);
  if (node.type !== 'ArrowFunctionExpression') b.bind('this', options.home?.self ?? UNKNOWN);
  if (node.type === 'FunctionExpression' && node.id) b.bind(node.id.name, b.ref(index));

  const doc = options.naming && docTypesAbove(cx, options.naming.span);
  const annotation = options.naming?.annotation;
  const declared = annotation ? cx.type(annotation) : doc?.own;
  const expected =
    declared === undefined ? (options.expected ?? UNKNOWN) : b.first(declared, options.expected ?? UNKNOWN);
  const parameters = describeSignature(cx, declaration, node, doc);
  const result = declaration.type ?? (expected === UNKNOWN ? UNKNOWN : b.call(expected));
  const frame: Frame = { returned: [], yielded: [], expectedResult: node.async ? cx.awaited(result) : result };
  cx.frame = frame;
  bindParameters(cx, parameters, expected);
  options.onEntry?.(index, parameters);

  if (!node.body) return;
  if (node.body.type === 'BlockStatement') cx.statements(node.body.body);
  else frame.returned.push(cx.expression(node.body, frame.expectedResult));
  if (declaration.type !== undefined) return;
  const inferred = inferredResult(cx, node, frame);
  declaration.inferred = declared === undefined ? inferred : b.first(result, inferred);
}

function bindParameters(cx: Lowering, parameters: readonly ParameterParts[], expected: Expr): void {
  const { b } = cx;
  let position = 0;
  for (const { node, pattern, name, type, rest } of parameters) {
    if (node.decorators?.length) lowerDecorators(cx, node.decorators);
    if (type !== undefined && name !== '') {
      if (pattern.type === 'AssignmentPattern') cx.expression(pattern.right, type);
      b.bind(name, type, { type });
    } else {
      const given = type ?? b.parameterOf(expected, position);
      bindPattern(cx, pattern, rest && type === undefined ? cx.builtIn('Array', given) : given);
    }
    if (name !== 'this') position++;
  }
}

function inferredResult(cx: Lowering, node: AnyFunction, { returned, yielded }: Frame): Expr {
  if (node.generator) return cx.builtIn('Generator', cx.b.union(yielded));
  const value = cx.b.union(returned);
  return node.async ? cx.builtIn('Promise', value === NOTHING ? NOTHING : cx.awaited(value)) : value;
}
