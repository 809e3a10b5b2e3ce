// Hooks and daemon-served questions are timed as whole processes, so everything past this file is loaded on demand.
import { INDEX_WORKER } from '../platform/code-cache.ts';
import { messageOf, UsageError, UserError } from '../platform/errors.ts';
import { declareShortLived } from '../platform/lifetime.ts';
import { registeredName } from '../questions/registry.ts';
import { loadCommand } from './commands/list.ts';
import { flagsOf } from './flags.ts';

async function main(args: string[]): Promise<void> {
  const [name = '', ...words] = args;
  if (name === INDEX_WORKER) return (await import('../ingest/code/worker.ts')).work(words);
  process.stdout.on('error', failToPrint);
  const question = registeredName(name);
  if (question || name === 'index' || name === 'hook') runBriefly();
  if (question && !flagsOf(words).some((flag) => flag === '--help' || flag === '-h')) {
    if (question === 'tests' && flagsOf(words).includes('--run')) {
      return (await import('./run-tests.ts')).runSelectedTests(words);
    }
    return (await import('./question.ts')).runQuestion(question, words);
  }
  const runBare = words.length === 0 ? (await loadCommand(name))?.runBare : undefined;
  if (runBare) return runBare();
  return (await import('./program.ts')).runProgram(args);
}

function runBriefly(): void {
  declareShortLived();
  // With nothing left to do, Node would still take its heap apart, which is a tenth of a question's time.
  process.once('beforeExit', () => process.exit());
}

function fail(error: unknown): void {
  const isBug = error instanceof Error && !(error instanceof UserError) && !('code' in error);
  process.stderr.write(`codelore: ${isBug ? error.stack : messageOf(error)}\n`);
  process.exitCode = error instanceof UsageError ? 2 : 1;
}

/** A reader such as `head` may leave early, which is no failure. */
function failToPrint(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') fail(error);
  process.exit();
}

main(process.argv.slice(2)).catch(fail);
