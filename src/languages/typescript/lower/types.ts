// A type lowers to a value of that type, so `typeof x` is `x` and `T['key']` is a member look-up.
import type {
  Node,
  TSIndexedAccessType,
  TSMappedType,
  TSTupleElement,
  TSType,
  TSTypeParameterInstantiation,
} from 'oxc-parser';
import { NOTHING, OUTSIDE, UNKNOWN } from '../../expressions.ts';
import type { Expr } from '../../facts.ts';
import { ANY_NAME, INDEXED } from '../keys.ts';
import { lowerTypeLiteral } from './interfaces.ts';
import type { Lowering } from './lowering.ts';
import { lowerSignature } from './signatures.ts';

/** Utility types whose result has the members of their first argument, or some of them. */
const KEEPS_MEMBERS = new Set([
  'Partial',
  'Required',
  'Readonly',
  'NonNullable',
  'Omit',
  'Pick',
  'Exclude',
  'Extract',
  'NoInfer',
]);

export function lowerType(cx: Lowering, node: TSType): Expr {
  const { b } = cx;
  switch (node.type) {
    case 'TSTypeReference':
      return lowerReference(cx, node.typeName, node.typeArguments);
    case 'TSAnyKeyword':
    case 'TSUnknownKeyword':
    case 'TSObjectKeyword':
      return UNKNOWN;
    case 'TSNullKeyword':
    case 'TSUndefinedKeyword':
    case 'TSVoidKeyword':
    case 'TSNeverKeyword':
      return NOTHING;
    case 'TSUnionType':
    case 'TSIntersectionType':
      return b.union([...new Set(node.types.map((option) => lowerType(cx, option)))]);
    case 'TSArrayType':
      return cx.builtIn('Array', lowerType(cx, node.elementType));
    case 'TSTupleType':
      return b.tuple(
        b.global('Array'),
        node.elementTypes.map((element) => lowerTupleElement(cx, element)),
      );
    case 'TSTypeLiteral':
      return lowerTypeLiteral(cx, node.members);
    case 'TSFunctionType':
    case 'TSConstructorType':
      return b.ref(lowerSignature(cx, node));
    case 'TSTypeOperator': {
      const operand = lowerType(cx, node.typeAnnotation);
      return node.operator === 'readonly' ? operand : OUTSIDE;
    }
    case 'TSIndexedAccessType':
      return lowerIndexedAccess(cx, node);
    case 'TSTypeQuery':
      return b.used(entityName(cx, node.exprName), cx.line(node));
    case 'TSImportType':
      return lowerReference(cx, node, node.typeArguments);
    case 'TSThisType':
      return b.name('this');
    case 'TSConditionalType':
      return b.block(() => {
        lowerType(cx, node.checkType);
        lowerType(cx, node.extendsType);
        return b.union([lowerType(cx, node.trueType), lowerType(cx, node.falseType)]);
      });
    case 'TSInferType':
      b.bind(node.typeParameter.name.name, UNKNOWN);
      return UNKNOWN;
    case 'TSMappedType':
      return b.block(() => lowerMapped(cx, node));
    case 'TSTemplateLiteralType':
      for (const part of node.types) lowerType(cx, part);
      return OUTSIDE;
    case 'TSJSDocNullableType':
      return lowerType(cx, node.typeAnnotation);
    default:
      return OUTSIDE;
  }
}

/** What a dotted name in a type or a heritage clause denotes. */
export function entityName(cx: Lowering, node: Node): Expr {
  const { b } = cx;
  switch (node.type) {
    case 'Identifier':
      return b.name(node.name);
    case 'ThisExpression':
      return b.name('this');
    case 'TSQualifiedName':
      return b.member(entityName(cx, node.left), node.right.name);
    case 'MemberExpression':
      return b.member(entityName(cx, node.object), cx.keyOf(node.property, node.computed) ?? INDEXED);
    case 'TSImportType': {
      const module = b.imported(b.module(node.source.value), cx.line(node));
      const path = node.qualifier ? cx.source.text.slice(node.qualifier.start, node.qualifier.end).split('.') : [];
      return path.reduce((object, key) => b.member(object, key), module);
    }
    default:
      return UNKNOWN;
  }
}

/** A base is not also recorded as a use. */
export function lowerReference(
  cx: Lowering,
  typeName: Node,
  written: TSTypeParameterInstantiation | null,
  isUse = true,
): Expr {
  const { b } = cx;
  const typeArguments = cx.typeArguments(written);
  const [first] = typeArguments;
  if (first !== undefined && typeName.type === 'Identifier' && !b.isBound(typeName.name)) {
    if (KEEPS_MEMBERS.has(typeName.name)) return first;
    if (typeName.name === 'ReturnType') return b.call(first);
    if (typeName.name === 'InstanceType') return b.construct(first);
    if (typeName.name === 'Awaited') return cx.awaited(first);
    if (typeName.name === 'Parameters')
      return b.tuple(
        b.global('Array'),
        [0, 1, 2].map((position) => b.parameterOf(first, position)),
      );
  }
  const named = entityName(cx, typeName);
  return b.type(isUse ? b.usedAsType(named, cx.line(typeName)) : named, typeArguments);
}

function lowerTupleElement(cx: Lowering, node: TSTupleElement): Expr {
  if (node.type === 'TSNamedTupleMember') return lowerTupleElement(cx, node.elementType);
  if (node.type === 'TSOptionalType') return lowerType(cx, node.typeAnnotation);
  return node.type === 'TSRestType' ? cx.elementOf(lowerTupleElement(cx, node.typeAnnotation)) : lowerType(cx, node);
}

function lowerIndexedAccess(cx: Lowering, { objectType, indexType }: TSIndexedAccessType): Expr {
  const object = lowerType(cx, objectType);
  lowerType(cx, indexType);
  const key =
    indexType.type === 'TSLiteralType' && indexType.literal.type === 'Literal' ? indexType.literal.value : null;
  if (typeof key === 'string') return cx.member(object, key);
  const any = cx.member(object, INDEXED);
  return typeof key === 'number' ? cx.b.item(object, key, any) : any;
}

/** `{ [K in keyof T]: T[K] }` has the members of `T`. Any other mapping is taken as a record. */
function lowerMapped(cx: Lowering, { key, constraint, typeAnnotation }: TSMappedType): Expr {
  const { b } = cx;
  b.bind(key.name, OUTSIDE);
  lowerType(cx, constraint);
  if (typeAnnotation?.type === 'TSIndexedAccessType') return lowerType(cx, typeAnnotation.objectType);
  const value = typeAnnotation ? lowerType(cx, typeAnnotation) : UNKNOWN;
  if (constraint.type === 'TSTypeOperator') return lowerType(cx, constraint.typeAnnotation);
  const record = b.declare({ kind: 'class', name: '', typeOnly: true });
  for (const any of [INDEXED, ANY_NAME]) b.addMember(record, any, value);
  return b.type(b.ref(record));
}
