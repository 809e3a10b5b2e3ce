import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Backend } from './backends.ts';
import { createServer } from './server.ts';
import type { ToolSet } from './tools.ts';

const PARENT_CHECK_MS = 1000;

/** Serves until the client goes. An update that is cut short is one transaction, so leaving at once loses nothing. */
export function serveOverStdio(backend: Backend, tools: ToolSet, parent: number): void {
  serveStdio(() => createServer(backend, tools), { onerror: (error) => console.error(`codelore: ${error.message}`) });
  process.stdin.once('close', () => process.exit());
  process.stdin.once('end', () => process.exit());
  // A killed host's other children can hold our input open.
  setInterval(() => {
    if (process.ppid !== parent || !isAlive(parent)) process.exit();
  }, PARENT_CHECK_MS).unref();
}

/** Windows never gives an orphan a new parent. */
function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
