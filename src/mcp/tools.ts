// The tool list. An agent pays for it on every turn, so what the tools share is said once, in the instructions.
import type { Tool } from '@modelcontextprotocol/server';
import { symbol } from '../questions/fields.ts';
import { type Parameter, parametersOf } from '../questions/parameters.ts';
import type { Question } from '../questions/question.ts';
import { STARRED } from '../questions/registry.ts';
import type { Backend } from './backends.ts';

export type ToolSet = 'starred' | 'all';

export const MORE = 'more';

export const instructionsFor = ({ about: [source, selectors] }: Backend): string =>
  [
    source,
    'One call usually replaces several searches and file reads: explore for an unfamiliar topic or a bug report,',
    'callers or impact before changing a symbol, tests after an edit.',
    'Shared parameters: symbol is a name, Class.method, path or path:line; file and kind (function, class…) pick among',
    'namesakes; in keeps to a folder; depth counts hops; limit counts rows;',
    selectors,
  ].join(' ');

const EXPLAINED_ONCE = new Set(['file', 'kind', 'in', 'depth', 'limit']);

type Schema = NonNullable<Tool['inputSchema']['properties']>[string];

export function toolsFor(
  questions: readonly Question[],
  set: ToolSet,
  { selectors }: Pick<Backend, 'selectors'>,
): Tool[] {
  const shared = Object.fromEntries(Object.entries(selectors).map(([name, type]) => [name, { type }]));
  const rest = unlisted(questions, set);
  const listed = questions.filter((question) => !rest.includes(question)).map((question) => toolFor(question, shared));
  return rest.length > 0 ? [...listed, moreTool(rest)] : listed;
}

/** The questions that only `more` reaches. None writes, so that a user can allow `more` once and for all. */
export function unlisted(questions: readonly Question[], set: ToolSet): Question[] {
  return set === 'all' ? [] : questions.filter(({ name, writes }) => !STARRED.has(name) && !writes);
}

/** What `more` says when it is given no question. */
export function catalogue(questions: readonly Question[]): string {
  const usage = (question: Question): string =>
    parametersOf(question)
      .map(({ name, required }) => (required ? name : `${name}?`))
      .join(', ');
  return questions.map((question) => `${question.name}(${usage(question)}): ${question.summary}`).join('\n');
}

function toolFor(question: Question, shared: Record<string, Schema>): Tool {
  const parameters = parametersOf(question);
  const required = parameters.filter((parameter) => parameter.required).map(({ name }) => name);
  const properties = Object.fromEntries(parameters.map((parameter) => [parameter.name, schemaOf(parameter, question)]));
  return {
    name: question.name,
    description: question.summary,
    inputSchema: {
      type: 'object',
      properties: { ...properties, ...shared },
      ...(required.length > 0 && { required }),
    },
    annotations: question.writes ? { destructiveHint: !!question.erases } : { readOnlyHint: true },
  };
}

function schemaOf({ name, type, description, choices }: Parameter, question: Question): Schema {
  const isExplained = EXPLAINED_ONCE.has(name) || question.input.shape[name] === symbol || description === '';
  return {
    ...(type === 'list' ? { type: 'array', items: { type: 'string' } } : { type }),
    ...(choices && { enum: choices }),
    ...(!isExplained && { description }),
  };
}

function moreTool(rest: readonly Question[]): Tool {
  const names = rest.map(({ name }) => name).join(', ');
  return {
    name: MORE,
    description: `Asks another question: ${names}. With no question, describes each and its args.`,
    inputSchema: { type: 'object', properties: { question: { type: 'string' }, args: { type: 'object' } } },
    annotations: { readOnlyHint: true },
  };
}
