import watcher from '@parcel/watcher';
import type { Survey } from './survey.ts';

/** Left to choose, the library first runs a shell in search of Watchman. */
const BACKENDS: Partial<Record<NodeJS.Platform, watcher.BackendType>> = {
  linux: 'inotify',
  darwin: 'fs-events',
  win32: 'windows',
};

/** All subscriptions share one native back end, which must not be created and destroyed at once. */
let queue: Promise<unknown> = Promise.resolve();

function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

/** The library takes a path with any of these for a pattern. */
const GLOB_CHARACTERS = /[*?!()[\]{}|+@]/;
const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Calls `onPaths` with what changed, or with undefined when events were lost. Gives the function that ends it. */
export async function subscribe(
  root: string,
  { ignoredFolders }: Survey,
  onPaths: (paths: string[] | undefined) => void,
): Promise<() => Promise<void>> {
  const ignore = [...ignoredFolders]
    .map((folder) => folder.slice(root.length + 1))
    .map((path) => (GLOB_CHARACTERS.test(path) ? new RegExp(`^${escapeRegExp(path)}([\\\\/]|$)`) : path));
  const subscription = await inTurn(() =>
    watcher.subscribe(root, (error, events) => onPaths(error ? undefined : events.map((event) => event.path)), {
      ignore,
      backend: BACKENDS[process.platform],
    }),
  );
  return () => inTurn(() => subscription.unsubscribe());
}
