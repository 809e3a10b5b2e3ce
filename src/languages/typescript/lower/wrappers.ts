// Sees through what is written around a function without making it another function to its callers.
import type { CallExpression, Expression } from 'oxc-parser';
import { isFunction } from './functions.ts';

const WRAPPER =
  /^(?:use(?:Callback|Event|EffectEvent|\w+Callback)|memo|forwardRef|observer|once|memoize|cache|(?:debounce|throttle)\w*)$/;

/** Whether this is a call such as `useCallback(() => {})`, whose first argument is what its name stands for. */
export function wrapsFunction(node: Expression): node is CallExpression {
  if (node.type !== 'CallExpression') return false;
  const [first] = node.arguments;
  if (!first || first.type === 'SpreadElement' || !(isFunction(first) || wrapsFunction(first))) return false;
  const name = node.callee.type === 'MemberExpression' ? node.callee.property : node.callee;
  return name.type === 'Identifier' && WRAPPER.test(name.name);
}

export function definesFunction(node: Expression): boolean {
  const bare = withoutAssertions(node);
  return isFunction(bare) || wrapsFunction(bare);
}

export function withoutAssertions(node: Expression): Expression {
  const { type } = node;
  const isAssertion = type === 'TSAsExpression' || type === 'TSSatisfiesExpression' || type === 'TSNonNullExpression';
  return isAssertion || type === 'ChainExpression' ? withoutAssertions(node.expression) : node;
}
