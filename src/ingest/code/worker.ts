// The entry of a worker thread.
import { parentPort } from 'node:worker_threads';
import { type FileResult, type Job, readFile } from './read-file.ts';

export interface Batch {
  root: string;
  jobs: Job[];
}

async function readBatch({ root, jobs }: Batch): Promise<void> {
  const results: FileResult[] = [];
  for (const job of jobs) results.push(await readFile(root, job));
  for (const { content } of results) if (content?.code) content.code.facts = undefined;
  parentPort?.postMessage(results);
}

// Batches are answered in order. A failure ends the worker, and the main thread takes over its files.
let last = Promise.resolve();
parentPort?.on('message', (batch: Batch) => {
  last = last.then(() => readBatch(batch));
});
