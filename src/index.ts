// The package's entry for other programs. Its declarations are written at build time, from the question registry.
import { resolve } from 'node:path';
import { askHere } from './project/ask.ts';
import type { Answer } from './questions/answer.ts';
import { type Parameter, parametersOf } from './questions/parameters.ts';
import { loadQuestions } from './questions/registry.ts';

export { UsageError, UserError } from './platform/errors.ts';

export interface Options {
  folder?: string;
  onProgress?(text: string): void;
}

export interface Description {
  name: string;
  summary: string;
  writes: boolean;
  parameters: Parameter[];
}

export function ask(question: string, input: object = {}, { folder = '.', onProgress }: Options = {}): Promise<Answer> {
  // Never through the daemon: a library starts no process behind its caller's back.
  return askHere({ question, input, folder: resolve(folder) }, { onProgress, keepOpen: true });
}

export async function questions(): Promise<Description[]> {
  return (await loadQuestions()).map((question) => ({
    name: question.name,
    summary: question.summary,
    writes: question.writes === true,
    parameters: parametersOf(question),
  }));
}
