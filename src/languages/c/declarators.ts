// C wraps a declared name in its pointers, arrays and parameter lists. Only the last of those matter here.
import type { SyntaxNode } from '../syntax/tree.ts';

export interface Declarator {
  name?: SyntaxNode;
  /** The parameter list, if it is a function or points to one. */
  signature?: SyntaxNode;
  isFunctionPointer: boolean;
  value?: SyntaxNode;
}

export function unwrap(outermost: SyntaxNode | undefined): Declarator {
  const found: Declarator = { isFunctionPointer: false };
  let node = outermost;
  while (node?.type.endsWith('declarator') && node.type !== 'structured_binding_declarator') {
    if (node.type === 'init_declarator') found.value = node.field('value');
    if (node.type.endsWith('function_declarator')) {
      found.signature = node.field('parameters');
      found.isFunctionPointer = false;
    } else if (found.signature && node.type.endsWith('pointer_declarator')) found.isFunctionPointer = true;
    const isWrapper =
      node.type === 'reference_declarator' ||
      node.type.includes('parenthesized') ||
      node.type === 'attributed_declarator';
    node =
      node.field('declarator') ??
      (isWrapper ? node.children.find(({ type }) => !type.includes('modifier')) : undefined);
  }
  found.name = node;
  return found;
}

/** `a::B<T>::c` as its three names. */
export function segmentsOf(name: SyntaxNode | undefined): string[] {
  if (!name) return [];
  if (name.type === 'qualified_identifier')
    return [...segmentsOf(name.field('scope')), ...segmentsOf(name.field('name'))];
  if (name.type === 'nested_namespace_specifier') return name.children.flatMap(segmentsOf);
  if (name.type.startsWith('template_')) return segmentsOf(name.field('name'));
  if (name.type === 'dependent_name') return segmentsOf(name.firstChild);
  return [name.type.startsWith('operator') ? name.text.replace(/\s|(?<=[\w*&>])\(.*/gs, '') : name.text];
}

export const hasKeyword = (node: SyntaxNode, keyword: string): boolean =>
  node.allChildren.some(
    (child) => child.fieldName === undefined && child.end - child.start === keyword.length && child.text === keyword,
  );
