import type { AssignmentTargetMaybeDefault, BindingIdentifier, BindingPattern, Expression } from 'oxc-parser';
import { UNKNOWN } from '../../expressions.ts';
import type { Expr } from '../../facts.ts';
import { INDEXED } from '../keys.ts';
import type { Lowering } from './lowering.ts';

export type Pattern = BindingPattern | AssignmentTargetMaybeDefault;

/** Takes a value apart, and gives each name its part. */
export function destructure(
  cx: Lowering,
  pattern: Pattern,
  value: Expr,
  give: (name: BindingIdentifier, part: Expr) => void,
): void {
  const { b } = cx;
  switch (pattern.type) {
    case 'Identifier':
      give(pattern, value);
      break;
    case 'AssignmentPattern': {
      const fallback = cx.expression(pattern.right, value);
      destructure(cx, pattern.left, b.first(value, fallback, value), give);
      break;
    }
    case 'ObjectPattern':
      for (const property of pattern.properties) {
        if (property.type === 'RestElement') {
          destructure(cx, property.argument, value, give);
          continue;
        }
        const key = cx.keyOf(property.key, property.computed);
        if (key === undefined) cx.expression(property.key as Expression);
        destructure(cx, property.value, cx.member(value, key ?? INDEXED), give);
      }
      break;
    case 'ArrayPattern':
      pattern.elements.forEach((element, position) => {
        if (element?.type === 'RestElement') destructure(cx, element.argument, value, give);
        else if (element)
          destructure(cx, element, value === UNKNOWN ? UNKNOWN : b.item(value, position, cx.elementOf(value)), give);
      });
      break;
    default:
      cx.expression(pattern);
  }
}

export function bindPattern(cx: Lowering, pattern: Pattern, value: Expr): void {
  destructure(cx, pattern, value, ({ name }, part) => cx.b.bind(name, part));
}
