// A bracket or quote that is still open makes a parser misread all that follows it.
import type { Parse } from './parser.ts';

const CLOSED_STRING = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g;
const COMMENT = /(?:^|\s)(?:\/\/|#\s|\/?\*).*/;

/** Parses a broken file again without its half-typed lines, and keeps the result if that was all that was wrong. */
export function mending(parse: Parse): Parse {
  return (text) => {
    const root = parse(text);
    if (!root.hasError) return root;
    const lines = text.split('\n');
    const mended = lines.map((line, index) => (isLeftOpen(line, nextCode(lines, index)) ? '' : line)).join('\n');
    const second = mended === text ? root : parse(mended);
    return second.hasError ? root : second;
  };
}

function nextCode(lines: readonly string[], index: number): string {
  return lines.slice(index + 1, index + 5).find((line) => line.trim() !== '') ?? '';
}

/** What goes on is indented further on the next line, or is closed there. */
function isLeftOpen(line: string, next: string): boolean {
  const code = line.slice(0, 1000).replace(CLOSED_STRING, '0').replace(COMMENT, '').trimEnd();
  const count = (pattern: RegExp): number => code.match(pattern)?.length ?? 0;
  const isOpen = count(/[([]/g) > count(/[)\]]/g) || /["'.]$|(?<!\w)["']|->$/.test(code.replaceAll('"""', ''));
  return isOpen && next.search(/\S/) <= line.search(/\S/) && !/^\s*[)\]]/.test(next);
}
