// Calls, and the standard functions whose result no signature could state.
import { UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { lowerType, typeArgumentsOf } from './annotations.ts';
import { abstractOf, elementOf, invoke } from './protocols.ts';
import type { Source } from './source.ts';
import { STANDARD_CALLS } from './standard-calls.ts';
import { argumentsOf } from './text.ts';

/** Built-ins that pass each item of a sequence to a function. */
const TAKES_ITEMS = new Set(['sorted', 'min', 'max', 'map', 'filter']);

export function lowerCall(source: Source, node: SyntaxNode): Expr {
  const { b } = source;
  const target = node.firstChild as SyntaxNode;
  const origin = source.originOf(target) ?? '';
  const callee = lowerCallee(source, target);
  const nodes = argumentsOf(node);
  const values: Expr[] = [];
  const args: Expr[] = [];
  let pending: Expr | undefined;

  const expected = (index: number): Expr => {
    pending ??= b.pending();
    return TAKES_ITEMS.has(origin) ? pending : b.expected(pending, index);
  };
  for (const [index, argument] of nodes.entries()) {
    if (argument.type === 'keyword_argument') {
      const value = source.value(argument.field('value'), () => expected(index));
      args.push(b.keyword(argument.firstChild?.text ?? '', value));
    } else if (argument.type === 'list_splat' || argument.type === 'dictionary_splat') {
      const whole = source.value(argument.firstChild);
      const each = argument.type === 'list_splat' ? elementOf(b, whole) : UNKNOWN;
      values.push(abstractOf(b, 'Iterable', elementOf(b, each)));
      args.push(b.spread(each));
    } else {
      const value = source.value(argument, () => expected(index));
      values.push(value);
      args.push(value);
    }
  }

  const line = target.endLine;
  const call = b.called(b.call(callee, args), line);
  if (pending !== undefined) b.fill(pending, TAKES_ITEMS.has(origin) ? itemCallback(source, values) : call);
  const standard = STANDARD_CALLS.get(origin);
  if (standard) return standard({ source, b, values, nodes, line }) ?? call;
  // What an exit stack enters may be any context manager, and no outline can say "whatever `__enter__` gives".
  const enters = target.type === 'attribute' && source.lastName(target) === 'enter_context';
  return enters ? invoke(b, values[0] ?? UNKNOWN, '__enter__', [], line) : call;
}

/** The type of a function that takes an item of the last argument. */
function itemCallback({ b }: Source, values: readonly Expr[]): Expr {
  const parameters = [{ name: '', type: elementOf(b, values.at(-1) ?? UNKNOWN) }];
  return b.ref(b.declare({ kind: 'function', name: '', parameters }));
}

function lowerCallee(source: Source, node: SyntaxNode): Expr {
  const { b } = source;
  if (node.type === 'identifier') return b.name(node.text);
  if (node.type === 'attribute') return lowerAttribute(source, node);
  // The grammar reads `[*f()]` as a call of `*f`.
  if (node.type === 'list_splat' && node.firstChild) return lowerCallee(source, node.firstChild);
  if (node.type !== 'subscript' || !/^_?[A-Z].*[a-z]/.test(source.lastName(node)) || node.child('string'))
    return source.value(node);
  // By its name this is a generic class, as in `Stack[Item]()`, and not a table of functions.
  const typeArguments = typeArgumentsOf(node).map((argument) => lowerType(source, argument));
  return b.apply(lowerCallee(source, node.firstChild as SyntaxNode), typeArguments);
}

/** Records no use of the attribute itself. */
export function lowerAttribute(source: Source, node: SyntaxNode): Expr {
  const written = node.firstChild;
  const object = written?.type === 'subscript' ? lowerCallee(source, written) : source.value(written);
  const name = source.lastName(node);
  return name === '__class__' ? source.b.classOf(object) : source.b.member(object, name);
}
