// Runs before every test file, so that no test can see or change the developer's own home, settings or daemon.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'lore-')));
mkdirSync(join(scratch, 'home'));

Object.assign(process.env, {
  TMPDIR: scratch,
  CODELORE_HOME: join(scratch, 'data'),
  CODELORE_NO_DAEMON: '1',
  CODELORE_PROVIDER: 'none',
  GIT_CONFIG_GLOBAL: join(scratch, 'home', '.gitconfig'),
  GIT_CONFIG_NOSYSTEM: '1',
});

for (const name of Object.keys(process.env)) if (name.startsWith('FALKORDB_')) delete process.env[name];

afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
