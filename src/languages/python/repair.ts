// Closes what a half-typed statement leaves open. Otherwise the parser takes the definitions after it for part of it.

const LINE_START = /\n(?<indent>[ \t]*)(?=[^\s#])/;
const LONG_STRING = /(?<long>"""|''')(?:\\[\s\S]|[^\\])*?\k<long>/;
const STRING = /(?<quote>["'])(?:\\\r?[\s\S]|(?!\k<quote>)[^\\\r\n])*(?<end>\k<quote>)?/;
const OTHER = /#.*|\\\r?\n[ \t]*|[()[\]{}]|[^\s#"'()[\]{}\\]+/;
const TOKEN = new RegExp([LONG_STRING, STRING, OTHER, LINE_START].map((part) => part.source).join('|'), 'g');
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
const OPENS_BLOCK = /^\s*(async|def|class|if|elif|else|for|while|with|try|except|finally)\b/;

/** Only adds text within lines, so every line keeps its number. */
export function repair(text: string): string {
  return closeStatements(closeDocstring(text));
}

/** An open docstring runs up to the next one, which follows a colon. It is closed before the first definition in it. */
function closeDocstring(text: string): string {
  const parts = text.split('"""');
  if (parts.length % 2 === 1) return text;
  const open = parts.findIndex(
    (part, index) => index % 2 === 1 && (part.trimEnd().endsWith(':') || index === parts.length - 1),
  );
  parts[open] = (parts[open] as string).replace(/\r?\n[ \t]*(@\w|(async def|def|class) \w+[(:[])|$/, '"""$&');
  return parts.join('"""');
}

function closeStatements(text: string): string {
  let mended = '';
  let copied = 0;
  /** The end of the latest token that is no comment. */
  let end = 0;
  let statement = { start: 0, indent: 0, hasColon: false };
  const open: string[] = [];

  function add(missing: string): void {
    mended += text.slice(copied, end) + missing;
    copied = end;
  }
  function endStatement(): void {
    add(open.splice(0).reverse().join(''));
    const head = text.slice(statement.start, end);
    if (statement.hasColon || !OPENS_BLOCK.test(head)) return;
    add(/^\s*(async\s+)?def\s+\w+$/.test(head) ? '():' : ':');
  }

  for (const { 0: token, index, groups = {} } of text.matchAll(TOKEN)) {
    const { indent, quote } = groups;
    if (indent !== undefined) {
      const next = text.charAt(index + token.length);
      const continues = open.length > 0 && (indent.length > statement.indent || ')]}'.includes(next));
      if (continues) continue;
      endStatement();
      statement = { start: index, indent: indent.length, hasColon: false };
    } else if (!token.startsWith('#')) {
      if (open.includes(token)) add(open.splice(open.lastIndexOf(token)).slice(1).reverse().join(''));
      else if (Object.hasOwn(CLOSERS, token)) open.push(CLOSERS[token] as string);
      end = index + token.length;
      if (quote && !groups.end) add(quote);
      statement.hasColon ||= open.length === 0 && !quote && token.includes(':');
    }
  }
  endStatement();
  return mended + text.slice(copied);
}
