import type { Expression, Node, Statement } from 'oxc-parser';
import type { Expr } from '../../facts.ts';
import type { Lowering } from './lowering.ts';
import { entityName } from './types.ts';
import { withoutAssertions } from './wrappers.ts';

/** Bounds the work for a long chain of `&&`, each link of which assumes all before it. */
const DEEPEST_CONDITION = 6;

/** Lowers code that runs only when `test` came out as `outcome`. */
export function assuming<Result>(cx: Lowering, test: Expression, outcome: boolean, body: () => Result): Result {
  return cx.b.branch(() => {
    assume(cx, test, outcome);
    return body();
  });
}

/** Narrows, for the rest of the branch, what `instanceof` and type guards prove. */
export function assume(cx: Lowering, test: Expression, outcome: boolean, depth = 0): void {
  const { b } = cx;
  if (depth > DEEPEST_CONDITION) return;
  const prove = (subject: Node, type: Expr): void =>
    outcome ? b.narrow(entityName(cx, subject), type) : b.exclude(entityName(cx, subject), type);

  if (test.type === 'UnaryExpression' && test.operator === '!') assume(cx, test.argument, !outcome, depth + 1);
  else if (test.type === 'LogicalExpression' && test.operator === (outcome ? '&&' : '||')) {
    assume(cx, test.left, outcome, depth + 1);
    assume(cx, test.right, outcome, depth + 1);
  } else if (test.type === 'BinaryExpression' && test.operator === 'instanceof') {
    if (isPath(test.left)) prove(test.left, b.type(entityName(cx, test.right)));
  } else if (test.type === 'CallExpression') {
    const [argument] = test.arguments;
    const subject = argument && argument.type !== 'SpreadElement' ? withoutAssertions(argument) : undefined;
    if (subject && isPath(subject) && isPath(test.callee)) prove(subject, b.guard(entityName(cx, test.callee)));
  }
}

/** Whether the code after this statement is never reached from it. */
export function leaves(node: Statement | undefined): boolean {
  if (node?.type === 'BlockStatement') return leaves(node.body.at(-1));
  const type = node?.type;
  return (
    type === 'ReturnStatement' || type === 'ThrowStatement' || type === 'ContinueStatement' || type === 'BreakStatement'
  );
}

function isPath(node: Node): boolean {
  if (node.type === 'MemberExpression') return !node.computed && isPath(node.object);
  return node.type === 'Identifier' || node.type === 'ThisExpression';
}
