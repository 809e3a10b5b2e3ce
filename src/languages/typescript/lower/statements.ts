import type {
  ForInStatement,
  ForOfStatement,
  ForStatement,
  IfStatement,
  Statement,
  SwitchStatement,
  TryStatement,
} from 'oxc-parser';
import { OUTSIDE, UNKNOWN } from '../../expressions.ts';
import { assignName } from './assignments.ts';
import { lowerDeclaration } from './declarations.ts';
import type { Lowering } from './lowering.ts';
import { assume, assuming, leaves } from './narrowing.ts';
import { bindPattern, destructure } from './patterns.ts';

export function lowerStatement(cx: Lowering, node: Statement): void {
  const { b } = cx;
  switch (node.type) {
    case 'ExpressionStatement':
      cx.expression(node.expression);
      break;
    case 'BlockStatement':
      b.block(() => cx.statements(node.body));
      break;
    case 'IfStatement':
      lowerIf(cx, node);
      break;
    case 'ReturnStatement':
      if (node.argument) {
        const value = cx.expression(node.argument, cx.frame?.expectedResult);
        cx.frame?.returned.push(value);
      }
      b.exit();
      break;
    case 'ThrowStatement':
      cx.expression(node.argument);
      b.exit();
      break;
    case 'ForOfStatement':
    case 'ForInStatement':
      b.block(() => lowerForEach(cx, node));
      break;
    case 'ForStatement':
      b.block(() => lowerFor(cx, node));
      break;
    case 'WhileStatement':
      cx.expression(node.test);
      assuming(cx, node.test, true, () => lowerStatement(cx, node.body));
      break;
    case 'DoWhileStatement':
      b.branch(() => lowerStatement(cx, node.body));
      cx.expression(node.test);
      break;
    case 'SwitchStatement':
      b.block(() => lowerSwitch(cx, node));
      break;
    case 'TryStatement':
      lowerTry(cx, node);
      break;
    case 'WithStatement':
      cx.expression(node.object);
      lowerStatement(cx, node.body);
      break;
    case 'LabeledStatement':
      lowerStatement(cx, node.body);
      break;
    default:
      lowerDeclaration(cx, node, node);
  }
}

function lowerIf(cx: Lowering, { test, consequent, alternate }: IfStatement): void {
  cx.expression(test);
  assuming(cx, test, true, () => lowerStatement(cx, consequent));
  if (alternate) assuming(cx, test, false, () => lowerStatement(cx, alternate));
  if (leaves(consequent)) assume(cx, test, false);
  else if (alternate && leaves(alternate)) assume(cx, test, true);
}

function lowerForEach(cx: Lowering, node: ForOfStatement | ForInStatement): void {
  const { left, body } = node;
  const iterable = cx.expression(node.right);
  const element = node.type === 'ForInStatement' ? OUTSIDE : cx.elementOf(iterable);
  const value = node.type === 'ForOfStatement' && node.await ? cx.awaited(element) : element;
  cx.b.branch(() => {
    if (left.type !== 'VariableDeclaration')
      destructure(cx, left, value, ({ name }, part) => assignName(cx, name, part));
    else for (const { id } of left.declarations) bindPattern(cx, id, value);
    lowerStatement(cx, body);
  });
}

function lowerFor(cx: Lowering, { init, test, update, body }: ForStatement): void {
  if (init?.type === 'VariableDeclaration') lowerStatement(cx, init);
  else if (init) cx.expression(init);
  if (test) cx.expression(test);
  cx.b.branch(() => {
    lowerStatement(cx, body);
    if (update) cx.expression(update);
  });
}

function lowerSwitch(cx: Lowering, { discriminant, cases }: SwitchStatement): void {
  cx.expression(discriminant);
  for (const { test, consequent } of cases) {
    if (test) cx.expression(test);
    cx.b.branch(() => cx.statements(consequent));
  }
}

function lowerTry(cx: Lowering, { block, handler, finalizer }: TryStatement): void {
  const { b } = cx;
  b.branch(() => lowerStatement(cx, block));
  if (handler)
    b.branch(() =>
      b.block(() => {
        if (handler.param) bindPattern(cx, handler.param, UNKNOWN);
        cx.statements(handler.body.body);
      }),
    );
  if (finalizer) lowerStatement(cx, finalizer);
}
