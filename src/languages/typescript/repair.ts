// Guesses at what would make a half-typed file parse. Indentation shows the structure that its brackets no longer do.

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
const STARTS_WITH_CLOSER = /^\s*(?:[)\]}>]|<\/|\/>)/;

/** Variants of the text, each with the same lines, from the one that loses least. `offsets` point at the error. */
export function* repairsAround(text: string, offsets: number[]): Generator<string> {
  const lines = text.split('\n');
  const pointedAt = offsets.map((offset) => filledLineAt(lines, text.slice(0, offset).split('\n').length - 1));
  const [errorLine = 0] = pointedAt;
  // An unfinished line is only noticed on the next one.
  const previous = filledLineAt(lines, errorLine - 1);

  const closed = withBlocksClosed(lines);
  if (closed !== text) yield closed;
  for (const line of new Set([previous, ...pointedAt])) {
    if (!STARTS_WITH_CLOSER.test(lines[line] ?? '')) yield blanked(lines, line, line);
  }
  if (closed !== text) yield withBlocksClosed(blanked(lines, errorLine, errorLine).split('\n'));
  yield blanked(lines, errorLine, errorLine);

  const inner = STARTS_WITH_CLOSER.test(lines[errorLine] ?? '') ? previous : errorLine;
  for (let head = inner; head >= 0; head = parentLine(lines, head)) {
    const last = lastLineOfBlock(lines, head);
    if (last > head) yield blanked(lines, head + 1, last);
    yield blanked(lines, head, lastLineOfStatement(lines, head));
  }
}

function blanked(lines: string[], first: number, last: number): string {
  return lines.map((line, index) => (index >= first && index <= last ? '' : line)).join('\n');
}

/** Closes the brackets of each line whose indented block is not followed by a closer. */
function withBlocksClosed(lines: string[]): string {
  const mended = [...lines];
  const open: { indent: number; closers: string }[] = [];
  let last = 0;
  for (let index = 0; index <= lines.length; index++) {
    const line = lines[index] ?? '.';
    if (isBlank(line)) continue;
    const indent = indentOf(line);
    for (let block = open.at(-1); block && block.indent >= indent; block = open.at(-1)) {
      open.pop();
      if (block.indent > indent || !STARTS_WITH_CLOSER.test(line)) mended[last] += block.closers;
    }
    const closers = unclosed(line);
    if (closers) open.push({ indent, closers });
    last = index;
  }
  return mended.join('\n');
}

function unclosed(line: string): string {
  const wanted: string[] = [];
  for (const [token] of line.matchAll(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\/\/.*|[()[\]{}]/g)) {
    const closer = CLOSERS[token];
    if (closer) wanted.push(closer);
    else if (token === wanted.at(-1)) wanted.pop();
  }
  return wanted.reverse().join('');
}

function parentLine(lines: string[], child: number): number {
  const indent = indentOf(lines[child] ?? '');
  return lines.findLastIndex((line, index) => index < child && !isBlank(line) && indentOf(line) < indent);
}

function lastLineOfBlock(lines: string[], head: number): number {
  const indent = indentOf(lines[head] ?? '');
  let next = head + 1;
  while (next < lines.length && (isBlank(lines[next] ?? '') || indentOf(lines[next] ?? '') > indent)) next++;
  return next - 1;
}

/** Goes on through lines such as `} else {`. */
function lastLineOfStatement(lines: string[], head: number): number {
  const indent = indentOf(lines[head] ?? '');
  let last = lastLineOfBlock(lines, head);
  while (STARTS_WITH_CLOSER.test(lines[last + 1] ?? '') && indentOf(lines[last + 1] ?? '') === indent) {
    last = lastLineOfBlock(lines, last + 1);
  }
  return last;
}

/** The nearest line with code, at or before this one. */
function filledLineAt(lines: string[], index: number): number {
  return Math.max(
    0,
    lines.findLastIndex((line, at) => at <= index && !isBlank(line)),
  );
}

/** Comments are often indented at will, so they count as blank. */
function isBlank(line: string): boolean {
  return /^\s*(?:$|\/\/|\/?\*)/.test(line);
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}
