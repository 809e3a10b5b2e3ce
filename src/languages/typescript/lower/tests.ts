// Tests that are written as callbacks, for Jest, Vitest, Mocha, Jasmine, Playwright, AVA and Node's own runner.
import type { Argument, CallExpression, Expression } from 'oxc-parser';
import type { Properties } from '../../../graph/model.ts';
import { typescript } from '../index.ts';
import { isFunction, lowerFunction } from './functions.ts';
import type { Lowering } from './lowering.ts';

const SUITES = new Set(['describe', 'fdescribe', 'xdescribe', 'suite', 'context']);
const TESTS = new Set(['it', 'fit', 'xit', 'test', 'xtest', 'specify']);
const TABLES = new Set(['each', 'for']);
const MODIFIERS = new Set([
  ...TABLES,
  'only',
  'skip',
  'skipIf',
  'runIf',
  'todo',
  'concurrent',
  'sequential',
  'serial',
  'parallel',
  'shuffle',
  'fails',
  'failing',
  'fail',
  'fixme',
]);

/**
 * Lowers a call of `describe`, `it` or `test`, and says whether it was one. A suite is a function that each of its tests
 * uses, so that what its set-up and hooks reach counts for those tests.
 */
export function lowerTest(cx: Lowering, node: CallExpression): boolean {
  if (node.arguments.length < 2 || !node.arguments.some(isFunction)) return false;
  const words = calleeWords(node.callee).filter((word, position) => position > 0 || word !== 'Deno');
  const isSuite = words.some((word) => SUITES.has(word));
  if (
    words.length === 0 ||
    !words.every((word, position) => SUITES.has(word) || (position ? MODIFIERS : TESTS).has(word))
  )
    return false;
  const [titleNode, ...others] = node.arguments as [Argument, ...Argument[]];
  const callback = others.find(isFunction);
  if (!callback || !isFunction(callback) || (cx.frame && !cx.suite && !typescript.isTestFile(cx.file.path)))
    return false;

  const { b, suite } = cx;
  const { title, isLiteral } = titleOf(cx, titleNode);
  const titles = [...(suite?.titles ?? []), title];
  const isTemplate = !isLiteral || words.some((word) => TABLES.has(word)) || suite?.isTemplate === true;
  const props: Properties = { titles, ...(isSuite && { suite: true }), ...(isTemplate && { template: true }) };
  const name = title.replace(/\s+/g, ' ').trim().slice(0, 200) || '(untitled)';
  lowerFunction(cx, callback, {
    naming: { name, span: node, kind: isSuite ? 'Function' : 'Test', props },
    onEntry(declaration) {
      if (suite) b.used(b.ref(suite.declaration), cx.line(node));
      for (const part of [node.callee, ...node.arguments])
        if (part !== callback && part.type !== 'SpreadElement') cx.expression(part);
      if (isSuite) cx.suite = { declaration, titles, isTemplate };
    },
  });
  cx.suite = suite;
  return true;
}

/** `it.skip.each(table)` gives `it`, `skip` and `each`. */
function calleeWords(node: Expression): string[] {
  if (node.type === 'Identifier') return [node.name];
  if (node.type === 'CallExpression') return calleeWords(node.callee);
  if (node.type === 'TaggedTemplateExpression') return calleeWords(node.tag);
  if (node.type !== 'MemberExpression' || node.property.type !== 'Identifier') return [''];
  const { name } = node.property;
  return MODIFIERS.has(name) || name === 'describe' || name === 'test' ? [...calleeWords(node.object), name] : [''];
}

/** A title that is computed stays as it is written, with `${...}` around what is computed. */
function titleOf(cx: Lowering, node: Argument): { title: string; isLiteral: boolean } {
  if (node.type === 'Literal') return { title: String(node.value), isLiteral: true };
  const written = cx.source.text.slice(node.start, node.end).replaceAll('\r', '');
  if (node.type !== 'TemplateLiteral') return { title: `\${${written}}`, isLiteral: false };
  const plain = node.expressions.length === 0 ? node.quasis[0]?.value.cooked : undefined;
  return { title: plain ?? written.slice(1, -1), isLiteral: node.expressions.length === 0 };
}
