// What an agent's tool call does, from its name and input as Claude Code gives them.

import { realpathSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';

export interface ToolUse {
  isSearch: boolean;
  /** What a text search looked for. */
  pattern?: string;
  /** The path is from the project's root. A file outside the project gives no touch. */
  touch?: { kind: 'READ' | 'EDITED'; path: string };
}

export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

export const fieldsOf = (value: unknown): Record<string, unknown> =>
  typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};

const TOUCHES = new Map<string, 'READ' | 'EDITED'>([
  ['Read', 'READ'],
  ['Edit', 'EDITED'],
  ['MultiEdit', 'EDITED'],
  ['Write', 'EDITED'],
  ['NotebookEdit', 'EDITED'],
]);
const TEXT_SEARCHERS = /^(?:[ef]?grep|ugrep|rg|ag|ack)$/;
const FILE_SEARCHERS = /^(?:find|bfs|fd|ls|tree)$/;
const FLAG_WITH_VALUE = /^(?:-[ABCgtTmfd]|--(?:glob|type|include|exclude|exclude-dir|context|max-count))$/;
const SHELL_WORD = /(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s|;&'"\\])+|\|\||[|;&\n]/g;

/** The words of each command in a shell line, but for those that only filter another's output. */
function commandsOf(line: string): string[][] {
  const commands: string[][] = [[]];
  for (const word of line.slice(0, 4000).match(SHELL_WORD) ?? []) {
    if (/^(?:\|\||[;&\n])$/.test(word)) commands.push([]);
    else if (word === '|') commands.push(['|']);
    else commands.at(-1)?.push(word.replace(/'([^']*)'|"((?:[^"\\]|\\.)*)"/g, '$1$2'));
  }
  return commands.map((words) => (words[0] === 'git' ? words.slice(1) : words)).filter((words) => words[0] !== '|');
}

function patternIn(args: readonly string[]): string | undefined {
  const named = args.findIndex((word) => word === '-e' || word === '--regexp');
  if (named >= 0) return args[named + 1];
  return args.find((word, at) => !word.startsWith('-') && !FLAG_WITH_VALUE.test(args[at - 1] ?? ''));
}

function shellUse(line: string): ToolUse {
  const commands = commandsOf(line);
  const search = commands.find(([program = '']) => TEXT_SEARCHERS.test(program));
  if (search) return { isSearch: true, pattern: patternIn(search.slice(1)) };
  return { isSearch: commands.some(([program = '']) => FILE_SEARCHERS.test(program)) };
}

/** An agent may reach the project through a link, as with `/tmp` on macOS, and may name a file that is not there yet. */
function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const parent = resolve(path, '..');
    return parent === path ? path : join(realPath(parent), relative(parent, path));
  }
}

/** Undefined for a path outside `root`. The root itself gives an empty path. */
export function pathWithin(root: string, path: string): string | undefined {
  const inner = relative(root, realPath(resolve(root, path.slice(0, 4096))));
  return inner.split(sep)[0] === '..' || isAbsolute(inner) ? undefined : inner.replaceAll(sep, '/');
}

export function toolUse(root: string, name: string, input: Record<string, unknown>): ToolUse {
  if (name === 'Grep') return { isSearch: true, pattern: textOf(input.pattern) };
  if (name === 'Bash') return shellUse(textOf(input.command));
  const kind = TOUCHES.get(name);
  const path = kind && pathWithin(root, textOf(input.file_path ?? input.notebook_path));
  return { isSearch: name === 'Glob' || name === 'LS', touch: kind && path ? { kind, path } : undefined };
}
