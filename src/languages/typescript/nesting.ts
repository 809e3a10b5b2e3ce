// The parser is native and recursive, so extreme nesting would overflow its stack and end the whole process.
import { UserError } from '../../platform/errors.ts';

/** A bracket costs the most stack, a right-nested operator such as `=>` or `else` less, and a link in a chain least. */
const BRACKET = 6;
const OPERATOR = 2;
const LINK = 1;
const MOST_BRACKETS = 500;
const LIMIT = MOST_BRACKETS * BRACKET;

/** Where a statement surely ends in code without semicolons: a line break between an operand and a word. */
const ENDS_OPERAND = /[\w$)\]}'"`]/;
const WORD_AHEAD = /[ \t]*(?!else\b)[\w$@#]/y;
const ELSE_AHEAD = /\s*else\b/y;
const NESTING_WORD = /(?:else|if|for|while|do|new|typeof|void|await|yield|keyof)\b/y;
const STRING = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/y;
const TEMPLATE_TEXT = /(?:[^`\\$]+|\\[\s\S]|\$(?!\{))*/y;

/** Estimates, in one pass and without parsing, how deep the syntax tree is, and refuses a text that is too deep. */
export function refuseExtremeNesting(text: string): void {
  if (text.length <= MOST_BRACKETS) return;
  // For each open bracket, the depth outside it, and whether it began inside a template.
  const outer: number[] = [];
  const inTemplate: boolean[] = [];
  let floor = 0;
  let depth = 0;

  const open = (template: boolean): void => {
    outer.push(floor, depth);
    inTemplate.push(template);
    depth += BRACKET;
    floor = depth;
  };
  const skipTemplateText = (from: number): number => {
    const end = matchEnd(TEMPLATE_TEXT, text, from);
    if (text[end] !== '$') return end;
    open(true);
    return end + 1;
  };

  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 32) continue;
    if (isWordCode(code)) {
      const start = at;
      while (isWordCode(text.charCodeAt(at + 1))) at++;
      if (code >= 97 && at - start < 6 && matchEnd(NESTING_WORD, text, start) > start) depth += LINK;
    } else {
      switch (text[at]) {
        case '(':
        case '[':
        case '{':
          open(false);
          break;
        case ')':
        case ']':
        case '}':
          depth = outer.pop() ?? 0;
          floor = outer.pop() ?? 0;
          if (inTemplate.pop()) at = skipTemplateText(at + 1);
          break;
        case '`':
          at = skipTemplateText(at + 1);
          break;
        case '"':
        case "'":
          at = Math.max(at, matchEnd(STRING, text, at) - 1);
          break;
        case '\\':
          at++;
          break;
        case '/':
          if (text[at + 1] === '/') at = endOf('\n', text, at) - 1;
          else if (text[at + 1] === '*') at = endOf('*/', text, at + 2) + 1;
          else if (text[at + 1] === '>') depth = Math.max(floor, depth - OPERATOR);
          break;
        case '<':
          if (text[at + 1] === '/') depth = Math.max(floor, depth - OPERATOR);
          else depth += OPERATOR;
          break;
        case '=':
          if (text[at + 1] !== '"' && text[at + 1] !== '{') depth += LINK;
          break;
        case '?':
        case '!':
        case '~':
        case '+':
        case '-':
        case '*':
        case '.':
        case ':':
          depth += LINK;
          break;
        case ',':
          depth = floor;
          break;
        case ';':
          if (depth > floor && matchEnd(ELSE_AHEAD, text, at + 1) === at + 1) depth = floor;
          break;
        case '\n':
          if (depth > floor + BRACKET && endsStatement(text, at)) depth = floor;
          break;
      }
    }
    if (depth > LIMIT) throw tooDeep();
  }
}

export function tooDeep(): UserError {
  return new UserError(`nested too deeply (the limit is about ${MOST_BRACKETS} levels)`);
}

function isWordCode(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || (code >= 48 && code <= 57) || code === 95;
}

function endsStatement(text: string, lineBreak: number): boolean {
  const last = text[lineBreak - (text[lineBreak - 1] === '\r' ? 2 : 1)] ?? '';
  return ENDS_OPERAND.test(last) && matchEnd(WORD_AHEAD, text, lineBreak + 1) > lineBreak + 1;
}

/** Where a sticky pattern's match ends, or `from` if there is none. */
function matchEnd(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : from;
}

function endOf(closer: string, text: string, from: number): number {
  const found = text.indexOf(closer, from);
  return found < 0 ? text.length : found;
}
