import type { FactsBuilder } from '../builder.ts';
import { UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { lastName, type Paths } from './paths.ts';
import { fieldKey } from './specifiers.ts';

/** The position in an `Option` or `Result` that each of their variants holds. */
const WRAPPERS: Record<string, number | undefined> = { Some: 0, Ok: 0, Err: 1 };

/** Binds the names of a pattern to the parts of a value. */
export function bindPattern(b: FactsBuilder, paths: Paths, pattern: SyntaxNode | undefined, value: Expr): void {
  const bind = (inner: SyntaxNode | undefined, part: Expr): void => bindPattern(b, paths, inner, part);
  if (!pattern) return;
  switch (pattern.type) {
    case 'identifier':
    case 'shorthand_field_identifier':
    case 'scoped_identifier':
      if (/^[a-z_]\w*$/.test(pattern.text)) b.bind(pattern.text, value);
      else b.used(paths.path(pattern), paths.line(pattern));
      return;
    case 'tuple_pattern':
      for (const [position, item] of itemsOf(pattern).entries()) bind(item, b.item(value, position));
      return;
    case 'slice_pattern':
      for (const item of pattern.children) bind(item, b.member(value, fieldKey('item')));
      return;
    case 'tuple_struct_pattern':
    case 'struct_pattern': {
      const name = pattern.field('type') as SyntaxNode;
      const wrapped = Object.hasOwn(WRAPPERS, name.text) ? WRAPPERS[lastName(name)] : undefined;
      const variant = wrapped === undefined ? b.used(paths.path(name), paths.line(name)) : UNKNOWN;
      for (const [position, item] of itemsOf(pattern).slice(1).entries()) {
        const key = fieldKey(wrapped ?? item.field('name')?.text ?? position);
        const inner = item.type === 'field_pattern' ? (item.field('pattern') ?? item.field('name')) : item;
        bind(inner, b.first(b.member(value, key), b.member(variant, key)));
      }
      return;
    }
    default:
      for (const inner of pattern.children) if (inner.fieldName !== 'condition') bind(inner, value);
  }
}

/** A `_` is a mere token, but takes a position. */
function itemsOf(pattern: SyntaxNode): SyntaxNode[] {
  return pattern.allChildren.filter(
    (child) => child.type === '_' || (child.isNamed && !child.type.endsWith('comment')),
  );
}
