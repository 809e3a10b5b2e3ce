// How answers are written, so that every question reads alike.
import type { GraphNode, NodeKind, Role } from '../graph/model.ts';

/** A node as it appears in an answer's data. The evidence holds the whole node. */
export interface Brief {
  id: string;
  kind: NodeKind;
  name: string;
  qualname: string;
  path: string;
  line: number;
  endLine: number;
  role?: Role;
}

export function brief({ id, kind, name, qualname, path, line, endLine, role }: GraphNode): Brief {
  return { id, kind, name, qualname, path, line, endLine, role };
}

/** What to call a node: `Class.method`, a file's path, or a plain name. */
export function title(node: Brief): string {
  return node.kind === 'File' ? node.path : oneLine(node.qualname || node.name, 140);
}

/** `path:line`, or the id of a node that is in no file. */
export function place(node: Brief, line = node.line): string {
  return node.path ? `${node.path}:${Math.max(line, 1)}` : node.id;
}

/** `path:line Name`, and then any notes in brackets. */
export function row(node: Brief, ...notes: (string | false | undefined)[]): string {
  return withNotes(node.kind === 'File' ? place(node) : `${place(node)} ${title(node)}`, ...notes);
}

export function withNotes(text: string, ...notes: (string | false | undefined)[]): string {
  const given = notes.filter(Boolean);
  return given.length > 0 ? `${text} (${given.join('; ')})` : text;
}

export function oneLine(text: string, maxLength: number): string {
  const flat = text.replace(/\s+/g, ' ').trim();
  return flat.length > maxLength ? `${flat.slice(0, maxLength - 1)}…` : flat;
}

/** `1 caller`, `1,204 callers`. */
export function plural(count: number, one: string, many = `${one}s`): string {
  // `toLocaleString` would load locale data, which costs more than a whole answer.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? one : many}`;
}

/** `a, b, c and 4 more`. */
export function some(items: readonly string[], most: number): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

/** The line that ends a list which was cut, or no line. */
export function leftOut(count: number, how = 'raise limit, or narrow with in'): string[] {
  return count > 0 ? [`… ${plural(count, 'more', 'more')}; ${how}`] : [];
}

const CHARACTERS_PER_TOKEN = 4;

export function estimateTokens(text: string): number {
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN);
}

/** The leading lines that fit in a budget. */
export function fitting(lines: readonly string[], tokens: number): string[] {
  let room = tokens * CHARACTERS_PER_TOKEN;
  const firstOver = lines.findIndex((line) => {
    room -= line.length + 1;
    return room < 0;
  });
  return lines.slice(0, firstOver < 0 ? undefined : firstOver);
}

/** Lines `from` to `to` of a file's text, each after its number. */
export function numbered(source: string, from: number, to: number): string[] {
  return source
    .split(/\r?\n/, to)
    .slice(from - 1)
    .map((line, index) => `${from + index}\t${line.length > 300 ? `${line.slice(0, 300)}…` : line}`);
}
