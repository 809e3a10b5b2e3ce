// A template is rewritten as the TypeScript that it stands for, line for line, and then lowered like any script.
import { type Parsed, parse, parseIfSound } from '../parse.ts';
import type { Piece } from './markup.ts';

/** Statements, or the head of a block. `CODE` in the pattern marks where the template's own code goes. */
interface Fragment {
  code: Piece;
  pattern: string;
  opensBlock: boolean;
}

export const CODE = '\0';

export class TemplateWriter {
  /** A number is the offset at which a block ends. */
  private readonly fragments: (Fragment | number)[] = [];
  private depth = 0;

  constructor(private readonly file: string) {}

  expression(code: Piece): void {
    this.statement(`(${CODE});`, code);
  }

  statement(pattern: string, code: Piece): void {
    this.fragments.push({ code, pattern, opensBlock: false });
  }

  /** `pattern` is what stands before the block's brace. */
  open(pattern: string, code: Piece): void {
    this.fragments.push({ code, pattern, opensBlock: true });
    this.depth++;
  }

  /** Opens a block in which the names of a parameter list have unknown values. */
  openWithNames(parameters: Piece): void {
    this.open(`(${CODE}) =>`, parameters);
  }

  close(start: number): void {
    if (this.depth === 0) return;
    this.fragments.push(start);
    this.depth--;
  }

  /** A half-typed expression is left out, and costs nothing else. */
  parse(): Parsed {
    return parseIfSound(this.write(false), 'ts') ?? parse(this.write(true), 'ts');
  }

  private write(checksEach: boolean): string {
    let text = '';
    let line = 0;
    let lineEnd = this.file.indexOf('\n');
    let written = 0;
    for (const fragment of this.fragments) {
      const start = typeof fragment === 'number' ? fragment : fragment.code.start;
      for (; lineEnd >= 0 && lineEnd < start; line++) lineEnd = this.file.indexOf('\n', lineEnd + 1);
      const code = typeof fragment === 'number' ? '};' : codeOf(fragment, checksEach);
      text += '\n'.repeat(Math.max(0, line - written)) + code;
      written = Math.max(written, line) + code.split('\n').length - 1;
    }
    return text + '}'.repeat(this.depth);
  }
}

function codeOf({ code, pattern, opensBlock }: Fragment, isChecked: boolean): string {
  // A comment at the end would swallow the rest of the pattern.
  const head = pattern.replace(CODE, () => code.text.replace(/(?:^|\s)\/\/[^\n'"`]*$/, ''));
  const isSound = !isChecked || parseIfSound(opensBlock ? `${head} {}` : head, 'ts');
  return (isSound ? head : '') + (opensBlock ? ' {' : '');
}

/** The part of a piece that a regular expression with the `d` flag captured. */
export function captured({ start }: Piece, match: RegExpExecArray | null, group: number): Piece | undefined {
  const range = match?.indices?.[group];
  return range && { text: match[group] as string, start: start + range[0] };
}
