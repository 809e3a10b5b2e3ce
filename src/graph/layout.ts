// What can be told of code from its text and its path alone, in any language.
import { posix } from 'node:path';
import type { GraphNode } from './model.ts';

/** Whether the node has a body that runs when it is called, rather than when its file is loaded. */
export function isRunnable(node: GraphNode): boolean {
  return node.kind === 'Function' || node.kind === 'Test';
}

const DECORATOR = /^\s*(@|#\[)/;
const STRING_OR_COMMENT = /"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|\s(\/\/|#\s).*/g;

/**
 * The first line after a function's decorators and signature, which run when it is defined and not when it is called.
 * A body on the signature's own line cannot be told from it, and counts from there.
 */
export function bodyStart(node: GraphNode, lines: readonly string[]): number {
  // The signature of a test that is written as a callback is not closed until its end.
  if (node.props?.titles) return Math.min(node.line + 1, node.endLine);
  let depth = 0;
  let inDecorator = false;
  for (let line = node.line; line < node.endLine; line++) {
    const text = (lines[line - 1] ?? '').replace(STRING_OR_COMMENT, '');
    if (depth === 0) inDecorator = DECORATOR.test(text);
    depth += text.split('(').length - text.split(')').length;
    // As in `const f = memo((a) => {`, where the first bracket stays open. What follows an arrow runs only in a call.
    if (!inDecorator && (depth <= 0 || /=>|\)\s*[{(]\s*$/.test(text))) return line + 1;
  }
  return node.endLine;
}

/** One extension for all languages that call each other and share a test runner. */
export function familyOf(path: string): string {
  return posix
    .extname(path)
    .replace(/^\.([cm]?[jt]sx?|vue|svelte)$/, '.js')
    .replace(/^\.kts?$/, '.java')
    .replace(/^\.([ch](pp|xx|c|h)?)$/, '.c')
    .replace('.pyi', '.py');
}
