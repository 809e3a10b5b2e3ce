// Classes as JavaScript wrote them before it had the keyword, and objects that are given members after they are made.
import type { Argument, Node } from 'oxc-parser';
import { Op, operand, opOf } from '../../expressions.ts';
import type { DeclarationIndex, Expr } from '../../facts.ts';
import type { Lowering } from './lowering.ts';

const MIXES_IN = /(?:^|\.)(?:assign|setPrototypeOf|mixin|extend|merge)$/;
const GIVEN_A_PROTOTYPE = /(?<![\w$.])([\w$]+)\.prototype(?:\.[\w$]+)?\s*[=,](?!=)|\binherits\(\s*([\w$]+)/g;

/** A function is lowered before its prototype is seen, so the text is searched first. */
export function findConstructors(cx: Lowering): void {
  const { text } = cx.source;
  if (!cx.isJavaScript || !(text.includes('.prototype') || text.includes('inherits('))) return;
  for (const [, assigned, inheriting] of text.matchAll(GIVEN_A_PROTOTYPE))
    cx.constructors.add(assigned ?? inheriting ?? '');
}

/** The declaration that a name is bound to, or whose only instance it is. */
export function declarationNamed(cx: Lowering, name: string): DeclarationIndex | undefined {
  const value = cx.b.boundTo(name);
  return value === undefined ? undefined : declarationOf(cx, value);
}

/** The function, class or object literal of this file that a name holds. */
export function holderNamed(cx: Lowering, name: string): DeclarationIndex | undefined {
  const index = declarationNamed(cx, name);
  if (index === undefined) return undefined;
  const { kind, inferred, typeOnly } = cx.b.declaration(index);
  if (kind === 'variable') return inferred === undefined ? undefined : declarationOf(cx, inferred);
  return kind === 'function' || (kind === 'class' && !typeOnly) ? index : undefined;
}

/** `Name`, if this is `Name.prototype`. */
export function prototypeOwner(node: Node | undefined): string | undefined {
  if (node?.type !== 'MemberExpression' || node.computed || node.property.name !== 'prototype') return undefined;
  return node.object.type === 'Identifier' ? node.object.name : undefined;
}

export function addBase(cx: Lowering, name: string | undefined, base: Expr): void {
  const index = name === undefined ? undefined : holderNamed(cx, name);
  if (index === undefined) return;
  const declaration = cx.b.declaration(index);
  declaration.bases = [base, ...(declaration.bases ?? [])];
}

/** Understands the calls that give a constructor or an object its base or its methods. */
export function inherit(cx: Lowering, callee: string, [child]: readonly Argument[], [, parent]: readonly Expr[]): void {
  if (parent === undefined || !cx.isJavaScript) return;
  const name = child?.type === 'Identifier' ? child.name : undefined;
  if (MIXES_IN.test(callee)) addBase(cx, name ?? prototypeOwner(child), parent);
  else if (/\binherits$/.test(callee)) addBase(cx, name, cx.b.type(parent));
}

export function declarationOf({ b }: Lowering, value: Expr): DeclarationIndex | undefined {
  const code = b.code.items;
  const named = opOf(code, value) === Op.Type ? operand(code, value, 0) : value;
  return opOf(code, named) === Op.Declaration ? operand(code, named, 0) : undefined;
}
