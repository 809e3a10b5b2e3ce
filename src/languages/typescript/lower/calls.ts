import type {
  Argument,
  CallExpression,
  Expression,
  MemberExpression,
  NewExpression,
  TaggedTemplateExpression,
} from 'oxc-parser';
import { OUTSIDE, UNKNOWN } from '../../expressions.ts';
import type { Expr } from '../../facts.ts';
import { COMMONJS_EXPORT, INDEXED } from '../keys.ts';
import { knownCall } from './known-calls.ts';
import type { Lowering, Naming } from './lowering.ts';
import { lowerTest } from './tests.ts';
import { withoutAssertions } from './wrappers.ts';

/** `wrapped` names the function that is the first argument, which is then the result. */
export function lowerCall(cx: Lowering, node: CallExpression | NewExpression, wrapped?: Naming): Expr {
  const { b } = cx;
  const callee = node.callee.type === 'TSNonNullExpression' ? node.callee.expression : node.callee;
  const required = requiredModule(node);
  if (required !== undefined) return lowerRequire(cx, required, cx.line(node));
  if (node.type === 'CallExpression' && lowerTest(cx, node)) return OUTSIDE;

  const line = cx.line(callee.type === 'MemberExpression' ? callee.property : callee);
  const method = callee.type === 'MemberExpression' && !callee.computed ? callee.property.name : '';
  if (method === 'call' || method === 'apply' || method === 'bind') return lowerIndirectCall(cx, node, method, line);

  const bare = lowerCallee(cx, callee);
  const target = node.typeArguments ? b.apply(bare, cx.typeArguments(node.typeArguments)) : bare;
  const pending = b.pending();
  const args = lowerArguments(cx, node.arguments, pending, wrapped);
  const constructs = node.type === 'NewExpression' || callee.type === 'Super';
  const call = b.called(constructs ? b.construct(target, args) : b.call(target, args), line);
  b.fill(pending, call);

  if (wrapped) return args[0] ?? call;
  return knownCall(cx, dottedName(callee), node.arguments, args) ?? call;
}

export function lowerTaggedTemplate(cx: Lowering, { tag, quasi }: TaggedTemplateExpression): Expr {
  const callee = lowerCallee(cx, tag);
  const values = quasi.expressions.map((part) => cx.expression(part));
  return cx.b.called(cx.b.call(callee, [OUTSIDE, ...values]), cx.line(quasi));
}

/** A member that is not yet recorded as read or called. */
export function lowerMember(cx: Lowering, { object, property, computed }: MemberExpression): Expr {
  const { b } = cx;
  const receiver = object.type === 'Super' && cx.home ? b.super(cx.home.declaration) : cx.expression(object);
  const key = cx.keyOf(property, computed);
  if (key === 'prototype') return b.type(receiver);
  if (key === 'constructor') return b.classOf(receiver);
  if (key === undefined) cx.expression(property as Expression);
  if (property.type !== 'Literal' || typeof property.value !== 'number') return b.member(receiver, key ?? INDEXED);
  return b.item(receiver, property.value, b.member(receiver, INDEXED));
}

/** The specifier, if this is `require('specifier')`. */
export function requiredModule(node: Expression): string | undefined {
  if (node.type !== 'CallExpression' || node.callee.type !== 'Identifier' || node.callee.name !== 'require')
    return undefined;
  return constantText(node.arguments[0]);
}

export function constantText(node: Argument | undefined): string | undefined {
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0]?.value.raw;
  return node?.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;
}

export function lowerRequire(cx: Lowering, specifier: string, line: number): Expr {
  cx.commonJs.isUsed = true;
  const module = cx.b.imported(cx.b.module(specifier), line);
  return cx.b.first(cx.b.member(module, COMMONJS_EXPORT), module);
}

function lowerCallee(cx: Lowering, callee: Expression): Expr {
  if (callee.type === 'Identifier') return cx.b.name(callee.name);
  if (callee.type === 'Super') return cx.b.name('super');
  return callee.type === 'MemberExpression' ? lowerMember(cx, callee) : cx.expression(callee);
}

function lowerArguments(cx: Lowering, nodes: readonly Argument[], call: Expr, wrapped?: Naming): Expr[] {
  const { b, inArguments } = cx;
  cx.inArguments = true;
  const args = nodes.map((node, position) => {
    if (node.type === 'SpreadElement') return b.spread(cx.expression(node.argument));
    if (node.type === 'Literal' || node.type === 'Identifier' || call === UNKNOWN) return cx.expression(node);
    const expected = b.expected(call, position);
    return wrapped && position === 0 ? cx.definition(node, wrapped, expected) : cx.expression(node, expected);
  });
  cx.inArguments = inArguments;
  return args;
}

/** `f.call(...)`, `f.apply(...)` and `f.bind(...)` mean `f`, unless it is an object with a method of that name. */
function lowerIndirectCall(cx: Lowering, node: CallExpression | NewExpression, method: string, line: number): Expr {
  const { b } = cx;
  const { object } = withoutAssertions(node.callee) as MemberExpression;
  const receiver = object.type === 'Super' && cx.home ? b.super(cx.home.declaration) : cx.expression(object);
  const args = lowerArguments(cx, node.arguments, UNKNOWN);
  const own = b.member(receiver, method);
  if (method === 'bind') return b.first(b.implied(b.call(own, args), line), receiver);
  return b.called(b.call(b.first(own, receiver), args), line);
}

/** The callee's text, if it is a name or one member of a name. */
function dottedName(callee: Expression): string {
  if (callee.type === 'Identifier') return callee.name;
  const isDotted = callee.type === 'MemberExpression' && !callee.computed && callee.object.type === 'Identifier';
  return isDotted ? `${dottedName(callee.object)}.${callee.property.name}` : '';
}
