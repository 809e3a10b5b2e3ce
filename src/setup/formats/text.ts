import { UserError } from '../../platform/errors.ts';
import { type Edit, lineEnding } from '../edit.ts';

/** Puts `lines` after the text and one line break, which is all that `cutBlock` takes away again. */
export function appendBlock(text: string, lines: string): string {
  return text + `${text === '' ? '' : '\n'}${lines}\n`.replaceAll('\n', lineEnding(text));
}

/** Removes the whole lines from `start` to `end`, and the line break that `appendBlock` put before them. */
export function cutBlock(text: string, start: number, end: number): string {
  const before = text.slice(0, start);
  const after = text.slice(end).replace(/^\r?\n/, '');
  return before.replace(after === '' ? /\r?\n$/ : /(?<=\n)\r?\n$/, '') + after;
}

const MARKDOWN_MARKS = ['<!-- codelore:start -->', '<!-- codelore:end -->'] as const;

/** Lines between two marks, in a file that is otherwise the user's. */
export function markedBlock(
  file: string,
  what: string,
  body: string,
  [open, close]: readonly [string, string] = MARKDOWN_MARKS,
): Edit {
  const block = `${open}\n${body}\n${close}`;
  function locate(text: string): [number, number] | undefined {
    const start = text.indexOf(open);
    if (start < 0) return undefined;
    const end = text.indexOf(close, start);
    if (end < 0) throw new UserError(`it has "${open}" with no "${close}" after it`);
    return [start, end + close.length];
  }
  return {
    file,
    what,
    add(text) {
      const span = locate(text);
      if (!span) return appendBlock(text, block);
      return text.slice(0, span[0]) + block.replaceAll('\n', lineEnding(text)) + text.slice(span[1]);
    },
    remove(text) {
      const span = locate(text);
      return span ? cutBlock(text, ...span) : text;
    },
  };
}

/** A rules file in our name, which needs `frontMatter` to be read. What the user adds to it stays. */
export function rulesFile(file: string, body: string, frontMatter: string): Edit {
  const header = `---\n${frontMatter}\n---\n`;
  const block = markedBlock(file, 'instructions', body);
  return {
    ...block,
    add: (text, found) => block.add(text || header, found),
    remove(text, found) {
      const rest = block.remove(text, found);
      return rest.replaceAll('\r', '') === header ? '' : rest;
    },
  };
}
