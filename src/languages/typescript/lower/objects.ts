import type { ArrayExpression, Expression, ObjectExpression, ObjectPropertyKind, SpreadElement } from 'oxc-parser';
import { NOTHING, OUTSIDE, UNKNOWN } from '../../expressions.ts';
import type { Declaration, DeclarationIndex, Expr } from '../../facts.ts';
import { INDEXED } from '../keys.ts';
import { addMethod } from './classes.ts';
import { isFunction, lowerFunction } from './functions.ts';
import type { Lowering, Naming } from './lowering.ts';
import { definesFunction } from './wrappers.ts';

type Property = Exclude<ObjectPropertyKind, SpreadElement>;

/** Beyond this, a list or table is data, and its first items stand for the rest. */
const MOST_ITEMS = 24;

/**
 * An object literal is the one instance of a class without a name. One that holds only plain data needs no class,
 * unless it is named, since it may then be given members later.
 */
export function lowerObject(
  cx: Lowering,
  node: ObjectExpression,
  expected: Expr,
  isNamed = false,
  isExports = false,
): Expr {
  const { b } = cx;
  const declaration: Declaration = { kind: 'class', name: '' };
  let index: DeclarationIndex | undefined;
  const own = (): DeclarationIndex => (index ??= b.declare(declaration));
  const entries: [key: string, value: Expr][] = [];
  const bases: Expr[] = [];
  let hasMethods = false;

  for (const property of node.properties) {
    if (property.type === 'SpreadElement') {
      bases.unshift(cx.expression(property.argument, expected));
      continue;
    }
    const key = cx.keyOf(property.key, property.computed);
    if (key === undefined) cx.expression(property.key as Expression);
    const value =
      (isExports ? exportedName(cx, property.value) : undefined) ?? lowerProperty(cx, property, key, expected, own);
    if (definesFunction(property.value)) {
      hasMethods = true;
      // Whoever is handed the object may call its methods, so they count as used where it is made.
      if (cx.frame || !isNamed || expected !== UNKNOWN) b.used(value, cx.line(property));
    }
    if (property.kind !== 'set') entries.push([key ?? INDEXED, value]);
  }

  const values = entries.map(([, value]) => value).filter(isOfInterest);
  const mayGrow = isNamed && (cx.isJavaScript || !cx.frame);
  if (values.length === 0 && index === undefined && !mayGrow) return bases.length === 0 ? OUTSIDE : b.union(bases);

  for (const [key, value] of entries) addMethod(cx, own(), key, value);
  if (isNamed && values.length > 0) b.addMember(own(), INDEXED, b.union(values.slice(0, MOST_ITEMS)));
  if (hasMethods && expected !== UNKNOWN && !cx.inArguments) bases.push(expected);
  if (bases.length > 0) declaration.bases = bases;
  return b.type(b.ref(own()));
}

/** A name that a file only exports is not used by that, in CommonJS no more than with `export`. */
export function exportedName(cx: Lowering, node: Expression): Expr | undefined {
  const isPlain = node.type === 'Identifier' && node.name !== 'undefined' && node.name !== 'exports';
  return isPlain && !cx.frame ? cx.b.name(node.name) : undefined;
}

export function lowerArray(cx: Lowering, { elements }: ArrayExpression, expected: Expr): Expr {
  const { b } = cx;
  const expectedItem = cx.elementOf(expected);
  const items = elements.map((element) => {
    if (element?.type === 'SpreadElement') return cx.elementOf(cx.expression(element.argument, expected));
    return element ? cx.expression(element, expectedItem) : NOTHING;
  });
  if (items.length === 0) return cx.builtIn('Array', UNKNOWN);
  return items.some(isOfInterest)
    ? b.tuple(b.global('Array'), items.slice(0, MOST_ITEMS))
    : cx.builtIn('Array', OUTSIDE);
}

function isOfInterest(value: Expr): boolean {
  return value !== OUTSIDE && value !== NOTHING;
}

function lowerProperty(
  cx: Lowering,
  property: Property,
  key: string | undefined,
  expected: Expr,
  owner: () => DeclarationIndex,
): Expr {
  const { b } = cx;
  const { value, kind } = property;
  if (value.type === 'Literal' || value.type === 'Identifier') return cx.expression(value);

  const wanted = cx.member(expected, key ?? INDEXED);
  const isCallback = cx.inArguments && cx.frame !== undefined && !property.method && kind === 'init';
  const naming: Naming | undefined =
    key === undefined || isCallback
      ? undefined
      : { name: key, span: property, props: { member: true }, merge: kind === 'set' };
  if (!isFunction(value) || value.type === 'ArrowFunctionExpression')
    return naming ? cx.definition(value, naming, wanted) : cx.expression(value, wanted);

  const home = { declaration: owner(), self: b.self(owner()) };
  const method = lowerFunction(cx, value, { naming, expected: wanted, home });
  if (kind === 'get') b.declaration(method).getter = true;
  return b.ref(method);
}
