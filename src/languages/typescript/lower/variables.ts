import type { Expression, Span, VariableDeclaration, VariableDeclarator } from 'oxc-parser';
import { NOTHING, UNKNOWN } from '../../expressions.ts';
import type { Declaration, Expr } from '../../facts.ts';
import { requiredModule } from './calls.ts';
import { docTypesAbove } from './jsdoc.ts';
import type { Lowering, Naming } from './lowering.ts';
import { destructure } from './patterns.ts';
import { definesFunction } from './wrappers.ts';

/** Hears of each name that a top-level statement declares, in order to export or publish it. */
export type Announce = (name: string, value: Expr) => void;

const LONGEST_SHOWN_VALUE = 80;

/** Variables are nodes at the top level, which is where there is someone to `announce` them to. */
export function lowerVariables(cx: Lowering, node: VariableDeclaration, span: Span, announce?: Announce): void {
  const scope = node.kind === 'var' && !announce ? 'function' : undefined;
  for (const declarator of node.declarations) {
    const place = node.declarations.length === 1 ? span : declarator;
    const bind = (name: string, value: Expr, type?: Expr): void => {
      cx.b.bind(name, value, { scope, type, adds: true });
      announce?.(name, value);
    };
    const isNode = announce !== undefined && !isImport(declarator.init);
    if (declarator.id.type === 'Identifier')
      lowerNamed(cx, declarator, { name: declarator.id.name, span: place }, isNode, bind);
    else lowerDestructured(cx, declarator, place, isNode, bind);
  }
}

/** Declares a `Variable` node, to which the references in its type and value belong. */
export function declareVariable(
  cx: Lowering,
  naming: Naming,
  init: Expression | null,
  declaredType: () => Expr | undefined,
): Expr {
  const { b } = cx;
  const { start, end } = naming.span;
  const isShort =
    !init || (init.end - init.start <= LONGEST_SHOWN_VALUE && cx.line(init) === cx.source.lineAt(init.end));
  const declaration: Declaration = { kind: 'variable', name: naming.name };
  const index = cx.declareSymbol(declaration, 'Variable', naming, { start, end: isShort ? end : init.start });
  b.onBehalfOf(index, () => {
    declaration.type = cx.under(naming, declaredType);
    if (!init) return;
    const expected = declaration.type ?? UNKNOWN;
    const inPlace = { ...naming, qualname: cx.qualnameOf(naming) };
    const value = cx.under(naming, () => cx.definition(init, inPlace, expected));
    declaration.inferred = value;
  });
  return b.ref(index);
}

type Bind = (name: string, value: Expr, type?: Expr) => void;

function lowerNamed(cx: Lowering, { id, init }: VariableDeclarator, naming: Naming, isNode: boolean, bind: Bind): void {
  const declaredType = (): Expr | undefined => cx.annotation(id.typeAnnotation) ?? docTypesAbove(cx, naming.span)?.own;
  const isDefinition = init !== null && (init.type === 'ClassExpression' || definesFunction(init));
  if (isDefinition)
    bind(naming.name, cx.definition(init, { ...naming, annotation: id.typeAnnotation?.typeAnnotation }));
  else if (isNode) bind(naming.name, declareVariable(cx, naming, init, declaredType));
  else {
    const type = declaredType();
    const value = init ? cx.definition(init, naming, type ?? UNKNOWN) : NOTHING;
    // `any` says less than the value does.
    bind(naming.name, value, type === UNKNOWN ? undefined : type);
  }
}

function lowerDestructured(
  cx: Lowering,
  { id, init }: VariableDeclarator,
  span: Span,
  isNode: boolean,
  bind: Bind,
): void {
  const type = cx.annotation(id.typeAnnotation);
  const value = init ? cx.expression(init, type ?? UNKNOWN) : UNKNOWN;
  destructure(cx, id, type ?? value, ({ name }, part) => {
    if (!isNode) return bind(name, part);
    bind(name, cx.b.ref(cx.declareSymbol({ kind: 'variable', name, inferred: part }, 'Variable', { name, span })));
  });
}

function isImport(init: Expression | null): boolean {
  if (init?.type === 'MemberExpression') return isImport(init.object);
  if (init?.type === 'AwaitExpression') return init.argument.type === 'ImportExpression';
  return init !== null && requiredModule(init) !== undefined;
}
