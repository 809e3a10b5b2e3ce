import { createRequire } from 'node:module';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Language, Parser } from 'web-tree-sitter';
import { loadParser } from '../../src/languages/syntax/parser.ts';
import { UserError } from '../../src/platform/errors.ts';

const grammar = (name) => `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`;

const SAMPLES = {
  python: `import a.b as c\r\n${'\n'.repeat(20)}@d(1)\nclass É(B, k=1):\n  """😀 doc\n  more"""\n  # note\n  async def f(self, *a: int) -> "T":\n    return [x async for x in f"{a!r:>{w}}" if x is not None]\n${'n'.repeat(300)} = lambda: 1\n`,
  go: 'package p\n// Doc.\nfunc (s *S[T]) F(a, b int, c ...string) (r error) {\n\tfor _, v := range s.m { go v.g(`x\ny`) }\n\treturn nil\n}\n',
  java: 'package a.b;\n/** Doc. */\n@X class A<T> extends B implements C { int a, b = 1; <U> U f(T... t) { return new D<>() { }.g(x -> x::y); } }\n',
  ruby: 'module A\n  class B < C\n    def f(a, b: 1, &c) = a&.g { |x| "#{x}" }\n    X = <<~T\n      t\n    T\n  end\nend\n',
  php: '<p><?php namespace A; use B\\{C, D as E}; final class F { function g(?C $c): static { return $c?->h("$c->i"); } } ?></p>',
};

function ours(node) {
  const { type, fieldName, start, end, line, endLine, isNamed, hasError } = node;
  // tree-sitter calls any nameless token ERROR, such as Go's end of file.
  return [type || 'ERROR', fieldName, start, end, line, endLine, isNamed, hasError, node.allChildren.map(ours)];
}

function theirs(cursor) {
  const { type, startIndex, endIndex, startPosition, endPosition, isNamed, hasError } = cursor.currentNode;
  const field = cursor.currentFieldName ?? undefined;
  const children = [];
  if (cursor.gotoFirstChild()) {
    do children.push(theirs(cursor));
    while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }
  return [type, field, startIndex, endIndex, startPosition.row + 1, endPosition.row + 1, isNamed, hasError, children];
}

test.each(Object.entries(SAMPLES))(
  "the copy of a %s tree equals tree-sitter's, whole or broken",
  async (name, text) => {
    const parse = await loadParser(grammar(name));
    const language = await Language.load(createRequire(import.meta.url).resolve(grammar(name)));
    const reference = new Parser().setLanguage(language);
    const check = (source) => expect(ours(parse(source))).toEqual(theirs(reference.parse(source).walk()));
    check(text);
    check('');
    const cut = (from, length) => {
      check(text.slice(0, from) + text.slice(from + length));
    };
    fc.assert(fc.property(fc.nat(text.length), fc.nat(30), cut), { seed: 1, numRuns: 40 });
  },
);

describe('nodes', async () => {
  const parse = await loadParser(grammar('python'));

  test('lead to their relatives', () => {
    const [call] = parse('x = 1\nf(a, # why\n  b)').descendants('call');
    const list = call.field('arguments');
    const [a, b] = list.children;
    expect(`${call}`).toBe('(call function: (identifier) arguments: (argument_list (identifier) (identifier)))');
    expect([b.text, b.line, b.previous.text, a.next.text]).toEqual(['b', 3, '# why', ',']);
    expect([list.child('(').previous, list.child(')').next, call.field('body')]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
    expect(b.parent.is(list) && list.firstChild.is(a)).toBe(true);
    expect(
      parse('import a, b')
        .firstChild.fields('name')
        .map((name) => name.text),
    ).toEqual(['a', 'b']);
  });

  test('deep nesting is refused, and the next file is read', () => {
    expect(() => parse(`${'['.repeat(20_000)}${']'.repeat(20_000)}`)).toThrow(UserError);
    expect(parse('x = 1\n'.repeat(20_000)).children).toHaveLength(20_000);
  });
});
