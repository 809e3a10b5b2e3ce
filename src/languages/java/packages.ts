// A package is a namespace, wherever its files lie.
import type { FactsBuilder } from '../builder.ts';
import type { Expr } from '../facts.ts';
import type { Semantics } from '../language.ts';

export const CALL_KEY = '<call>';
export const CONSTRUCTOR_KEY = '<init>';
/** Where Kotlin publishes its extensions of the project's classes. */
export const EXTENSIONS = 'kotlin extensions';

export const packageNamespace = (name: string): string => `jvm ${name}`;

export const semantics: Semantics = {
  family: 'jvm',
  locate: () => 'outside',
  callKey: CALL_KEY,
  constructorKey: CONSTRUCTOR_KEY,
  inheritance: 'linear',
  extensionNamespace: () => EXTENSIONS,
  inheritsOverloads: true,
  staticallyTyped: true,
};

/** A package, a class or its member, by its full name. Packages are in lower case and classes are not. */
export function byFullName(b: FactsBuilder, parts: readonly string[]): Expr {
  const firstClass = parts.findIndex((part) => /^[\p{Lu}$]/u.test(part));
  if (firstClass < 0) return b.namespace(packageNamespace(parts.join('.')));
  const home = b.namespace(packageNamespace(parts.slice(0, firstClass).join('.')));
  const top = parts[firstClass] as string;
  const outermost = b.first(b.member(home, top), b.member(b.module(''), top));
  return parts.slice(firstClass + 1).reduce((holder, part) => b.member(holder, part), outermost);
}
