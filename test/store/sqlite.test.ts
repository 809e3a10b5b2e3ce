import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SqliteStore } from '../../src/store/sqlite/store.ts';
import { storeContract } from './contract.ts';

const newFile = () => join(mkdtempSync(join(tmpdir(), 'store-')), 'graph.db');

storeContract('SQLite', () => SqliteStore.open(newFile()));

test('a snapshot does not see later writes', async () => {
  const store = await SqliteStore.open(newFile());
  await store.snapshot(async (graph) => {
    await store.write((changes) => changes.setMeta('key', 'new'));
    expect(await graph.meta('key')).toBeUndefined();
  });
  expect(await store.snapshot((graph) => graph.meta('key'))).toBe('new');
});

test('a file with another stamp is emptied in place', async () => {
  const file = newFile();
  const moreTables = 'CREATE VIRTUAL TABLE words USING fts5(text);';
  const old = await SqliteStore.open(file, { stamp: 'old', moreTables });
  await old.write((changes) => changes.setMeta('key', 'value'));
  const current = await SqliteStore.open(file, { stamp: 'current', moreTables });
  expect(await current.meta('key')).toBeUndefined();
  expect(old.isLaidOut()).toBe(false);
});
