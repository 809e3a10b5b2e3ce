// A push publishes committed code only, so it indexes a checkout of its own, which no edit can reach. That borrows the
// clone's objects, refs and settings as a linked work tree does, but is not registered with it.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { UserError } from '../../platform/errors.ts';
import { git, tryGitSync } from '../../platform/git.ts';
import { dataHome, folderKey, gitFolders } from '../../platform/paths.ts';
import { Connection } from '../../store/database.ts';

const LOCK_RETRY_MS = 50;

/** Runs `work` on a folder that holds the clone's last commit. One process at a time has it. */
export async function withCheckout<Result>(
  root: string,
  work: (folder: string, commit: string) => Promise<Result>,
): Promise<Result> {
  const common = gitFolders(root)?.common;
  if (!common) throw new UserError(`only committed code is pushed, and ${root} is not a git repository`);
  const home = join(dataHome(), 'checkouts', folderKey(root));
  const folder = join(home, 'tree', basename(root));
  mkdirSync(join(folder, '.git', 'refs'), { recursive: true, mode: 0o700 });
  const lock = new Connection(join(home, 'lock'));
  try {
    while (!lock.tryBegin()) await pause(LOCK_RETRY_MS);
    const commit = tryGitSync(root, ['rev-parse', '--verify', 'HEAD'])?.trim();
    if (!commit) throw new UserError('only committed code is pushed, and there is no commit yet');
    await checkOut(folder, common, commit);
    return await work(folder, commit);
  } finally {
    lock.close();
  }
}

async function checkOut(folder: string, common: string, commit: string): Promise<void> {
  writeFileSync(join(folder, '.git', 'commondir'), `${common}\n`);
  writeFileSync(join(folder, '.git', 'HEAD'), `${commit}\n`);
  // A push that was killed may have left it.
  rmSync(join(folder, '.git', 'index.lock'), { force: true });
  // Large files are not indexed, and fetching them would use the network.
  process.env.GIT_LFS_SKIP_SMUDGE = '1';
  await git(folder, ['read-tree', '--reset', '-u', '--no-sparse-checkout', commit]);
  await git(folder, ['clean', '-dfq']);
}
