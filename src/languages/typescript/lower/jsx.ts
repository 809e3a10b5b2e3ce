import type { JSXChild, JSXElement, JSXElementName, JSXFragment } from 'oxc-parser';
import { OUTSIDE, UNKNOWN } from '../../expressions.ts';
import type { Expr } from '../../facts.ts';
import type { Lowering } from './lowering.ts';

/** An element is a call of its component, whose props give callbacks their parameters. */
export function lowerJsx(cx: Lowering, node: JSXElement | JSXFragment): Expr {
  const { b, inArguments } = cx;
  let props = OUTSIDE;
  cx.inArguments = true;
  if (node.type === 'JSXElement') {
    const { name, attributes, typeArguments } = node.openingElement;
    cx.typeArguments(typeArguments);
    if (isComponent(name)) {
      const component = componentNamed(cx, name);
      b.called(b.call(component, [UNKNOWN]), cx.line(name));
      props = b.parameterOf(component, 0);
    }
    for (const attribute of attributes) {
      if (attribute.type === 'JSXSpreadAttribute') cx.expression(attribute.argument);
      else if (attribute.value && attribute.value.type !== 'Literal')
        lowerChild(cx, attribute.value, props, attribute.name.type === 'JSXIdentifier' ? attribute.name.name : '');
    }
  }
  for (const child of node.children) lowerChild(cx, child, props, 'children');
  cx.inArguments = inArguments;
  return OUTSIDE;
}

function isComponent(name: JSXElementName): boolean {
  return name.type === 'JSXMemberExpression' || (name.type === 'JSXIdentifier' && !/^[a-z]|-/.test(name.name));
}

function componentNamed(cx: Lowering, node: JSXElementName): Expr {
  if (node.type !== 'JSXMemberExpression') return node.type === 'JSXIdentifier' ? cx.b.name(node.name) : UNKNOWN;
  return cx.b.member(cx.b.used(componentNamed(cx, node.object), cx.line(node)), node.property.name);
}

function lowerChild(cx: Lowering, child: JSXChild, props: Expr, key: string): void {
  if (child.type === 'JSXText') return;
  if (child.type === 'JSXElement' || child.type === 'JSXFragment') lowerJsx(cx, child);
  else if (child.expression.type !== 'JSXEmptyExpression') cx.expression(child.expression, cx.b.member(props, key));
}
