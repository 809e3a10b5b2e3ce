import { CONSTANTS, OUTSIDE, UNKNOWN } from '../expressions.ts';
import type { Expr, Parameter } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { lowerType } from './annotations.ts';
import { containerOf } from './protocols.ts';
import type { Source } from './source.ts';

export interface WrittenParameter {
  name: string;
  line: number;
  stars: '' | '*' | '**';
  annotation: SyntaxNode | undefined;
  fallback: SyntaxNode | undefined;
}

export interface LoweredParameter extends WrittenParameter {
  type: Expr;
  /** What it holds when it has no annotation. */
  value: Expr;
}

export function parametersOf(definition: SyntaxNode): WrittenParameter[] {
  const written: WrittenParameter[] = [];
  for (const node of definition.field('parameters')?.children ?? []) {
    const head = node.type.endsWith('_parameter') ? (node.firstChild ?? node) : node;
    const stars = head.type === 'list_splat_pattern' ? '*' : head.type === 'dictionary_splat_pattern' ? '**' : '';
    const name = stars ? head.firstChild : head;
    if (name?.type !== 'identifier') continue;
    written.push({
      name: name.text,
      line: node.line,
      stars,
      annotation: node.field('type'),
      fallback: node.field('value'),
    });
  }
  return written;
}

/** Annotations and defaults belong to the scope around the function. */
export function lowerParameter(source: Source, written: WrittenParameter): LoweredParameter {
  const { name, line, stars, annotation, fallback } = written;
  const type = lowerType(source, annotation);
  const given = source.value(fallback);
  const value = given < CONSTANTS.length || annotation ? UNKNOWN : source.b.union([given, UNKNOWN]);
  return { name, line, stars, annotation, fallback, type, value };
}

export function signatureOf(parameters: readonly LoweredParameter[]): Parameter[] {
  return parameters.map(({ name, type, stars, fallback }) => {
    if (stars) return { name, type, rest: true };
    return fallback ? { name, type, optional: true } : { name, type };
  });
}

export function bindParameter({ b, frame }: Source, { name, stars, type, value }: LoweredParameter): void {
  frame.locals.add(name);
  if (name === frame.receiver) frame.receiver = undefined;
  if (stars === '*') b.bind(name, containerOf(b, 'tuple', type));
  else if (stars === '**') b.bind(name, containerOf(b, 'dict', OUTSIDE, type));
  else if (type === UNKNOWN) b.bind(name, value);
  else b.bind(name, type, { type });
}
