import type {
  AccessorProperty,
  Class,
  ClassElement,
  Expression,
  MethodDefinition,
  PropertyDefinition,
  Span,
} from 'oxc-parser';
import { staticKey, UNKNOWN } from '../../expressions.ts';
import type { Declaration, DeclarationIndex, Expr } from '../../facts.ts';
import { CONSTRUCTOR, ELEMENT, INDEXED } from '../keys.ts';
import { type AnyFunction, lowerDecorators, lowerFunction, lowerOverloadable } from './functions.ts';
import { lowerIndexSignature } from './interfaces.ts';
import { docTypesAbove } from './jsdoc.ts';
import type { Home, Lowering, Naming } from './lowering.ts';
import { bindTypeParameters, type ParameterParts } from './signatures.ts';
import { entityName } from './types.ts';
import { definesFunction } from './wrappers.ts';

type Field = PropertyDefinition | AccessorProperty;

export function lowerClass(cx: Lowering, node: Class, given?: Naming): DeclarationIndex {
  const { b, home, inArguments } = cx;
  const naming = given && { ...given, span: withDecorators(given.span, node) };
  const declaration: Declaration = { kind: 'class', name: naming?.name ?? '' };
  const head = { start: Math.max(node.start, node.decorators.at(-1)?.end ?? 0), end: node.body.start };
  const index = naming ? cx.declareSymbol(declaration, 'Class', naming, head) : b.declare(declaration);

  cx.inArguments = false;
  cx.under(naming, () =>
    b.inside(index, () => {
      lowerDecorators(cx, node.decorators);
      if (node.type === 'ClassExpression' && node.id) b.bind(node.id.name, b.ref(index));
      bindTypeParameters(cx, declaration, node.typeParameters);
      lowerHeritage(cx, declaration, node);
      lowerBody(cx, index, node.body.body);
    }),
  );
  cx.home = home;
  cx.inArguments = inArguments;
  cx.openSignature = undefined;
  return index;
}

/** A function that is given a prototype is a class, and its body the constructor. */
export function lowerConstructorFunction(cx: Lowering, node: AnyFunction, naming: Naming): DeclarationIndex {
  const { b } = cx;
  const head = { start: naming.span.start, end: node.body?.start ?? node.end };
  const index = cx.declareSymbol({ kind: 'class', name: naming.name }, 'Class', naming, head);
  const home = prototypeHome(cx, index, cx.qualnameOf(naming));
  const body = cx.under(naming, () => b.onBehalfOf(index, () => lowerFunction(cx, node, { home })));
  b.addMember(index, CONSTRUCTOR, b.ref(body));
  return index;
}

export function prototypeHome(cx: Lowering, declaration: DeclarationIndex, qualname: string): Home {
  return { declaration, qualname, self: cx.b.self(declaration), takesAssignment: () => true };
}

/** A class that has an iterator method gives its elements to loops. */
export function addMethod(cx: Lowering, owner: DeclarationIndex, key: string, method: Expr): void {
  cx.b.addMember(owner, key, method);
  if (key === '[Symbol.iterator]' || key === '[Symbol.asyncIterator]')
    cx.b.addMember(owner, ELEMENT, cx.elementOf(cx.b.call(method)));
}

function withDecorators(span: Span, { decorators }: Class): Span {
  return { start: Math.min(span.start, decorators[0]?.start ?? span.start), end: span.end };
}

function lowerHeritage(cx: Lowering, declaration: Declaration, node: Class): void {
  const { b } = cx;
  const bases: Expr[] = [];
  const { superClass } = node;
  if (superClass) {
    const isNamed = superClass.type === 'Identifier' || superClass.type === 'MemberExpression';
    const base = isNamed ? entityName(cx, superClass) : cx.expression(superClass);
    b.bind('super', base);
    bases.push(b.type(base, cx.typeArguments(node.superTypeArguments)));
  }
  for (const { expression, typeArguments } of node.implements ?? [])
    bases.push(b.type(entityName(cx, expression), cx.typeArguments(typeArguments)));
  if (bases.length > 0) declaration.bases = bases;
}

function lowerBody(cx: Lowering, index: DeclarationIndex, elements: readonly ClassElement[]): void {
  const { b } = cx;
  const described = describedKeys(cx, elements);
  const takesAssignment = (key: string): boolean =>
    cx.isJavaScript ? !described.get(key) : described.get(key) === false;
  const instance: Home = { declaration: index, self: b.self(index), takesAssignment, qualname: cx.prefix.slice(0, -1) };
  const statics: Home = { declaration: index, self: b.ref(index) };
  const accessors = new Set<string>();
  const asStatic = (body: () => void): void =>
    b.block(() => {
      cx.home = statics;
      b.bind('this', statics.self);
      body();
    });

  b.bind('this', instance.self);
  for (const element of elements) {
    cx.home = instance;
    if (element.type === 'TSIndexSignature') lowerIndexSignature(cx, index, element);
    else if (element.type === 'StaticBlock') asStatic(() => cx.statements(element.body));
    else if ('kind' in element) lowerMethod(cx, element, element.static ? statics : instance, accessors);
    else if (element.static) asStatic(() => lowerField(cx, index, element));
    else lowerField(cx, index, element);
  }
}

/** For each instance member, whether its declaration says what it is. */
function describedKeys(cx: Lowering, elements: readonly ClassElement[]): Map<string, boolean> {
  const described = new Map<string, boolean>();
  for (const element of elements) {
    if (!('key' in element) || element.static) continue;
    const isEmpty = !element.value || (element.value.type === 'Literal' && element.value.value === null);
    const isTyped = 'typeAnnotation' in element && Boolean(element.typeAnnotation);
    described.set(cx.keyOf(element.key, element.computed) ?? INDEXED, isTyped || !isEmpty);
  }
  return described;
}

function namingOf(cx: Lowering, member: MethodDefinition | Field): Naming {
  const { key, computed } = member;
  const name = cx.keyOf(key, computed);
  if (name === undefined) cx.expression(key as Expression);
  return {
    name: name ?? `[${cx.source.text.slice(key.start, key.end)}]`,
    span: member,
    suffix: member.static ? 'static' : undefined,
  };
}

function lowerMethod(cx: Lowering, method: MethodDefinition, home: Home, accessors: Set<string>): void {
  const { b } = cx;
  const { kind, decorators } = method;
  const naming = namingOf(cx, method);
  const key = method.static ? staticKey(naming.name) : naming.name;
  const isAccessor = kind === 'get' || kind === 'set';
  if (isAccessor) naming.merge = accessors.has(key);
  if (isAccessor) accessors.add(key);
  if (kind === 'constructor') naming.props = { constructs: true };

  const onEntry = (_: DeclarationIndex, parameters: readonly ParameterParts[]): void => {
    for (const { node, name } of parameters)
      if (node.type === 'TSParameterProperty') b.addMember(home.declaration, name, b.name(name));
  };
  const options = { naming, home, decorators, onEntry };
  const index = isAccessor ? lowerFunction(cx, method.value, options) : lowerOverloadable(cx, method.value, options);
  if (index === undefined) return;

  const declaration = b.declaration(index);
  if (isAccessor) declaration.getter = true;
  if (kind === 'constructor' || isStandalone(method)) declaration.standalone = true;
  if (kind !== 'set' || !naming.merge) addMethod(cx, home.declaration, key, b.ref(index));
}

function isStandalone(member: MethodDefinition): boolean {
  return member.static || member.accessibility === 'private' || member.key.type === 'PrivateIdentifier';
}

function lowerField(cx: Lowering, owner: DeclarationIndex, field: Field): void {
  const naming = namingOf(cx, field);
  lowerDecorators(cx, field.decorators);
  const type = cx.annotation(field.typeAnnotation) ?? docTypesAbove(cx, field)?.own;
  const value = field.value ? cx.definition(field.value, naming, type ?? UNKNOWN) : undefined;
  const meaning = field.value && definesFunction(field.value) ? value : (type ?? value);
  if (meaning !== undefined) cx.b.addMember(owner, field.static ? staticKey(naming.name) : naming.name, meaning);
}
