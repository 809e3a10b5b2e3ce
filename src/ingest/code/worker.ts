// The entry of a worker thread, and of a process that tries whether one file can be parsed.
import { parentPort, threadId } from 'node:worker_threads';
import { FactsCache } from './facts-cache.ts';
import { type LedgerCopy, sourceFromCopy } from './ledger-copy.ts';
import type { Linker } from './linker.ts';
import { type FileResult, type ReadTask, readFile, readFiles } from './read-file.ts';
import type { LinkTask } from './tasks.ts';
import { openWorkspace } from './workspace.ts';

let linker: Linker | undefined;

async function handle(message: ReadTask | LedgerCopy | LinkTask): Promise<void> {
  if ('jobs' in message) {
    const results: FileResult[] = [];
    for await (const result of readFiles(message, threadId)) {
      if (result.content?.code) result.content.code.facts = undefined;
      results.push(result);
    }
    parentPort?.postMessage(results);
  } else if ('paths' in message) {
    parentPort?.postMessage([...(linker as Linker).link(message.paths)]);
  } else {
    const cache = new FactsCache();
    const workspace = await openWorkspace(sourceFromCopy(message), cache, message.languages);
    linker = new (await import('./linker.ts')).Linker(workspace, cache);
  }
}

export async function work([root = '', path = '']: readonly string[]): Promise<void> {
  if (!parentPort) return void (await readFile(root, { path, stamp: 0, size: 0 }));
  // A failure ends the worker, and the main thread takes over its tasks.
  let last = Promise.resolve();
  parentPort.on('message', (message) => {
    last = last.then(() => handle(message));
  });
  parentPort.postMessage('ready');
}
