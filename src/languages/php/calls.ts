// Calls, constructions and members.
import { methodKey, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { lowerClass } from './classes.ts';
import { lowerClosure, lowerPestTest } from './functions.ts';
import type { Source } from './source.ts';

const GIVES_ELEMENT = /^(array_pop|array_shift|reset|end|current)$/;
const KEEPS_ELEMENTS =
  /^(array_(values|filter|reverse|slice|unique|merge|diff)|iterator_to_array|u[ak]?sort|array_walk)$/;

const isName = (node: SyntaxNode | undefined): node is SyntaxNode =>
  node !== undefined && ['name', 'qualified_name', 'relative_name', 'relative_scope'].includes(node.type);
const isClosure = (node: SyntaxNode | undefined): node is SyntaxNode =>
  node?.type === 'anonymous_function' || node?.type === 'arrow_function';

export function stringValue(node: SyntaxNode | undefined): string | undefined {
  const isPlain = node?.type.endsWith('string') && node.children.every(({ type }) => /^(string_|escape_)/.test(type));
  return isPlain ? node?.text.slice(1, -1) : undefined;
}

/** What stands before `::`, after `new` or after `instanceof`. */
export function lowerClassName(source: Source, node: SyntaxNode | undefined): Expr {
  return isName(node) ? source.named('class', node.text) : source.lower(node);
}

function lowerScope(source: Source, node: SyntaxNode | undefined): Expr {
  const { b, owner } = source;
  // These keep the receiver, which a result of type `static` stands for.
  if (owner && node?.text === 'static') return b.self(owner.index);
  if (node?.type === 'relative_scope') return lowerClassName(source, node);
  return b.used(lowerClassName(source, node), node?.line ?? 0);
}

const argumentNodes = (call: SyntaxNode): SyntaxNode[] =>
  call.child('arguments')?.children.map((argument) => argument.children.at(-1) ?? argument) ?? [];

function lowerArguments(source: Source, call: SyntaxNode): Expr[] {
  return argumentNodes(call).map((node) => {
    const keyword = node.parent?.type === 'argument' ? node.parent.field('name')?.text : undefined;
    const value = source.lower(node);
    if (node.type === 'variadic_unpacking') return source.b.spread(value);
    return keyword ? source.b.keyword(keyword, value) : value;
  });
}

/** `f(...)` makes a closure of `f`, and does not call it. */
function finishCall(source: Source, node: SyntaxNode, callee: Expr, line: number): Expr {
  const { b } = source;
  if (node.child('arguments')?.child('variadic_placeholder')) return b.used(callee, line);
  return b.called(b.call(callee, lowerArguments(source, node)), line);
}

export function lowerMethodCall(source: Source, node: SyntaxNode): Expr {
  const scope = node.field('scope');
  const object = scope ? lowerScope(source, scope) : source.lower(node.field('object'));
  const name = node.field('name');
  if (name?.type !== 'name') source.lower(name);
  const callee = name?.type === 'name' ? source.b.member(object, methodKey(name.text)) : UNKNOWN;
  return finishCall(source, node, callee, name?.line ?? node.line);
}

export function lowerFunctionCall(source: Source, node: SyntaxNode): Expr {
  const { b } = source;
  const target = node.field('function');
  if (!isName(target)) return finishCall(source, node, source.lower(target), node.line);
  const name = target.text.replace(/^\\/, '');
  const callee = source.named('function', target.text);
  const [first, second] = argumentNodes(node);
  const title = (name === 'it' || name === 'test') && !source.owner ? stringValue(first) : undefined;
  if (title && isClosure(second)) {
    lowerPestTest(source, node, title, second);
    return UNKNOWN;
  }
  const isMap = name === 'array_map';
  if (!isMap && !KEEPS_ELEMENTS.test(name) && !GIVES_ELEMENT.test(name))
    return finishCall(source, node, callee, node.line);

  b.called(b.call(callee), node.line);
  const items = source.lower(isMap ? second : first);
  const element = source.elementOf(items);
  const [callback = UNKNOWN] = argumentNodes(node)
    .filter((_, index) => index !== (isMap ? 1 : 0))
    .map((argument) => (isClosure(argument) ? lowerClosure(source, argument, element) : source.lower(argument)));
  if (isMap) return source.itemsOf(b.call(callback));
  return GIVES_ELEMENT.test(name) ? element : items;
}

export function lowerConstruction(source: Source, node: SyntaxNode): Expr {
  const { b, owner } = source;
  const target = node.firstChild;
  if (target?.type === 'anonymous_class') {
    const args = lowerArguments(source, target);
    return b.construct(lowerClass(source, target), args);
  }
  const made = b.called(b.construct(lowerClassName(source, target), lowerArguments(source, node)), node.line);
  return owner && target?.text === 'static' ? b.self(owner.index) : made;
}

/** `$object->name`, `Type::$name`, `Type::NAME` and `Type::class`. */
export function lowerMember(source: Source, node: SyntaxNode): Expr {
  const { b } = source;
  const [left, name] = node.children;
  const isStatic = node.child('::') !== undefined;
  const object = isStatic ? lowerScope(source, left) : source.lower(left);
  if (isStatic && name?.text === 'class') return object;
  if (isStatic) return b.used(b.member(object, name?.text ?? ''), node.endLine);
  if (name?.type === 'name') return b.member(object, `$${name.text}`);
  source.lower(name);
  return UNKNOWN;
}
