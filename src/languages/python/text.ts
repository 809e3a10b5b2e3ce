// Strings as they are written in the source.
import type { SyntaxNode } from '../syntax/parser.ts';

/** What stands between the quotes, with escapes left as they are. Nothing for an f-string with fields. */
export function stringValue(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== 'string' || node.child('interpolation')) return undefined;
  return node.child('string_content')?.text ?? '';
}

/** The strings of a list or tuple, or the one string itself. */
export function stringValues(node: SyntaxNode | undefined): string[] {
  const items = node?.type === 'string' ? [node] : (node?.children ?? []);
  return items.flatMap((item) => stringValue(item) ?? []);
}

/** Far more than a node keeps. */
const LONGEST_DOC = 1500;

export function docstringOf(body: SyntaxNode | undefined): string | undefined {
  const first = body?.firstChild;
  const text = first?.type === 'expression_statement' ? stringValue(first.firstChild) : undefined;
  return text?.slice(0, LONGEST_DOC).replace(/\n[ \t]+/g, '\n');
}

/** A definition up to its colon, on one line and without comments. */
export function headerOf(definition: SyntaxNode, text: string): string {
  const header = text.slice(definition.start, definition.child(':')?.start ?? definition.end);
  if (!header.includes('\n')) return header;
  return header
    .replace(/\s#[^"'\n]*$|^\s*#.*/gm, '')
    .replace(/([([])\s+/g, '$1')
    .replace(/,?\s*\n\s*([)\]])/g, '$1');
}

export function keywordArgument(call: SyntaxNode | undefined, name: string): SyntaxNode | undefined {
  return argumentsOf(call)
    .find((argument) => argument.type === 'keyword_argument' && argument.firstChild?.text === name)
    ?.field('value');
}

export function argumentsOf(call: SyntaxNode | undefined): SyntaxNode[] {
  const list = call?.field('arguments');
  return list?.type === 'generator_expression' ? [list] : (list?.children ?? []);
}
