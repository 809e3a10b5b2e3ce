// The left side of an assignment, a loop or a `with`.
import { CONSTANTS, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { containerOf, elementOf, invoke, itemAt } from './protocols.ts';
import type { Source } from './source.ts';

const SEQUENCES = new Set(['pattern_list', 'tuple_pattern', 'list_pattern', 'tuple', 'list', 'expression_list']);
const STARRED = new Set(['list_splat_pattern', 'list_splat']);

/** Calls `take` with each single target in a pattern, and the part of the value that it gets. */
export function unpack(
  source: Source,
  target: SyntaxNode | undefined,
  value: Expr,
  take: (target: SyntaxNode, value: Expr) => void,
): void {
  if (!target) return;
  const { b } = source;
  const isWrapper = target.type === 'as_pattern_target' || target.type === 'parenthesized_expression';
  if (isWrapper) {
    unpack(source, target.firstChild, value, take);
  } else if (SEQUENCES.has(target.type)) {
    const parts = target.children;
    const star = parts.findIndex((part) => STARRED.has(part.type));
    const element = elementOf(b, value);
    for (const [index, part] of parts.entries()) {
      const position = star >= 0 && index > star ? index - parts.length : index;
      if (index === star) unpack(source, part.firstChild, containerOf(b, 'list', element), take);
      else unpack(source, part, itemAt(b, value, position, element), take);
    }
  } else {
    take(target, value);
  }
}

/** Binds the variables of a comprehension, which end with it. */
export function bindTemporary(source: Source, pattern: SyntaxNode | undefined, value: Expr): void {
  unpack(source, pattern, value, (target, part) => source.b.bind(target.text, part));
}

export function assignTo(source: Source, pattern: SyntaxNode | undefined, value: Expr, type?: Expr): void {
  unpack(source, pattern, value, (target, part) => {
    if (target.type === 'identifier') assignToName(source, target.text, part, type);
    else if (target.type === 'attribute') assignToAttribute(source, target, part, type);
    else if (target.type === 'subscript') changeItem(source, target, '__setitem__');
    else source.value(target);
  });
}

export function changeItem(source: Source, subscript: SyntaxNode, method: string): void {
  const [object = UNKNOWN, ...keys] = subscript.children.map((child) => source.value(child));
  invoke(source.b, object, method, keys, subscript.endLine);
}

export function assignToName(source: Source, name: string, value: Expr, type?: Expr): void {
  const { b, frame } = source;
  const outer = frame.outerNames.get(name);
  if (outer === 'global') {
    const variable = source.top.variables.get(name);
    if (variable === undefined) b.bind(name, value, { scope: 'file', adds: true });
    else b.addInferred(variable, value);
  } else if (outer !== 'nonlocal' || !b.assign(name, value)) {
    if (frame.kind === 'function') frame.locals.add(name);
    b.bind(name, value, { type, scope: 'function' });
  }
}

function assignToAttribute(source: Source, target: SyntaxNode, value: Expr, type: Expr | undefined): void {
  const { b, frame } = source;
  const object = target.firstChild;
  const name = source.lastName(target);
  // This reaches a property's setter.
  const member = b.used(b.member(source.value(object), name), target.endLine);
  const fields = object?.text === frame.receiver ? frame.nearestClass?.fields : undefined;
  if (fields) {
    const field = fields.get(name) ?? { values: [] };
    fields.set(name, field);
    field.values.push(value);
    field.type ??= type;
  }
  if (value >= CONSTANTS.length && type === undefined) b.narrow(member, value);
}

/** Makes members of what the methods of the current class assigned. Call it at the end of the class. */
export function declareFields({ b, frame }: Source): void {
  const { declaration: owner, hasBases } = frame;
  for (const [name, { values, type }] of frame.fields) {
    if (frame.defined.has(name)) continue;
    const assigned = b.union(values);
    const inferred = hasBases ? b.first(assigned, b.member(b.super(owner), name), assigned) : assigned;
    const variable = frame.variables.get(name);
    if (variable === undefined) {
      b.addMember(owner, name, b.ref(b.declare({ kind: 'variable', name, type, inferred })));
    } else {
      b.declaration(variable).type ??= type;
      b.addInferred(variable, inferred);
    }
  }
}
