// Changes JSON, with or without comments, and keeps every other byte. jsonc-parser's own `modify` does not: it
// reformats the neighbouring lines, and drops the comments beside what it removes.
import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { UserError } from '../../platform/errors.ts';
import { lineEnding } from '../edit.ts';

export function parseJson(text: string): Node {
  const errors: ParseError[] = [];
  let tree: Node | undefined;
  try {
    tree = parseTree(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true });
  } catch {
    throw new UserError('it is nested too deeply');
  }
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split('\n').length;
    throw new UserError(`it is not valid JSON (${printParseErrorCode(error.error)} on line ${line})`);
  }
  if (tree?.type !== 'object') throw new UserError('it does not hold a JSON object');
  return tree;
}

export const endOf = (node: Node): number => node.offset + node.length;

export const splice = (text: string, start: number, end: number, content = ''): string =>
  text.slice(0, start) + content + text.slice(end);

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

const indentUnit = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';

function layOut(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnit(text)).replaceAll('\n', lineEnding(text) + indent);
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** Adds a last member to an object, or with no `key` to an array. */
export function append(text: string, parent: Node, value: unknown, key?: string): string {
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const close = endOf(parent) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const last = parent.children?.at(-1);
  const eol = lineEnding(text);
  const outer = indentAt(text, parent.offset);
  const closesOnOwnLine = text.slice(at, close).includes('\n');

  if (last && !closesOnOwnLine) return splice(text, endOf(last), endOf(last), `, ${label}${JSON.stringify(value)}`);
  const indent = last ? indentAt(text, last.offset) : outer + indentUnit(text);
  const member = eol + indent + label + layOut(text, value, indent);
  if (!last) return closesOnOwnLine ? splice(text, at, at, member) : splice(text, at, close, member + eol + outer);
  if (commaAfter(text, last) !== undefined) return splice(text, at, at, `${member},`);
  return splice(splice(text, at, at, member), endOf(last), endOf(last), ',');
}

export function replace(text: string, node: Node, value: unknown): string {
  return splice(text, node.offset, endOf(node), layOut(text, value, indentAt(text, node.offset)));
}

/** Takes a value out of its array, or out of its object together with its key. */
export function remove(text: string, value: Node): string {
  const member = value.parent?.type === 'property' ? value.parent : value;
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const ownComma = commaAfter(text, member);
  const comma = ownComma ?? (previous && commaAfter(text, previous));
  const rest = ownComma === undefined ? text : splice(text, ownComma, ownComma + 1);

  const spaceStart = text.slice(0, member.offset).trimEnd().length;
  // Pulling the rest of this line up could put it behind a comment.
  const keepsBreak =
    text.slice(spaceStart, member.offset).includes('\n') && !/^[ \t]*\r?\n/.test(rest.slice(endOf(member)));
  const without = splice(rest, keepsBreak ? member.offset : spaceStart, endOf(member));
  return comma === undefined || ownComma !== undefined ? without : splice(without, comma, comma + 1);
}
