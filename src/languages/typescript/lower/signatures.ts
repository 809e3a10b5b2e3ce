// Type parameters, parameters and results, which functions share with the types that describe them.
import type { BindingPattern, ParamPattern, Span, TSTypeAnnotation, TSTypeParameterDeclaration } from 'oxc-parser';
import { OUTSIDE, UNKNOWN } from '../../expressions.ts';
import type { Declaration, DeclarationIndex, Expr, Parameter } from '../../facts.ts';
import type { DocTypes } from './jsdoc.ts';
import type { Lowering, Naming } from './lowering.ts';

export interface SignatureNode extends Span {
  typeParameters?: TSTypeParameterDeclaration | null;
  params: ParamPattern[];
  returnType?: TSTypeAnnotation | null;
}

/** A parameter with its wrappers taken off. */
export interface ParameterParts {
  node: ParamPattern;
  /** Includes the default value. */
  pattern: BindingPattern;
  name: string;
  /** For a rest parameter, the type of the whole list. */
  type: Expr | undefined;
  rest: boolean;
}

/** Declares a function that is only described, as in an interface or a function type. */
export function lowerSignature(cx: Lowering, node: SignatureNode, naming?: Naming): DeclarationIndex {
  const declaration: Declaration = { kind: 'function', name: naming?.name ?? '' };
  const index = naming ? cx.declareSymbol(declaration, 'Function', naming, node) : cx.b.declare(declaration);
  cx.b.inside(index, () => describeSignature(cx, declaration, node));
  return index;
}

/** Fills in what a function declares of itself. Call it inside the function's scope. */
export function describeSignature(
  cx: Lowering,
  declaration: Declaration,
  node: SignatureNode,
  doc?: DocTypes,
): ParameterParts[] {
  bindTypeParameters(cx, declaration, node.typeParameters);
  const parts = node.params.map((parameter) => partsOf(cx, parameter, doc));
  const passed = parts[0]?.name === 'this' ? parts.slice(1) : parts;
  if (declaration.name !== '' || passed.some(({ type }) => type !== undefined))
    declaration.parameters = passed.map((each) => parameterOf(cx, each));

  const result = node.returnType?.typeAnnotation;
  if (result?.type === 'TSTypePredicate') {
    const proved = cx.annotation(result.typeAnnotation);
    const subject = result.parameterName;
    if (subject.type === 'Identifier' && subject.name === passed[0]?.name) declaration.guard = proved;
    declaration.type = OUTSIDE;
  } else if (result) {
    // The result may be `typeof` a parameter.
    for (const { name, type } of passed) if (name && result.type === 'TSTypeQuery') cx.b.bind(name, type ?? UNKNOWN);
    declaration.type = cx.type(result);
  } else if (doc?.result !== undefined) declaration.type = doc.result;
  return parts;
}

export function bindTypeParameters(
  cx: Lowering,
  owner: Declaration,
  list: TSTypeParameterDeclaration | null | undefined,
): void {
  if (!list) return;
  const { b } = cx;
  const declarations = list.params.map(({ name }): Declaration => ({ kind: 'typeParameter', name: name.name }));
  owner.typeParameters = declarations.map((declaration) => {
    const parameter = b.ref(b.declare(declaration));
    b.bind(declaration.name, parameter);
    return parameter;
  });
  list.params.forEach(({ constraint, default: fallback }, position) => {
    const declaration = declarations[position] as Declaration;
    if (constraint) declaration.bases = [cx.type(constraint)];
    if (fallback) declaration.type = cx.type(fallback);
  });
}

function partsOf(cx: Lowering, node: ParamPattern, doc: DocTypes | undefined): ParameterParts {
  const own = node.type === 'TSParameterProperty' ? node.parameter : node;
  const pattern = own.type === 'RestElement' ? own.argument : own;
  const target = pattern.type === 'AssignmentPattern' ? pattern.left : pattern;
  const name = target.type === 'Identifier' ? target.name : '';
  const rest = own.type === 'RestElement';
  const type = cx.annotation(rest ? own.typeAnnotation : target.typeAnnotation) ?? doc?.parameters.get(name);
  return { node, pattern, name, type, rest };
}

function parameterOf(cx: Lowering, { name, pattern, type = UNKNOWN, rest }: ParameterParts): Parameter {
  if (rest) return { name, type: cx.elementOf(type), rest };
  return pattern.optional || pattern.type === 'AssignmentPattern' ? { name, type, optional: true } : { name, type };
}
