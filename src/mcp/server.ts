import { resolve } from 'node:path';
import { type CallToolResult, Server } from '@modelcontextprotocol/server';
import { version } from '../../package.json';
import { ask } from '../live/ask.ts';
import { messageOf, UsageError, UserError } from '../platform/errors.ts';
import { loadQuestion, loadQuestions } from '../questions/registry.ts';
import { catalogue, INSTRUCTIONS, MORE, type ToolSet, toolsFor, unlisted } from './tools.ts';

export interface ServerOptions {
  /** The project that is asked when a call names none. */
  folder: string;
  tools: ToolSet;
  /** How long a call waits for a build before it answers with the progress so far. */
  waitSeconds: number;
}

type Arguments = Record<string, unknown>;

/** Tools are not registered one by one, so that starting up loads no question and input is checked in one place. */
export function createServer(options: ServerOptions): Server {
  const server = new Server({ name: 'codelore', version }, { capabilities: { tools: {} }, instructions: INSTRUCTIONS });
  server.setRequestHandler('tools/list', async () => ({ tools: toolsFor(await loadQuestions(), options.tools) }));
  server.setRequestHandler('tools/call', async ({ params }): Promise<CallToolResult> => {
    try {
      const args = params.arguments ?? {};
      const text = await (params.name === MORE ? more(args, options) : call(params.name, args, options));
      return { content: [{ type: 'text', text }] };
    } catch (error) {
      if (!(error instanceof UserError)) console.error(error);
      return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
    }
  });
  return server;
}

async function more({ question, args, ...beside }: Arguments, options: ServerOptions): Promise<string> {
  if (!question) return catalogue(unlisted(await loadQuestions(), 'starred'));
  if (typeof (args ?? {}) !== 'object' || Array.isArray(args)) throw new UsageError('args must be an object.');
  const { name, writes } = await loadQuestion(String(question));
  if (writes)
    throw new UsageError(`${MORE} only reads. Call the ${name} tool itself.`);
  return call(name, { ...beside, ...(args as Arguments) }, options);
}

/** The latest progress in each folder. A call that waits behind a build hears nothing from it. */
const progress = new Map<string, string>();

async function call(name: string, { projectPath, ...input }: Arguments, options: ServerOptions): Promise<string> {
  const question = await loadQuestion(name);
  if (typeof (projectPath ?? '') !== 'string') throw new UsageError('projectPath must be the path of a folder.');
  const folder = resolve(options.folder, String(projectPath ?? ''));
  const request = { question: question.name, folder, input, textOnly: true };
  const answered = ask(request, { keepOpen: true, onProgress: (text) => progress.set(folder, text) }).then(
    ({ text }) => {
      progress.delete(folder);
      return text;
    },
  );
  // Told to ask again, an agent would write twice.
  if (question.writes) return answered;
  let timer: NodeJS.Timeout | undefined;
  const stillBuilding = new Promise<string>((done) => {
    timer = setTimeout(() => done(notReady(progress.get(folder))), options.waitSeconds * 1000);
  });
  return Promise.race([answered, stillBuilding]).finally(() => clearTimeout(timer));
}

function notReady(latest: string | undefined): string {
  return `The graph is still being built${latest ? ` (${latest})` : ''}. The work goes on; ask again in a few seconds.`;
}
