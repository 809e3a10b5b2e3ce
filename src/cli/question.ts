import { ask } from '../live/ask.ts';
import { flagsOf } from './flags.ts';
import { printAnswer, printJson, readStdin, withProgress } from './terminal.ts';

export async function runQuestion(question: string, given: readonly string[]): Promise<void> {
  const flags = flagsOf(given);
  const json = flags.includes('--json');
  const words = [...flags.filter((flag) => flag !== '--json'), ...given.slice(flags.length)];
  const stdin = words.includes('-') ? await readStdin() : undefined;
  const request = { question, folder: process.cwd(), words, stdin, textOnly: !json };
  const { data, evidence, text } = await withProgress((onProgress) => ask(request, { onProgress }));
  if (json) printJson({ ...data, evidence, text });
  else printAnswer(text);
}
