import { expect, test } from 'vitest';
import { fileTerms } from '../../src/graph/text/document.ts';
import { splitWord, words, wordTerms } from '../../src/graph/text/terms.ts';
import { matchSections } from '../../src/questions/locate/sections.ts';

test.each([
  ['parseHTTPHeader', 'parse http header'],
  ['__derive_key__', 'derive key'],
  ['MAX_URLs', 'max urls'],
  ['utf8Decode', 'utf8 decode'],
  ['créerÉlément', 'creer element'],
  ['ошибкаЧтения', 'ошибкачтения'],
  ['重定向', '重 定 向'],
])('%s is split into %s', (word, parts) => {
  expect(splitWord(word).join(' ')).toBe(parts);
});

test('styles and inflections of one name share its first term', () => {
  const firsts = ['link_check', 'LinkCheck', 'linkcheck', 'linkChecks', 'LINK_CHECKING'].map(
    (word) => wordTerms(word)[0],
  );
  expect(new Set(firsts).size).toBe(1);
  expect(wordTerms('linkCheck').slice(1)).toEqual([...wordTerms('links'), ...wordTerms('checked')]);
});

test('data is not a word', () => {
  expect(words(`x = 12345 + ${'aB'.repeat(100)}`).flatMap(wordTerms)).toEqual([]);
});

const SOURCE = ['import outer', 'class Box {', '  // above', '  put() { inner }', '  field', '}'];
const SYMBOLS = [
  { id: 'a.ts::Box', name: 'Box', line: 2, endLine: 6 },
  { id: 'a.ts::Box.put', name: 'put', line: 4, endLine: 4 },
];

test.each([
  ['outer', 'a.ts'],
  ['field', 'a.ts::Box'],
  ['above', 'a.ts::Box.put'],
  ['inner', 'a.ts::Box.put'],
])('"%s" counts for %s alone', (word, id) => {
  const sections = matchSections(
    'a.ts',
    fileTerms('a.ts', SOURCE.join('\n'), SYMBOLS),
    new Map([[wordTerms(word)[0], 1]]),
  );
  expect(sections.filter(({ body }) => body.terms.length > 0).map((section) => section.id)).toEqual([id]);
});

test('line endings make no difference', () => {
  expect(fileTerms('a.ts', SOURCE.join('\r\n'), SYMBOLS)).toEqual(fileTerms('a.ts', SOURCE.join('\n'), SYMBOLS));
});
