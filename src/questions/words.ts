import { parseArgs } from 'node:util';
import { UsageError } from '../platform/errors.ts';
import { didYouMean } from '../platform/spelling.ts';
import { type Parameter, parametersOf } from './parameters.ts';
import type { Question } from './question.ts';
import { commandName } from './registry.ts';

type Input = Record<string, unknown>;

/**
 * Turns a command line into a question's input. It lives beside the questions so that a client of the daemon can pass
 * its arguments on without loading any schema.
 */
export function inputFromWords(question: Question, words: readonly string[], stdin = ''): Input {
  const parameters = parametersOf(question);
  const options = Object.fromEntries(
    parameters.map(({ flag, type }) => [flag.slice(2), { type: type === 'boolean' ? type : 'string' } as const]),
  );
  const { tokens } = parseArgs({ args: [...words], options, strict: false, tokens: true });
  const input: Input = {};
  const positionals: string[] = [];
  for (const token of tokens) {
    if (token.kind === 'positional') positionals.push(token.value);
    if (token.kind !== 'option') continue;
    const negated = parameters.find(({ flag, type }) => type === 'boolean' && `--no${flag.slice(1)}` === token.rawName);
    const parameter = negated ?? parameters.find(({ flag, name }) => flag === token.rawName || name === token.name);
    if (!parameter) throw unknownOption(question, words[token.index] ?? token.rawName, parameters);
    if (parameter.type === 'boolean') input[parameter.name] = !negated && token.value !== 'false';
    else if (token.value === undefined) throw new UsageError(`${parameter.flag} needs a value.`);
    else assign(input, parameter, [token.value], stdin);
  }
  if (positionals.length === 0) return input;
  const subject = parameters.find(({ isSubject }) => isSubject);
  if (!subject) throw new UsageError(`${commandName(question.name)} takes no argument, but got "${positionals[0]}".`);
  assign(input, subject, positionals, stdin);
  return input;
}

function assign(input: Input, { name, type }: Parameter, words: string[], stdin: string): void {
  if (type === 'list') {
    const items = words.flatMap((word) => (word === '-' ? stdin.split(/\r?\n/).filter(Boolean) : word));
    input[name] = [...((input[name] as string[] | undefined) ?? []), ...items];
  } else {
    input[name] = words.map((word) => (word === '-' ? stdin : word)).join(' ');
  }
}

function unknownOption(question: Question, word: string, parameters: Parameter[]): UsageError {
  const flags = ['--json', ...parameters.map(({ flag }) => flag)];
  const hint = didYouMean(word.split('=')[0] ?? word, flags) || ' Put -- before a subject that starts with a dash.';
  return new UsageError(`${commandName(question.name)} has no option ${word}.${hint}`);
}
