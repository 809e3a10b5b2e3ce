import { type FSWatcher, readFileSync, statfsSync, watch } from 'node:fs';
import { join } from 'node:path';

/** Watches each folder, but not what is below it. Gives the function that ends it. Throws when watches run out. */
export function watchFolders(folders: Iterable<string>, onPath: (path: string) => void): () => void {
  const watchers: FSWatcher[] = [];
  const close = (): void => {
    for (const watcher of watchers) watcher.close();
  };
  for (const folder of folders) {
    try {
      watchers.push(watch(folder, (_, name) => onPath(join(folder, name ?? ''))).on('error', () => onPath(folder)));
    } catch (error) {
      // A folder that is gone or closed to us has no files to follow.
      if (['ENOENT', 'ENOTDIR', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? '')) continue;
      close();
      throw error;
    }
  }
  return close;
}

/** By `statfs` type: ext, XFS, Btrfs, ZFS, F2FS, bcachefs, tmpfs and overlayfs. */
const LOCAL_FILE_SYSTEMS = new Set([
  0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0xf2f52010, 0xca451a4e, 0x1021994, 0x794c7630,
]);

/** Whether inotify sees every write. It misses those of another machine, on a network share or a virtual machine's mount. */
export function isLocalToLinux(folder: string): boolean {
  return process.platform === 'linux' && LOCAL_FILE_SYSTEMS.has(statfsSync(folder).type);
}

/** How many folders the daemon may watch. Editors and dev servers draw on the same limit, so half is left to them. */
export function folderAllowance(): number {
  try {
    return Number(readFileSync('/proc/sys/user/max_inotify_watches', 'utf8')) / 4;
  } catch {
    return Number.POSITIVE_INFINITY;
  }
}
