import type { Comment } from 'oxc-parser';

const DIRECTIVE =
  /^\s*(?:\/\s*<|eslint|prettier|biome-|oxlint|@ts-|tslint|istanbul|[#@]__PURE__|#(?:end)?region|[-=*/\s]+$)/;

/** A file's text, for lines, signatures and doc comments. */
export class Source {
  private readonly lineStarts = [0];
  /** Offsets are mostly asked for in order, so the search starts at the last answer. */
  private cursor = 0;

  constructor(
    readonly text: string,
    readonly comments: readonly Comment[],
  ) {
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.lineStarts.push(at + 1);
    this.lineStarts.push(text.length + 1);
  }

  lineAt(offset: number): number {
    const { lineStarts } = this;
    let line = this.cursor;
    while ((lineStarts[line] as number) > offset) line--;
    while ((lineStarts[line + 1] as number) <= offset) line++;
    this.cursor = line;
    return line + 1;
  }

  /** The comment that stands on its own directly above an offset, without its markers. */
  docAbove(offset: number): string | undefined {
    const lines: string[] = [];
    let below = offset;
    for (let index = this.countBefore(offset) - 1; index >= 0; index--) {
      const { type, value, start, end } = this.comments[index] as Comment;
      if (below - end > 200 || !/^[ \t]*\r?\n?[ \t]*$/.test(this.text.slice(end, below))) break;
      if (type === 'Block' && !DIRECTIVE.test(value))
        return lines.length > 0 ? lines.join('\n') : value.replace(/^[ \t]*\*+ ?/gm, '').trim();
      if (!this.startsLine(start)) break;
      if (!DIRECTIVE.test(value)) lines.unshift(value.trim());
      below = start;
    }
    return lines.join('\n') || undefined;
  }

  private startsLine(offset: number): boolean {
    let at = offset - 1;
    while (this.text[at] === ' ' || this.text[at] === '\t') at--;
    return at < 0 || this.text[at] === '\n';
  }

  private countBefore(offset: number): number {
    let [low, high] = [0, this.comments.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.comments[middle] as Comment).end <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
