// Doc comments, and the types that their YARD tags state.
import { NOTHING, OUTSIDE, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import { docAbove } from '../syntax/describe.ts';
import { type DocType, readDocType } from '../syntax/doc-types.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import type { Source } from './source.ts';

export function docOf(node: SyntaxNode): string | undefined {
  // The comment above a body's first statement, or above `private def`, lies further out.
  let statement = node;
  while (!statement.previous && statement.parent?.line === node.line) statement = statement.parent;
  if (statement.parent?.type === 'call') return docOf(statement.parent);
  return docAbove(statement)?.replace(/^#+ ?/gm, '');
}

export function parameterType(source: Source, doc: string | undefined, name: string): Expr | undefined {
  for (const [, before, types = '', after] of doc?.matchAll(/^@param\s+(?:(\w+)\s+)?\[(.*?)\](?:\s+(\w+))?/gm) ?? [])
    if ((before ?? after) === name) return lowerTypes(source, types);
  return undefined;
}

export function resultType(source: Source, doc: string | undefined): Expr | undefined {
  const types = doc && /^@return\s+\[(.*?)\]/m.exec(doc)?.[1];
  return types ? lowerTypes(source, types) : undefined;
}

function lowerTypes(source: Source, list: string): Expr {
  return lowerOptions(source, readDocType(`(${list})`).options);
}

function lowerOptions(source: Source, options: readonly DocType[]): Expr {
  return source.b.union(options.map((option) => lowerOption(source, option)));
}

function lowerOption(source: Source, { name, args }: DocType): Expr {
  const { b } = source;
  if (name === 'nil' || name === 'void') return NOTHING;
  if (name === 'self') return source.self;
  if (name === 'true' || name === 'false') return OUTSIDE;
  if (name === 'Object' || !/^[A-Z]/.test(name)) return UNKNOWN;
  if (name === 'Hash')
    return source.container('Hash', ...[0, 1].map((at) => (args[at] ? lowerOptions(source, args[at]) : UNKNOWN)));
  if (/^(Array|Set|Enumerable|Enumerator)$/.test(name))
    return source.container('Array', args.length > 0 ? lowerOptions(source, args.flat()) : UNKNOWN);
  // Type parameters are the only constants that are bound like variables.
  return b.type(b.isBound(name) ? b.name(name) : source.constant(name));
}

export function declareTypeParameters({ b }: Source, doc: string | undefined): Expr[] | undefined {
  const parameters = [...(doc?.matchAll(/^@generic (\w+)/gm) ?? [])].map(([, name = '']) => {
    const parameter = b.ref(b.declare({ kind: 'typeParameter', name }));
    b.bind(name, parameter);
    return parameter;
  });
  return parameters.length > 0 ? parameters : undefined;
}
