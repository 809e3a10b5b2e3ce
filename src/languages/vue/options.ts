// The Options API, in which the parts of one object become the members of `this`.
import type { Expression, ObjectExpression, ObjectPropertyKind, SpreadElement } from 'oxc-parser';
import type { Expr } from '../facts.ts';
import type { Component } from '../typescript/components/component.ts';
import { pascalCase } from '../typescript/components/markup.ts';
import { isFunction, lowerFunction } from '../typescript/lower/functions.ts';
import { withoutAssertions } from '../typescript/lower/wrappers.ts';

type Property = Exclude<ObjectPropertyKind, SpreadElement>;

/** The object in `export default {}` or `export default defineComponent({})`. */
export function optionsOf(exported: Expression): ObjectExpression | undefined {
  const bare = withoutAssertions(exported);
  const object = bare.type === 'CallExpression' ? bare.arguments[0] : bare;
  return object?.type === 'ObjectExpression' ? object : undefined;
}

/** Call it inside the component, where it also binds the names of the components that the template may use. */
export function lowerOptions(component: Component, options: ObjectExpression): void {
  const { cx, declaration } = component;
  const { b } = cx;
  const bases: Expr[] = [];
  for (const [key, property] of namedProperties(component, options)) {
    const { value } = property;
    if (value.type === 'ObjectExpression' && GROUPS.has(key)) lowerGroup(component, key, value);
    else {
      const lowered = lowerOption(component, key, property);
      // Vue calls the hooks.
      if (isFunction(value)) b.used(lowered, cx.line(property));
      if (key === 'data' || key === 'setup') bases.push(b.call(lowered));
      else if (key === 'extends') bases.push(b.type(lowered));
      else if (key === 'mixins') bases.push(cx.member(cx.elementOf(lowered), 'methods'));
    }
  }
  b.declaration(declaration).bases = bases;
}

const GROUPS = new Set(['methods', 'computed', 'watch', 'components']);

function lowerGroup(component: Component, group: string, object: ObjectExpression): void {
  const { cx, declaration } = component;
  const { b } = cx;
  for (const [key, property] of namedProperties(component, object)) {
    if (group === 'components') {
      const { value } = property;
      b.bind(
        pascalCase(key),
        value.type === 'Identifier' ? (b.boundTo(value.name) ?? b.global(value.name)) : cx.expression(value),
      );
      continue;
    }
    const value = lowerOption(component, group === 'watch' ? `watch.${key}` : key, property, group === 'computed');
    if (group === 'watch') b.used(value, cx.line(property));
    else b.addMember(declaration, key, value);
  }
}

function lowerOption({ cx, declaration }: Component, name: string, property: Property, isGetter = false): Expr {
  const { b } = cx;
  const { value } = property;
  const naming = { name, span: property, props: { member: true } };
  if (!isFunction(value)) return cx.definition(value, naming);
  const index = lowerFunction(cx, value, { naming, home: { declaration, self: b.self(declaration) } });
  if (isGetter) b.declaration(index).getter = true;
  return b.ref(index);
}

function* namedProperties({ cx }: Component, { properties }: ObjectExpression): Generator<[string, Property]> {
  for (const property of properties) {
    if (property.type === 'SpreadElement') cx.expression(property.argument);
    else yield [cx.keyOf(property.key, property.computed) ?? 'computed', property];
  }
}
