import type {
  Expression,
  ImportExpression,
  LogicalExpression,
  TSAsExpression,
  TSSatisfiesExpression,
  TSTypeAssertion,
  YieldExpression,
} from 'oxc-parser';
import { NOTHING, OUTSIDE, UNKNOWN } from '../../expressions.ts';
import type { Expr } from '../../facts.ts';
import { isModuleExports, lowerAssignment } from './assignments.ts';
import { constantText, lowerCall, lowerMember, lowerTaggedTemplate } from './calls.ts';
import { lowerClass, lowerConstructorFunction } from './classes.ts';
import { type AnyFunction, isFunction, lowerFunction } from './functions.ts';
import { lowerJsx } from './jsx.ts';
import type { Lowering, Naming } from './lowering.ts';
import { assuming } from './narrowing.ts';
import { lowerArray, lowerObject } from './objects.ts';
import { definesFunction, wrapsFunction } from './wrappers.ts';

/** The cases are in the order of how common they are. */
export function lowerExpression(cx: Lowering, node: Expression, expected: Expr): Expr {
  const { b } = cx;
  switch (node.type) {
    case 'Identifier':
      if (node.name === 'undefined') return NOTHING;
      return node.name === 'exports' && !b.isBound('exports')
        ? ownExports(cx)
        : b.used(b.name(node.name), cx.line(node));
    case 'MemberExpression':
      return isModuleExports(cx, node) ? ownExports(cx) : b.used(lowerMember(cx, node), cx.line(node.property));
    case 'Literal':
      return node.raw === 'null' ? NOTHING : OUTSIDE;
    case 'CallExpression':
    case 'NewExpression':
      return lowerCall(cx, node);
    case 'BinaryExpression':
      if (node.left.type !== 'PrivateIdentifier') lowerExpression(cx, node.left, UNKNOWN);
      lowerExpression(cx, node.right, UNKNOWN);
      return OUTSIDE;
    case 'ObjectExpression':
      return lowerObject(cx, node, expected);
    case 'ThisExpression':
      return b.name('this');
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
      return lowerCallback(cx, node, expected);
    case 'LogicalExpression':
      return lowerLogical(cx, node, expected);
    case 'ArrayExpression':
      return lowerArray(cx, node, expected);
    case 'UnaryExpression':
    case 'UpdateExpression':
      lowerExpression(cx, node.argument, UNKNOWN);
      return node.operator === 'void' ? NOTHING : OUTSIDE;
    case 'AssignmentExpression':
      return lowerAssignment(cx, node);
    case 'AwaitExpression':
      return cx.awaited(lowerExpression(cx, node.argument, UNKNOWN));
    case 'ChainExpression':
    case 'TSNonNullExpression':
      return lowerExpression(cx, node.expression, expected);
    case 'ConditionalExpression':
      lowerExpression(cx, node.test, UNKNOWN);
      return b.union([
        assuming(cx, node.test, true, () => lowerExpression(cx, node.consequent, expected)),
        assuming(cx, node.test, false, () => lowerExpression(cx, node.alternate, expected)),
      ]);
    case 'TemplateLiteral':
      for (const part of node.expressions) lowerExpression(cx, part, UNKNOWN);
      return OUTSIDE;
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSTypeAssertion':
      return lowerAssertion(cx, node, expected);
    case 'JSXElement':
    case 'JSXFragment':
      return lowerJsx(cx, node);
    case 'TaggedTemplateExpression':
      return lowerTaggedTemplate(cx, node);
    case 'SequenceExpression':
      return node.expressions.map((part) => lowerExpression(cx, part, expected)).at(-1) ?? UNKNOWN;
    case 'ClassExpression':
      return b.ref(lowerClass(cx, node, node.id ? { name: node.id.name, span: node } : undefined));
    case 'ImportExpression':
      return lowerDynamicImport(cx, node);
    case 'YieldExpression':
      return lowerYield(cx, node);
    case 'TSInstantiationExpression':
      return b.apply(lowerExpression(cx, node.expression, expected), cx.typeArguments(node.typeArguments));
    case 'MetaProperty':
      return OUTSIDE;
    default:
      return UNKNOWN;
  }
}

export function lowerDefinition(cx: Lowering, node: Expression, naming: Naming, expected: Expr): Expr {
  const { b } = cx;
  if (node.type === 'FunctionExpression' && cx.constructors.has(naming.name))
    return b.ref(lowerConstructorFunction(cx, node, naming));
  if (isFunction(node)) return b.ref(lowerFunction(cx, node, { naming, expected }));
  if (node.type === 'ObjectExpression') return cx.under(naming, () => lowerObject(cx, node, expected, true));
  if (node.type === 'ClassExpression') return b.ref(lowerClass(cx, node, naming));
  if (node.type === 'TSAsExpression' || node.type === 'TSSatisfiesExpression')
    return lowerAssertion(cx, node, expected, naming);
  return wrapsFunction(node) ? lowerCall(cx, node, naming) : lowerExpression(cx, node, expected);
}

/** A function expression with a name of its own is a node, which the code around it hands on. */
function lowerCallback(cx: Lowering, node: AnyFunction, expected: Expr): Expr {
  const { b } = cx;
  if (!node.id) return b.ref(lowerFunction(cx, node, { expected }));
  return b.used(
    b.ref(lowerFunction(cx, node, { expected, naming: { name: node.id.name, span: node } })),
    cx.line(node),
  );
}

function lowerLogical(cx: Lowering, { left, operator, right }: LogicalExpression, expected: Expr): Expr {
  const first = lowerExpression(cx, left, expected);
  const second = assuming(cx, left, operator === '&&', () => lowerExpression(cx, right, expected));
  return operator === '&&' ? second : cx.b.union([first, second]);
}

/** A cast to `any` only silences the compiler, and a cast function is still that function. */
function lowerAssertion(
  cx: Lowering,
  node: TSAsExpression | TSSatisfiesExpression | TSTypeAssertion,
  expected: Expr,
  naming?: Naming,
): Expr {
  const { expression, typeAnnotation } = node;
  const isConst =
    cx.source.text.startsWith('const', typeAnnotation.start) && typeAnnotation.end - typeAnnotation.start === 5;
  const type = isConst ? UNKNOWN : cx.type(typeAnnotation);
  const wanted = type === UNKNOWN ? expected : type;
  const value = naming ? lowerDefinition(cx, expression, naming, wanted) : lowerExpression(cx, expression, wanted);
  const keepsValue =
    type === UNKNOWN || node.type === 'TSSatisfiesExpression' || (naming && definesFunction(expression));
  return keepsValue ? value : type;
}

function lowerDynamicImport(cx: Lowering, node: ImportExpression): Expr {
  const specifier = constantText(node.source);
  if (specifier === undefined) lowerExpression(cx, node.source, UNKNOWN);
  return cx.builtIn(
    'Promise',
    specifier === undefined ? UNKNOWN : cx.b.imported(cx.b.module(specifier), cx.line(node)),
  );
}

function lowerYield(cx: Lowering, { argument, delegate }: YieldExpression): Expr {
  const value = argument ? lowerExpression(cx, argument, UNKNOWN) : NOTHING;
  cx.frame?.yielded.push(delegate ? cx.elementOf(value) : value);
  return UNKNOWN;
}

/** `exports` or `module.exports`, read by the file itself. */
function ownExports({ b, commonJs }: Lowering): Expr {
  commonJs.named ??= b.declare({ kind: 'class', name: '' });
  return b.union([...commonJs.whole, b.type(b.ref(commonJs.named))]);
}
