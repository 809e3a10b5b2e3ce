// What a node of the graph shows of a declaration, in languages that write doc comments above it.
import type { SymbolInfo } from '../facts.ts';
import type { SyntaxNode } from './tree.ts';

/** The comments that stand directly above a node, without their markers. */
export function docAbove(node: SyntaxNode): string | undefined {
  const comments: string[] = [];
  let below = node;
  for (let above = node.previous; above?.type.endsWith('comment'); above = above.previous) {
    const trailsCode =
      above.previous?.isNamed && above.previous.endLine === above.line && !above.previous.type.endsWith('comment');
    if (above.endLine < below.line - 1 || trailsCode) break;
    comments.unshift(above.text.trimEnd());
    below = above;
  }
  return comments.join('\n').replace(/\*+\/$|^[ \t]*(\/\/[/!]?|\/\*+|\*(?!\/))[ \t]?/gm, '') || undefined;
}

/** The lines, doc comment and signature of a declaration. The signature is the text before `body`. */
export function describe(node: SyntaxNode, body?: SyntaxNode): Omit<SymbolInfo, 'kind'> {
  const signature = node.text.slice(0, body && body.start - node.start);
  return { line: node.line, endLine: node.endLine, signature, doc: docAbove(node) };
}
