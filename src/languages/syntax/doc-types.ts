// The types that doc comments state, in the notation that PHPDoc and YARD share: `Map<Key, Item[]>|null`.

export interface DocType {
  name: string;
  /** Each argument is a union. */
  args: DocType[][];
}

/** What `Item[]` is read as. */
export const DOC_ARRAY = 'array';

const TOKEN = /[\w\\$][\w\\-]*(?:::\w+)*|=>|\[\]|\S/g;
const CLOSERS: Record<string, string> = { '<': '>', '{': '}', '(': ')' };
const LONGEST = 400;

/** The options of the type at the start of `text`, and the text after it. */
export function readDocType(text: string): { options: DocType[]; rest: string } {
  const tokens = [...text.slice(0, LONGEST).matchAll(TOKEN)];
  let at = 0;
  const peek = (): string => tokens[at]?.[0] ?? '';
  const touches = (): boolean => /\S/.test(text.charAt((tokens[at]?.index ?? 0) - 1));

  function union(): DocType[] {
    const options = single();
    while (peek() === '|' || (peek() === '&' && tokens[at + 1]?.[0].startsWith('$') === false)) {
      at++;
      options.push(...single());
    }
    return options;
  }

  function list(): DocType[][] {
    const closer = CLOSERS[peek()];
    const items: DocType[][] = [];
    for (at++; at < tokens.length && peek() !== closer; ) {
      if (/^[\w\\$?(]/.test(peek())) items.push(union());
      else at++;
    }
    at++;
    return items;
  }

  function single(): DocType[] {
    while (peek() === '?' || peek() === ':') at++;
    let options = peek() === '(' ? list().flat() : [named()];
    for (; peek() === '[]'; at++) options = [{ name: DOC_ARRAY, args: [options] }];
    return options;
  }

  function named(): DocType {
    const name = peek();
    at++;
    const opener = touches() && Object.hasOwn(CLOSERS, peek()) ? peek() : '';
    const args = opener ? list() : [];
    // Braces and parentheses hold a shape or a signature, whose parts are not type arguments.
    if (opener === '(' && peek() === ':') single();
    return { name, args: opener === '<' || name === 'Hash' ? args : [] };
  }

  const options = union();
  return { options, rest: text.slice(tokens[at]?.index ?? text.length) };
}
