import { UNKNOWN } from '../expressions.ts';
import type { DeclarationIndex, Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import type { Decorator, Source } from './source.ts';

/** Outermost first. */
export function decoratorsOf(source: Source, decorated: SyntaxNode): Decorator[] {
  if (decorated.type !== 'decorated_definition') return [];
  return decorated.children.flatMap(({ type, firstChild: node }) =>
    type === 'decorator' && node ? [{ name: source.lastName(node), node }] : [],
  );
}

/**
 * Gives what the decorators make of a definition. They run where it stands, but it also depends on them and on their
 * arguments, so both get an edge.
 */
export function applyDecorators(source: Source, decorators: readonly Decorator[], definition: DeclarationIndex): Expr {
  const { b } = source;
  let result = b.ref(definition);
  for (const { name, node } of decorators.toReversed()) {
    if (isAccessor(name)) return UNKNOWN;
    const decorator = b.onBehalfOf(definition, () => source.value(node));
    result = b.call(decorator, [result]);
    b.implied(node.type === 'call' ? decorator : result, node.line);
  }
  return result;
}

/** Whether this decorator adds to a property that is already defined. */
export function isAccessor(name: string): boolean {
  return name === 'setter' || name === 'deleter' || name === 'getter';
}
