import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SqliteStore } from '../../src/store/sqlite/store.ts';
import { textContract } from './text-contract.ts';

textContract('SQLite', () => SqliteStore.open(join(mkdtempSync(join(tmpdir(), 'text-')), 'graph.db')));
