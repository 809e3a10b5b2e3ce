// Routes are declared by calls with literal arguments, which look alike in all of our languages and which the facts
// leave out. This reads them again, as words and strings nested by their brackets.
import { constantMark } from '../routes.ts';

export interface Token {
  kind: 'word' | 'string' | 'sign' | 'group';
  /** Of a string, its content. Of a group, its opening bracket. */
  text: string;
  line: number;
  endLine: number;
  inner: Token[];
}

/** The syntax that could hide a bracket or a quote. */
export interface Dialect {
  comment: RegExp;
  /** Its groups hold the content. */
  string: RegExp;
}

const SLASHES = /\/\/.*|\/\*[\s\S]*?\*\//;
const QUOTED = /"((?:\\.|[^"\\\n])*)"|'((?:\\.|[^'\\\n])*)'/;

export const C_LIKE: Dialect = {
  comment: SLASHES,
  string: new RegExp(`[@$]*(?:${QUOTED.source}|\`((?:\\\\.|[^\`\\\\])*)\`)`),
};
/** A single quote may also start a lifetime. */
export const RUST: Dialect = { comment: SLASHES, string: /"((?:\\[\s\S]|[^"\\])*)"|'(\\?.)'/ };
export const PHP: Dialect = { comment: new RegExp(`${SLASHES.source}|#(?!\\[).*`), string: QUOTED };
export const SCRIPT: Dialect = {
  comment: /#.*/,
  string: new RegExp(`[rbfu]{0,2}(?:"""([\\s\\S]*?)"""|'''([\\s\\S]*?)'''|${QUOTED.source})`),
};

const DEEPEST = 200;
const NO_TOKENS: Token[] = [];

export function tokenize(text: string, { comment, string }: Dialect): Token[] {
  const pattern = new RegExp(
    `(\\n)|(${comment.source})|(${string.source})|[\\w$\\u0080-\\uffff]+|::|->|=>|:=|\\?\\.|[=!<>]=+|\\S`,
    'g',
  );
  const top: Token = { kind: 'group', text: '', line: 1, endLine: 1, inner: [] };
  const open = [top];
  let line = 1;
  for (const [match, newline, skipped, quoted, ...contents] of text.matchAll(pattern)) {
    const start = line;
    const around = open.at(-1) as Token;
    if (newline) line++;
    else if (skipped || quoted) line += match.split('\n').length - 1;
    if (newline || skipped) continue;
    const token: Token = { kind: 'sign', text: match, line: start, endLine: line, inner: NO_TOKENS };
    if (quoted) Object.assign(token, { kind: 'string', text: contents.find((content) => content !== undefined) ?? '' });
    else if (/^[\w$\u0080-\uffff]/.test(match)) token.kind = 'word';
    else if (')]}'.includes(match)) {
      if (open.length > 1) (open.pop() as Token).endLine = line;
      continue;
    } else if ('([{'.includes(match) && open.length < DEEPEST)
      open.push(Object.assign(token, { kind: 'group', inner: [] }));
    around.inner.push(token);
  }
  return top.inner;
}

export const isSign = (token: Token | undefined, ...signs: string[]): boolean =>
  token?.kind === 'sign' && signs.includes(token.text);
export const isGroup = (token: Token | undefined, bracket: string): token is Token & { kind: 'group' } =>
  token?.kind === 'group' && token.text === bracket;

/** The tokens between two commas. */
export type Argument = readonly Token[];

export function splitAtCommas(tokens: readonly Token[]): Argument[] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (isSign(token, ',')) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter((part) => part.length > 0);
}

/** The text of an argument that is one string or symbol. */
export function textOf(argument: Argument | undefined): string | undefined {
  const [first, second] = argument ?? [];
  if (isSign(first, ':') && argument?.length === 2) return second?.text;
  return first?.kind === 'string' && !second ? first.text : undefined;
}

/** Like `textOf`, but it may also be a constant, or constants and strings added together. */
export function prefixOf(argument: Argument | undefined): string | undefined {
  const isPlain = (token: Token): boolean =>
    token.kind === 'word' || token.kind === 'string' || isSign(token, '.', '::', '+');
  if (!argument?.every(isPlain)) return undefined;
  const terms = argument.filter((token, at) => token.kind !== 'sign' && !isSign(argument[at + 1], '.', '::'));
  return terms.map(({ kind, text }) => (kind === 'word' ? constantMark(text) : text)).join('');
}

/** The texts of an argument that is one string or a list of them. */
export function textsOf(argument: Argument | undefined): string[] {
  const list = argument?.at(-1)?.kind === 'group' ? splitAtCommas(argument.at(-1)?.inner ?? []) : [argument];
  return list.flatMap((item) => textOf(item) ?? []);
}

const isNamed = ([name, sign]: Argument): boolean => name?.kind !== 'sign' && isSign(sign, '=', ':', '=>');

export const positional = (args: readonly Argument[]): Argument[] => args.filter((argument) => !isNamed(argument));

/** The value of a named argument, or of an entry in an argument that is an object or an array. */
export function option(args: readonly Argument[], ...names: string[]): Argument | undefined {
  const entries = args.flatMap((argument) =>
    argument.length === 1 && argument[0]?.kind === 'group' ? splitAtCommas(argument[0].inner) : [argument],
  );
  const unmarked = entries.map((entry) => (isSign(entry[0], ':') ? entry.slice(1) : entry));
  return unmarked.find((entry) => isNamed(entry) && names.includes(entry[0]?.text ?? ''))?.slice(2);
}

/** Like `textsOf`, for prefixes. */
export function prefixesOf(argument: Argument | undefined): string[] {
  const only = prefixOf(argument);
  return only === undefined ? textsOf(argument) : [only];
}
