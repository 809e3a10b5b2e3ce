import { type CallToolResult, Server } from '@modelcontextprotocol/server';
import { version } from '../../package.json';
import { messageOf, UsageError, UserError } from '../platform/errors.ts';
import { loadQuestion, loadQuestions } from '../questions/registry.ts';
import type { Arguments, Backend } from './backends.ts';
import { catalogue, instructionsFor, MORE, type ToolSet, toolsFor, unlisted } from './tools.ts';

/** Tools are not registered one by one, so that starting up loads no question and input is checked in one place. */
export function createServer(backend: Backend, tools: ToolSet): Server {
  const server = new Server(
    { name: 'codelore', version },
    { capabilities: { tools: {} }, instructions: instructionsFor(backend) },
  );
  server.setRequestHandler('tools/list', async () => ({ tools: toolsFor(await loadQuestions(), tools, backend) }));
  server.setRequestHandler('tools/call', async ({ params }): Promise<CallToolResult> => {
    try {
      const args = params.arguments ?? {};
      const text = await (params.name === MORE
        ? more(args, backend)
        : backend.ask(await loadQuestion(params.name), args));
      return { content: [{ type: 'text', text }] };
    } catch (error) {
      if (!(error instanceof UserError)) console.error(error);
      return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
    }
  });
  return server;
}

async function more({ question, args, ...beside }: Arguments, backend: Backend): Promise<string> {
  if (!question) return catalogue(unlisted(await loadQuestions(), 'starred'));
  if (typeof (args ?? {}) !== 'object' || Array.isArray(args)) throw new UsageError('args must be an object.');
  const asked = await loadQuestion(String(question));
  const { name, writes } = asked;
  if (writes) throw new UsageError(`${MORE} only reads. Call the ${name} tool itself.`);
  return backend.ask(asked, { ...beside, ...(args as Arguments) });
}
