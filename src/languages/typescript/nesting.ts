// The parser is native and recursive, so extreme nesting would overflow its stack and end the whole process.
import { codeUnits } from '../../platform/code-units.ts';
import { UserError } from '../../platform/errors.ts';

/** What each costs in stack, roughly: a bracket, an element, and an operator or keyword. */
const BRACKET = 6;
const ELEMENT = 2;
const LINK = 1;
const MOST_BRACKETS = 500;
const LIMIT = MOST_BRACKETS * BRACKET;

/** Where a statement surely ends in code without semicolons: a line break between an operand and a word. */
const ENDS_OPERAND = /[\w$)\]}'"`]/;
const WORD_AHEAD = /[ \t]*(?!else\b)[\w$@#]/y;
const ELSE_AHEAD = /\s*else\b/y;
const NESTING_WORDS = 'case else if for while with do new typeof void delete await yield keyof extends as'.split(' ');
/** By length and first letter, which rule out nearly every other word. */
const wordSlot = (length: number, firstCode: number): number => length * 128 + firstCode;
const NESTING_WORD_AT: (string | undefined)[] = new Array(wordSlot(8, 0)).fill(undefined);
for (const word of NESTING_WORDS) NESTING_WORD_AT[wordSlot(word.length, word.charCodeAt(0))] = word;

/** Estimates, in one pass and without parsing, how deep the syntax tree is, and refuses a text that is too deep. */
export function refuseExtremeNesting(text: string): void {
  if (text.length > MOST_BRACKETS) new DepthGauge(text).scan();
}

export function tooDeep(): UserError {
  return new UserError(`nested too deeply (the limit is about ${MOST_BRACKETS} levels)`);
}

class DepthGauge {
  private depth = 0;
  /** The depth just inside the innermost bracket, to which a comma or the end of a statement returns. */
  private floor = 0;
  /** Open lists of type arguments, which commas do not end. */
  private angles = 0;
  /** For each open bracket: the floor and depth outside it, and 1 if it is a template's `${`. */
  private readonly outer: number[] = [];

  private readonly units: Uint16Array;

  constructor(private readonly text: string) {
    this.units = codeUnits(text);
  }

  scan(): void {
    const { units } = this;
    for (let at = 0; at < units.length; at++) {
      const code = units[at] as number;
      if (code === 32) continue;
      at = isWordCode(code) ? this.word(at) : this.mark(at);
      if (this.depth > LIMIT || this.angles > MOST_BRACKETS) throw tooDeep();
    }
  }

  /** This and the next two return the offset of the last character that they read. */
  private word(start: number): number {
    const { text, units } = this;
    let last = start;
    while (last + 1 < units.length && isWordCode(units[last + 1] as number)) last++;
    const word = last - start < 7 ? NESTING_WORD_AT[wordSlot(last + 1 - start, units[start] as number)] : undefined;
    if (word && text.startsWith(word, start)) this.depth = word === 'case' ? this.floor : this.depth + LINK;
    return last;
  }

  private mark(at: number): number {
    const { text, units } = this;
    const mark = String.fromCharCode(units[at] as number);
    const next = at + 1 < units.length ? String.fromCharCode(units[at + 1] as number) : '';
    switch (mark) {
      case '(':
      case '[':
      case '{':
        this.open(0);
        break;
      case ')':
      case ']':
      case '}':
        return this.close() ? this.quoted(at, '`') : at;
      case ',':
        this.depth = this.floor;
        break;
      case ';':
        if (this.depth > this.floor && !matches(ELSE_AHEAD, text, at + 1)) this.endStatement();
        break;
      case '\n':
        if (this.depth > this.floor + BRACKET && endsStatement(text, at)) this.endStatement();
        break;
      case '"':
      case "'":
      case '`':
        return this.quoted(at, mark);
      case '\\':
        return at + 1;
      case '/':
        if (next === '/') return endOf('\n', text, at) - 1;
        if (next === '*') return endOf('*/', text, at + 2) + 1;
        if (next === '>') this.add(-ELEMENT);
        break;
      case '<':
        this.add(next === '/' ? -ELEMENT : ELEMENT);
        if (next !== '/' && isWordCode(text.charCodeAt(at - 1))) this.angles++;
        break;
      case '>':
        if (this.angles > 0) this.angles--;
        break;
      case '=':
        // Attributes stand side by side.
        if (next !== '"' && next !== '{') this.add(LINK);
        break;
      case '|':
      case '&':
        // So do the options of a union.
        if (next === mark) this.add(LINK);
        break;
      case '.':
      case ':':
      case '?':
      case '!':
      case '~':
      case '+':
      case '-':
      case '*':
        this.add(LINK);
    }
    return at;
  }

  /** A quote that its line does not close is no string, but part of a regular expression or an element's text. */
  private quoted(start: number, quote: string): number {
    const { text, units } = this;
    for (let at = start + 1; at < units.length; at++) {
      const character = String.fromCharCode(units[at] as number);
      if (character === quote) return at;
      if (character === '\\') at++;
      else if (quote !== '`') {
        if (character === '\n') break;
      } else if (character === '$' && text[at + 1] === '{') {
        this.open(1);
        return at + 1;
      }
    }
    return start;
  }

  private open(isTemplate: number): void {
    this.outer.push(this.floor, this.depth, isTemplate);
    this.depth += BRACKET;
    this.floor = this.depth;
  }

  /** Returns whether a template goes on after it. */
  private close(): boolean {
    const isTemplate = this.outer.pop() === 1;
    this.depth = this.outer.pop() ?? 0;
    this.floor = this.outer.pop() ?? 0;
    return isTemplate;
  }

  private add(cost: number): void {
    this.depth = Math.max(this.floor, this.depth + cost);
  }

  private endStatement(): void {
    this.depth = this.floor;
    this.angles = 0;
  }
}

function isWordCode(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || (code >= 48 && code <= 57) || code === 95;
}

function endsStatement(text: string, lineBreak: number): boolean {
  const last = text[lineBreak - (text[lineBreak - 1] === '\r' ? 2 : 1)] ?? '';
  return ENDS_OPERAND.test(last) && matches(WORD_AHEAD, text, lineBreak + 1);
}

function matches(sticky: RegExp, text: string, from: number): boolean {
  sticky.lastIndex = from;
  return sticky.test(text);
}

function endOf(closer: string, text: string, from: number): number {
  const found = text.indexOf(closer, from);
  return found < 0 ? text.length : found;
}
