// Python's built-in containers, and the methods that its syntax calls.
import type { FactsBuilder } from '../builder.ts';
import { OUTSIDE, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import { AWAITED } from './library.ts';

/** The result of a method. With a line, the call is also recorded. */
export function invoke(b: FactsBuilder, object: Expr, method: string, args: Expr[] = [], line?: number): Expr {
  if (object === UNKNOWN || object === OUTSIDE) return object;
  const call = b.call(b.member(object, method), args);
  return line === undefined ? call : b.implied(call, line);
}

export function awaited(b: FactsBuilder, value: Expr): Expr {
  return b.unwrap(value, AWAITED);
}

export function elementOf(b: FactsBuilder, iterable: Expr, line?: number): Expr {
  return invoke(b, invoke(b, iterable, '__iter__', [], line), '__next__', [], line);
}

export function asyncElementOf(b: FactsBuilder, iterable: Expr, line?: number): Expr {
  return awaited(b, invoke(b, invoke(b, iterable, '__aiter__', [], line), '__anext__', [], line));
}

/** The key under which a named tuple has the field at this position. */
export const positionKey = (position: number): string => `position ${position}`;

/** One position of a tuple, named or not, and `otherwise` for anything else. */
export function itemAt(b: FactsBuilder, value: Expr, position: number, otherwise: Expr): Expr {
  if (value === UNKNOWN || value === OUTSIDE) return value;
  return b.item(value, position, b.first(b.member(value, positionKey(position)), otherwise));
}

/** A class of the `builtins` outline, whatever the file itself calls by that name. */
function builtin(b: FactsBuilder, name: string): Expr {
  return b.member(b.module('builtins'), name);
}

export function containerOf(b: FactsBuilder, name: string, ...contents: Expr[]): Expr {
  return b.type(builtin(b, name), contents);
}

export function tupleOf(b: FactsBuilder, items: readonly Expr[]): Expr {
  return b.tuple(builtin(b, 'tuple'), items);
}

/** An instance of a class of the `typing` outline. */
export function abstractOf(b: FactsBuilder, name: string, content: Expr): Expr {
  return b.type(b.member(b.module('typing'), name), [content]);
}
