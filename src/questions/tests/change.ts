// From a diff to the symbols that it changes.
import { posix } from 'node:path';
import type { GraphNode } from '../../graph/model.ts';
import { groupBy } from '../../platform/collections.ts';
import type { FileChange, Hunk } from '../../platform/diff.ts';
import type { Context } from '../question.ts';
import { Sources } from './sources.ts';

export interface ChangedSymbol {
  /** The innermost symbol around the edit. A `File` stands for its imports and top-level code, or for all of it. */
  node: GraphNode;
  /** The lines that were edited, or that follow a removal. None when the whole symbol is meant. */
  lines: number[];
  /** The added and removed text. */
  text: string;
}

export interface Change {
  symbols: ChangedSymbol[];
  /** Changed files that are not code in the graph: config, data, documents, and whatever was deleted. */
  otherFiles: FileChange[];
}

export async function changeOf(context: Context, files: readonly FileChange[]): Promise<Change> {
  const sources = new Sources(context);
  const found = await context.graph.find({ paths: files.map(({ path }) => path) });
  const nodesByPath = groupBy(found, ({ path }) => path);
  const change: Change = { symbols: [], otherFiles: [] };
  for (const file of files) {
    const nodes = nodesByPath.get(file.path) ?? [];
    const fileNode = nodes.find((node) => node.kind === 'File' && node.props?.language);
    if (!fileNode || file.status === 'deleted') change.otherFiles.push(file);
    else if (file.status === 'added') change.symbols.push({ node: fileNode, lines: [], text: '' });
    else change.symbols.push(...editedSymbols(fileNode, nodes, file.hunks, await sources.lines(file.path)));
  }
  return change;
}

/** The change that asks about these nodes as a whole. */
export function wholeChange(nodes: readonly GraphNode[]): Change {
  const isCode = (node: GraphNode): boolean => node.kind !== 'File' || Boolean(node.props?.language);
  return {
    symbols: nodes.filter(isCode).map((node) => ({ node, lines: [], text: '' })),
    otherFiles: nodes.filter((node) => !isCode(node)).map(({ path }) => ({ path, status: 'edited', hunks: [] })),
  };
}

function editedSymbols(
  file: GraphNode,
  nodes: readonly GraphNode[],
  hunks: readonly Hunk[],
  lines: readonly string[],
): ChangedSymbol[] {
  // To edit what a test declares is to edit the test.
  const tests = nodes.filter(({ kind }) => kind === 'Test');
  const isInTest = ({ kind, line, endLine }: GraphNode): boolean =>
    kind !== 'Test' && tests.some((test) => test.line < line && endLine <= test.endLine);
  const innermostFirst = nodes
    .filter((node) => node.qualname !== '' && !isInTest(node))
    .sort((a, b) => a.endLine - a.line - (b.endLine - b.line) || b.qualname.length - a.qualname.length);
  const changed = new Map<GraphNode, ChangedSymbol>();
  const note = (node: GraphNode, line: number, text: string): void => {
    if ((node.kind === 'File' || node.kind === 'Class') && isInert(text, file.path)) return;
    const symbol = changed.get(node) ?? { node, lines: [], text: '' };
    changed.set(node, symbol);
    if (symbol.lines.at(-1) !== line) symbol.lines.push(line);
    symbol.text += `${text}\n`;
  };

  for (const hunk of hunks) {
    const after = hunk.start + hunk.added.length;
    const near = innermostFirst.filter((node) => node.line <= after && node.endLine >= hunk.start - 1);
    const around = (line: number): GraphNode[] => near.filter((node) => node.line <= line && line <= node.endLine);
    for (const [offset, text] of hunk.added.entries())
      note(around(hunk.start + offset)[0] ?? file, hunk.start + offset, text);
    for (const text of hunk.removed) {
      const owners = formerOwners(text, hunk, near, lines);
      for (const node of owners.length > 0 ? owners : [file]) note(node, hunk.start, text);
    }
  }
  return [...changed.values()];
}

/** What may stand at the depth of a symbol's first line and still be part of it. */
const DECORATOR_OR_CLOSER = /^\s*(@|#\[|[)\]}])/;

/**
 * The graph knows only today's text, so a removed line is placed by its depth among the symbols that touch the gap. Where
 * a whole symbol went, or lost its name, the symbol around it has changed, since nothing leads from the old name to its
 * users.
 */
function formerOwners(text: string, hunk: Hunk, near: readonly GraphNode[], lines: readonly string[]): GraphNode[] {
  const after = hunk.start + hunk.added.length;
  const spans = (node: GraphNode): boolean => node.line < hunk.start && node.endLine >= after;
  const holds = (node: GraphNode): boolean => {
    const depth = indentOf(text) - indentOf(lines[node.line - 1] ?? '');
    if (depth !== 0) return depth > 0 && node.line < after;
    return node.line >= hunk.start
      ? mentions(text, node.name) || DECORATOR_OR_CLOSER.test(text)
      : /^\s*[)\]}]/.test(text);
  };
  const owners = near.filter((node) => spans(node) || holds(node));
  const encloses = (outer: GraphNode, inner: GraphNode): boolean => inner.qualname.startsWith(`${outer.qualname}.`);
  return owners.filter((node) => !owners.some((other) => encloses(node, other)));
}

function mentions(text: string, name: string): boolean {
  return text.split(/[^\p{L}\p{N}_$#]+/u).includes(name) || (/\W/.test(name) && text.includes(name));
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

const HASH_COMMENTS = ['.py', '.pyi', '.rb'];
const DIRECTIVE = /\/\/go:|\+build|@(jsx|vitest-|jest-)|coding[:=]/;

/** Blank lines and comments between symbols change nothing. */
function isInert(text: string, path: string): boolean {
  const comment = HASH_COMMENTS.includes(posix.extname(path))
    ? /^\s*(#|$)/
    : /^\s*(\/\/|\/\*(?!.*\*\/\s*\S)|\*(\s|\/|$)|$)/;
  return comment.test(text) && !DIRECTIVE.test(text);
}
