// A forgiving reader of the HTML in which components are written. It reports what it meets and builds no tree.

import { tooDeep } from '../nesting.ts';

/** A stretch of the file. */
export interface Piece {
  text: string;
  start: number;
}

export interface Attribute {
  name: string;
  start: number;
  /** Without its quotes, but with any braces. */
  value?: Piece;
}

export interface Tag {
  name: string;
  start: number;
  attributes: Attribute[];
}

export type Token =
  | { kind: 'open'; tag: Tag /** What a `script` or `style` holds. */; content?: Piece }
  /** One for every `open`, also where the file leaves it out. */
  | { kind: 'close'; start: number }
  | { kind: 'code'; code: Piece };

/** Vue writes code as `{{ code }}` between tags. Svelte writes `{code}`, there and within tags. */
export type Braces = 'double' | 'single';

const VOID = new Set('area base br col embed hr img input link meta param source track wbr'.split(' '));
const TAG_NAME = /<(\/?)([A-Za-z][^\s/>{]*)/y;
const ATTRIBUTE_NAME = /[^\s=/>]+/y;
const EQUALS = /\s*=\s*/y;
const UNQUOTED = /[^\s>]*/y;
const CODE_TOKEN = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(?<![:\\])\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|\\.|[{}]/g;
/** Bounds the search for the end of half-typed code, so that a file full of `{` is still read in linear time. */
const MOST_UNCLOSED = 20;
const MOST_OPEN_TAGS = 1000;

export class MarkupReader {
  private at = 0;
  private unclosed = 0;
  private readonly open: string[] = [];
  private readonly tokens: Token[] = [];

  constructor(
    private readonly text: string,
    private readonly braces: Braces,
  ) {}

  read(): Token[] {
    const { text } = this;
    const next = this.braces === 'double' ? /<|\{\{/g : /[<{]/g;
    for (let found = next.exec(text); found; found = next.exec(text)) {
      this.at = found.index;
      if (found[0] !== '<') this.readCode();
      else if (text.startsWith('<!--', this.at)) this.at = this.endOf('-->') + 3;
      else this.readTag();
      next.lastIndex = this.at;
    }
    this.closeDownTo(0, text.length);
    return this.tokens;
  }

  private readCode(): void {
    const start = this.at + (this.braces === 'double' ? 2 : 1);
    const end = this.closingBrace(start - 1);
    if (end !== undefined) this.tokens.push({ kind: 'code', code: this.piece(start, end) });
    this.at = end ?? start;
  }

  private readTag(): void {
    const start = this.at;
    const [, slash, name] = this.take(TAG_NAME) ?? [];
    if (name === undefined) this.at++;
    else if (slash) this.closeDownTo(this.open.lastIndexOf(name), start);
    else {
      const tag = { name, start, attributes: this.readAttributes() };
      const isEmpty = this.text[this.at - 1] === '/' || VOID.has(name);
      const isRaw = !isEmpty && (name === 'script' || name === 'style');
      const content = isRaw ? this.piece(this.at + 1, this.endOf(`</${name}`)) : undefined;
      if (content) this.at += content.text.length;
      this.tokens.push({ kind: 'open', tag, content });
      if (this.open.push(name) > MOST_OPEN_TAGS) throw tooDeep();
      if (isEmpty) this.closeDownTo(this.open.length - 1, this.at);
    }
  }

  private readAttributes(): Attribute[] {
    const { text } = this;
    const attributes: Attribute[] = [];
    while (this.at < text.length && text[this.at] !== '>' && text[this.at] !== '<') {
      const start = this.at;
      const name = text[start] === '{' ? '' : this.take(ATTRIBUTE_NAME)?.[0];
      if (name === undefined) this.at++;
      else attributes.push({ name, start, value: name === '' || this.take(EQUALS) ? this.readValue() : undefined });
    }
    return attributes;
  }

  private readValue(): Piece {
    const { text } = this;
    const start = this.at;
    const quote = text[start];
    if (quote !== '"' && quote !== "'") {
      if (quote === '{') this.at = (this.closingBrace(start) ?? start) + 1;
      else this.take(UNQUOTED);
      return this.piece(start, this.at);
    }
    for (this.at++; this.at < text.length && text[this.at] !== quote; this.at++)
      if (text[this.at] === '{' && this.braces === 'single') this.at = this.closingBrace(this.at) ?? this.at;
    return this.piece(start + 1, this.at++);
  }

  private closingBrace(opening: number): number | undefined {
    const end = this.unclosed < MOST_UNCLOSED ? closingBrace(this.text, opening) : undefined;
    if (end === undefined) this.unclosed++;
    return end;
  }

  private closeDownTo(depth: number, start: number): void {
    while (depth >= 0 && this.open.length > depth) {
      this.open.pop();
      this.tokens.push({ kind: 'close', start });
    }
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  private endOf(closer: string): number {
    const found = this.text.indexOf(closer, this.at);
    return found < 0 ? this.text.length : found;
  }

  private piece(start: number, end: number): Piece {
    return { text: this.text.slice(start, end), start };
  }
}

/** The offset of the `}` that matches the `{` at `opening`. */
export function closingBrace(text: string, opening: number): number | undefined {
  let depth = 0;
  CODE_TOKEN.lastIndex = opening;
  for (let found = CODE_TOKEN.exec(text); found; found = CODE_TOKEN.exec(text)) {
    if (found[0] === '{') depth++;
    else if (found[0] === '}' && --depth === 0) return found.index;
  }
  return undefined;
}

export function attributeOf({ attributes }: Tag, name: string): Attribute | undefined {
  return attributes.find((attribute) => attribute.name === name);
}

/** `my-button` and `myButton` both give `MyButton`. */
export function pascalCase(name: string): string {
  return name.replace(/(?:^|[-_\s]+)(\w)/g, (_, letter: string) => letter.toUpperCase());
}
