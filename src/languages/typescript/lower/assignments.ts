import type { AssignmentExpression, Expression, MemberExpression, Node, Span } from 'oxc-parser';
import { FILE } from '../../builder.ts';
import { OUTSIDE, staticKey, UNKNOWN } from '../../expressions.ts';
import type { DeclarationIndex, Expr } from '../../facts.ts';
import { COMMONJS_EXPORT } from '../keys.ts';
import { lowerMember } from './calls.ts';
import { prototypeHome } from './classes.ts';
import { isFunction, lowerFunction } from './functions.ts';
import { docTypesAbove } from './jsdoc.ts';
import type { Home, Lowering, Naming } from './lowering.ts';
import { exportedName, lowerObject } from './objects.ts';
import { destructure } from './patterns.ts';
import { addBase, declarationNamed, holderNamed, prototypeOwner } from './prototypes.ts';

const GIVES_ITS_VALUE = new Set(['=', '??=', '||=', '&&=']);

export function lowerAssignment(cx: Lowering, node: AssignmentExpression): Expr {
  const { left, right, operator } = node;
  if (!GIVES_ITS_VALUE.has(operator)) {
    cx.expression(left as Expression);
    cx.expression(right);
    return OUTSIDE;
  }
  if (left.type === 'MemberExpression') return assignMember(cx, left, right, node);

  const before = left.type === 'Identifier' ? cx.b.used(cx.b.name(left.name), cx.line(left)) : UNKNOWN;
  const assigned = cx.expression(right, before);
  const value = operator === '=' ? assigned : cx.b.union([before, assigned]);
  destructure(cx, left, value, ({ name }, part) => assignName(cx, name, part));
  return value;
}

export function assignName(cx: Lowering, name: string, value: Expr): void {
  const index = declarationNamed(cx, name);
  if (index !== undefined && cx.b.declaration(index).kind === 'variable') cx.b.addInferred(index, value);
  else cx.b.assign(name, value);
}

/** Exports what the file has assigned to `module.exports`, for `require` and for `import` alike. */
export function finishCommonJs({ b, commonJs: { whole, named } }: Lowering): void {
  const parts = named === undefined ? whole : [...whole, b.type(b.ref(named))];
  if (parts.length === 0) return;
  if (whole.length > 0) b.addMember(FILE, COMMONJS_EXPORT, b.union(parts));
  if (b.declaration(FILE).members?.default === undefined) b.addMember(FILE, 'default', b.union(parts));
  b.reexports.push(...whole);
}

export function exportWhole(cx: Lowering, node: Expression, span: Span): Expr {
  const name = ('id' in node && node.id?.name) || 'default';
  const value =
    node.type === 'ObjectExpression'
      ? lowerObject(cx, node, UNKNOWN, true, true)
      : (exportedName(cx, node) ?? cx.definition(node, { name, span }));
  cx.commonJs.whole.push(value);
  cx.commonJs.isUsed = true;
  return value;
}

function assignMember(cx: Lowering, left: MemberExpression, right: Expression, span: Span): Expr {
  const { b, home } = cx;
  const { object } = left;
  const name = cx.keyOf(left.property, left.computed);
  if (isModuleExports(cx, left)) return exportWhole(cx, right, span);
  if (name === undefined) return assignElsewhere(cx, left, right);
  if (
    isModuleExports(cx, object) ||
    (object.type === 'Identifier' && object.name === 'exports' && !b.isBound('exports'))
  )
    return exportNamed(cx, right, { name, span });

  if (object.type === 'ThisExpression' && home?.takesAssignment?.(name) && !rebinds(right, name))
    return addTo(cx, home, name, right, span);
  const owner = prototypeOwner(object);
  const ownerClass = owner === undefined ? undefined : holderNamed(cx, owner);
  if (owner && ownerClass !== undefined)
    return addTo(cx, prototypeHome(cx, ownerClass, cx.prefix + owner), name, right, span);
  if (object.type !== 'Identifier') return attach(cx, left, name, right, span);

  if (name === 'prototype') {
    const base = cx.definition(right, { name: object.name, span });
    addBase(cx, object.name, base);
    return base;
  }
  const holder = holderNamed(cx, object.name);
  if (holder === undefined || (cx.frame && !cx.isJavaScript)) return attach(cx, left, name, right, span);
  return addToHolder(cx, holder, object.name, name, right, span);
}

function addToHolder(
  cx: Lowering,
  declaration: DeclarationIndex,
  holderName: string,
  name: string,
  right: Expression,
  span: Span,
): Expr {
  const { b } = cx;
  const { kind, name: declaredName } = b.declaration(declaration);
  const isClass = kind === 'class' && declaredName !== '';
  const home = { declaration, self: b.name(holderName), qualname: cx.prefix + holderName };
  return addTo(cx, home, name, right, span, isClass ? staticKey(name) : name);
}

function addTo(cx: Lowering, home: Home, name: string, right: Expression, span: Span, key = name): Expr {
  const { b } = cx;
  const naming: Naming = {
    name,
    span,
    qualname: home.qualname ? `${home.qualname}.${name}` : undefined,
    props: { member: true },
  };
  const value = isFunction(right) ? b.ref(lowerFunction(cx, right, { naming, home })) : cx.definition(right, naming);
  b.addMember(home.declaration, key, (isFunction(right) ? undefined : docTypesAbove(cx, span)?.own) ?? value);
  return value;
}

function exportNamed(cx: Lowering, right: Expression, naming: Naming): Expr {
  const { b, commonJs } = cx;
  commonJs.isUsed = true;
  commonJs.named ??= b.declare({ kind: 'class', name: '' });
  const home = { declaration: commonJs.named, self: b.self(commonJs.named) };
  const value = isFunction(right)
    ? b.ref(lowerFunction(cx, right, { naming, home }))
    : (exportedName(cx, right) ?? cx.definition(right, naming));
  b.addMember(FILE, naming.name, value);
  b.addMember(commonJs.named, naming.name, value);
  return value;
}

/** A function that a file hangs on some other object, as in `schema.methods.check = …`, is a method of no known type. */
function attach(cx: Lowering, left: MemberExpression, name: string, right: Expression, span: Span): Expr {
  const holder = cx.frame || cx.suite || !isFunction(right) ? undefined : dottedName(left.object);
  if (holder === undefined) return assignElsewhere(cx, left, right);
  const expected = cx.b.used(lowerMember(cx, left), cx.line(left.property));
  const naming: Naming = { name, span, qualname: `${holder}.${name}`, props: { member: true } };
  return cx.b.used(cx.definition(right, naming, expected), cx.line(left));
}

function dottedName(node: Node): string | undefined {
  if (node.type === 'Identifier') return node.name;
  if (node.type !== 'MemberExpression' || node.computed) return undefined;
  const holder = dottedName(node.object);
  return holder && `${holder}.${node.property.name}`;
}

/** An assignment that defines nothing. It may run a setter, and the member's type gives a callback its parameters. */
function assignElsewhere(cx: Lowering, left: MemberExpression, right: Expression): Expr {
  return cx.expression(right, cx.b.used(lowerMember(cx, left), cx.line(left.property)));
}

/** `this.name = this.name.bind(this)` leaves a method what it was. */
function rebinds(right: Expression, name: string): boolean {
  if (right.type !== 'CallExpression' || right.callee.type !== 'MemberExpression') return false;
  const { object } = right.callee;
  return object.type === 'MemberExpression' && !object.computed && object.property.name === name;
}

export function isModuleExports(cx: Lowering, node: Node): boolean {
  if (node.type !== 'MemberExpression' || node.object.type !== 'Identifier' || node.object.name !== 'module')
    return false;
  return cx.keyOf(node.property, node.computed) === 'exports';
}
