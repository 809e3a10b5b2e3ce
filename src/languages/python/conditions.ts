// What a condition proves about the types of variables.
import { OUTSIDE, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import type { Source } from './source.ts';
import { argumentsOf } from './text.ts';

interface Proof {
  subject: SyntaxNode;
  type: Expr;
  /** False if the subject is proved not to have the type. */
  holds: boolean;
}

export interface Condition {
  value: Expr;
  whenTrue: readonly Proof[];
  whenFalse: readonly Proof[];
}

/** Asking every function in a condition whether it is a type guard would cost more than it finds. */
const GUARD_NAME = /^_*(is|has)/;
const NONE: readonly Proof[] = [];

export function lowerCondition(source: Source, node: SyntaxNode | undefined): Condition {
  switch (node?.type) {
    case 'parenthesized_expression':
      return lowerCondition(source, node.firstChild);
    case 'not_operator': {
      const { whenTrue, whenFalse } = lowerCondition(source, node.firstChild);
      return { value: OUTSIDE, whenTrue: whenFalse, whenFalse: whenTrue };
    }
    case 'boolean_operator':
      return lowerBoolean(source, node);
    case 'call':
      return { value: source.value(node), ...proofsOfCall(source, node) };
    default:
      return { value: source.value(node), whenTrue: NONE, whenFalse: NONE };
  }
}

/** Applies proofs for the rest of the current branch. */
export function assume(source: Source, proofs: readonly Proof[]): void {
  for (const { subject, type, holds } of proofs) {
    const path = pathOf(source, subject);
    if (path === undefined) continue;
    if (holds) source.b.narrow(path, type);
    else source.b.exclude(path, type);
  }
}

export function branchAssuming<Result>(source: Source, proofs: readonly Proof[], body: () => Result): Result {
  return source.b.branch(() => {
    assume(source, proofs);
    return body();
  });
}

/** A name or a chain of attributes, without recording a use. */
export function pathOf(source: Source, node: SyntaxNode | undefined): Expr | undefined {
  if (node?.type === 'identifier') return source.b.name(node.text);
  if (node?.type === 'named_expression') return pathOf(source, node.firstChild);
  const object = node?.type === 'attribute' ? pathOf(source, node.firstChild) : undefined;
  return object === undefined ? undefined : source.b.member(object, source.lastName(node));
}

function lowerBoolean(source: Source, node: SyntaxNode): Condition {
  const isAnd = node.field('operator')?.type === 'and';
  const left = lowerCondition(source, node.field('left'));
  const known = isAnd ? left.whenTrue : left.whenFalse;
  const right = branchAssuming(source, known, () => lowerCondition(source, node.field('right')));
  return isAnd
    ? { value: right.value, whenTrue: [...known, ...right.whenTrue], whenFalse: NONE }
    : {
        value: source.b.union([left.value, right.value]),
        whenTrue: either(source, left.whenTrue, right.whenTrue),
        whenFalse: [...known, ...right.whenFalse],
      };
}

function either(source: Source, left: readonly Proof[], right: readonly Proof[]): Proof[] {
  return left.flatMap((one) => {
    const other = right.find(({ subject, holds }) => holds && subject.text === one.subject.text);
    return one.holds && other ? [{ ...one, type: source.b.union([one.type, other.type]) }] : [];
  });
}

function proofsOfCall(source: Source, call: SyntaxNode): Omit<Condition, 'value'> {
  const { b } = source;
  const name = source.lastName(call);
  const [subject, classes] = GUARD_NAME.test(name) ? argumentsOf(call) : [];
  const isInstance = name === 'isinstance';
  if (subject && classes && (isInstance || name === 'issubclass')) {
    const instance = b.union(alternatives(classes).map((each) => instanceOf(source, each)));
    const type = isInstance ? instance : b.classOf(instance);
    return { whenTrue: [{ subject, type, holds: true }], whenFalse: [{ subject, type, holds: false }] };
  }
  const callee = subject && name !== 'hasattr' ? pathOf(source, call.firstChild) : undefined;
  const whenTrue = subject && callee !== undefined ? [{ subject, type: b.guard(callee), holds: true }] : NONE;
  return { whenTrue, whenFalse: NONE };
}

function alternatives(classes: SyntaxNode): SyntaxNode[] {
  const isSeveral = classes.type === 'tuple' || classes.type === 'binary_operator';
  return isSeveral ? classes.children.flatMap(alternatives) : [classes];
}

function instanceOf(source: Source, named: SyntaxNode): Expr {
  return source.b.type(pathOf(source, named) ?? UNKNOWN);
}
