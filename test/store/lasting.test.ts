import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openLasting } from '../../src/store/lasting/open.ts';

const FIRST = 'CREATE TABLE notes (text TEXT)';
const SECOND = (store) => store.exec(`ALTER TABLE notes ADD author TEXT DEFAULT 'unknown'`);

function storeWithNote(migrations) {
  const file = join(mkdtempSync(join(tmpdir(), 'lasting-')), 'new', 'notes.db');
  const store = openLasting(file, migrations);
  store.transaction(() => store.run('INSERT INTO notes (text) VALUES (?)', 'kept'));
  store.close();
  return file;
}

test('an older store is migrated, wholly or not at all', () => {
  const file = storeWithNote([FIRST]);
  expect(() => openLasting(file, [FIRST, SECOND, 'NOT SQL'])).toThrow('syntax');
  expect(openLasting(file, [FIRST, SECOND]).all('SELECT * FROM notes')).toEqual([{ text: 'kept', author: 'unknown' }]);
});

test.each([
  ['newer Codelore', (bytes) => bytes],
  ['is damaged', (bytes) => bytes.fill(7, 0, 50)],
  ['is damaged', (bytes) => bytes.subarray(0, 5000)],
  ['is damaged', (bytes) => bytes.fill(7, 4096)],
])('a store that cannot be opened is left as it is: %s (%#)', (message, spoil) => {
  const file = storeWithNote(message === 'is damaged' ? [FIRST] : [FIRST, SECOND]);
  const bytes = spoil(readFileSync(file));
  writeFileSync(file, bytes);
  expect(() => openLasting(file, [FIRST])).toThrow(message);
  expect(readFileSync(file).equals(bytes)).toBe(true);
});
