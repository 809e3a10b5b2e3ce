// A new work tree starts from a copy of a sibling's index, so that only the files that differ are parsed.
import { linkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { entriesOf } from '../ingest/code/stamps.ts';
import { readSmallFile, statOf } from '../platform/files.ts';
import { gitFolders } from '../platform/paths.ts';
import { Connection } from '../store/database.ts';
import { Ledger } from '../store/sqlite/ledger.ts';
import { SqliteStore } from '../store/sqlite/store.ts';
import { existingPlace, type Place, removeIndex } from './place.ts';

function siblingsOf(root: string): string[] {
  const common = gitFolders(root)?.common;
  if (!common) return [];
  const linked = join(common, 'worktrees');
  const pointers = (entriesOf(linked) ?? []).flatMap(
    ({ name }) => readSmallFile(join(linked, name, 'gitdir'))?.trim() ?? [],
  );
  // The pointers are only text, so each folder must also point back.
  return [common, ...pointers].map(dirname).filter((each) => each !== root && gitFolders(each)?.common === common);
}

function copyIndex(from: Place, draft: string, stamp: string): boolean {
  const source = new SqliteStore(from.file, { stamp: from.stamp });
  try {
    if (!source.isLaidOut()) return false;
    source.connection.run('VACUUM INTO ?', draft);
  } finally {
    source.close();
  }
  const copy = new Connection(draft);
  try {
    copy.run(`UPDATE meta SET value = ? WHERE key = 'stamp'`, stamp);
    new Ledger(copy).distrustStamps();
    copy.useWriteAheadLog();
  } finally {
    copy.close();
  }
  return true;
}

export function seedFromSibling(root: string, { file, stamp }: Place): void {
  const draft = `${file}.${process.pid}`;
  for (const sibling of siblingsOf(root)) {
    try {
      const from = existingPlace(sibling);
      if (!from || !statOf(from.file) || !copyIndex(from, draft, stamp)) continue;
      // Unlike a rename, this fails if another process has created the index meanwhile.
      linkSync(draft, file);
      return;
    } catch {
      // The copy only saves time, and the build that follows reports any real trouble.
    } finally {
      removeIndex(draft);
    }
  }
}
