// A scripted model on loopback, which streams in the formats of chat completions, OpenAI's Responses and Anthropic.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export const KEY = 'scripted-key-4711';
/** What each reply reports. */
export const TOKENS = 120;

const completions = {
  chunk: (delta, finish_reason = null) => ({ id: 'c', created: 1, choices: [{ index: 0, delta, finish_reason }] }),
  start: () => [completions.chunk({ role: 'assistant' })],
  text: (content) => [completions.chunk({ content })],
  call: (id, name, input, index) => [
    completions.chunk({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: input } }] }),
  ],
  end: (hasCalls, { finish, usage = { prompt_tokens: 100, completion_tokens: 20, total_tokens: TOKENS } }) => [
    completions.chunk({}, finish ?? (hasCalls ? 'tool_calls' : 'stop')),
    { id: 'c', created: 1, choices: [], usage },
    '[DONE]',
  ],
};

const MESSAGE = { type: 'message', id: 'msg' };
const responses = {
  start: () => [
    { type: 'response.created', response: { id: 'r', created_at: 1, model: 'scripted' } },
    { type: 'response.output_item.added', output_index: 0, item: MESSAGE },
  ],
  text: (delta) => [{ type: 'response.output_text.delta', item_id: 'msg', delta }],
  call(id, name, input, index) {
    const item = { type: 'function_call', id, call_id: id, name, arguments: input, status: 'completed' };
    return ['added', 'done'].map((state) => ({ type: `response.output_item.${state}`, output_index: index + 1, item }));
  },
  end: () => [
    { type: 'response.output_item.done', output_index: 0, item: MESSAGE },
    { type: 'response.completed', response: { usage: { input_tokens: 100, output_tokens: 20 } } },
  ],
};

const messages = {
  start: () => [
    { type: 'message_start', message: { id: 'm', model: 'scripted', usage: { input_tokens: 100 } } },
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
  ],
  text: (text) => [{ type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } }],
  call: (id, name, partial_json, at) => [
    { type: 'content_block_start', index: at + 1, content_block: { type: 'tool_use', id, name } },
    { type: 'content_block_delta', index: at + 1, delta: { type: 'input_json_delta', partial_json } },
    { type: 'content_block_stop', index: at + 1 },
  ],
  end: (hasCalls) => [
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: hasCalls ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 20 } },
    { type: 'message_stop' },
  ],
};

const FORMATS = { completions, responses, messages };

/**
 * Answers each request with the next reply of its script. A reply has `text` (a string, or pieces and functions to wait
 * for) and `calls` (`[name, input]`), or a `status` and a `message`. `breaks` ends it early: `reset`, `close` or `hang`.
 */
export async function scriptedModel() {
  const model = { requests: [], script: (...replies) => Object.assign(model, { replies, requests: [] }), replies: [] };
  const server = createServer(async (request, response) => {
    const { url, headers } = request;
    model.requests.push({ url, headers, body: await json(request), closed: once(response, 'close') });
    const reply = model.replies.shift() ?? { status: 400, message: 'The script has ended.' };
    if (reply.status) {
      response.writeHead(reply.status, { 'Content-Type': 'application/json', 'retry-after-ms': '1' });
      return response.end(JSON.stringify({ type: 'error', error: { type: 'error', message: reply.message } }));
    }
    const format = FORMATS[url.split('/').at(-1)];
    const line = (event) => `data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`;
    const send = (events) => new Promise((sent) => response.write(events.map(line).join(''), sent));
    response.writeHead(200, { 'Content-Type': 'text/event-stream' });
    await send(format.start());
    for (const piece of [reply.text ?? []].flat())
      await (typeof piece === 'string' ? send(format.text(piece)) : piece());
    if (reply.breaks)
      return { reset: () => response.destroy(), close: () => response.end(), hang() {} }[reply.breaks]();
    for (const [at, [name, input]] of (reply.calls ?? []).entries()) {
      const text = typeof input === 'string' ? input : JSON.stringify(input);
      await send(format.call(`call_${model.requests.length}_${at}`, name, text, at));
    }
    await send(format.end(!!reply.calls, reply));
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const env = {
    compatible: { CODELORE_MODEL_URL: `${url}/v1`, CODELORE_MODEL_KEY: KEY, CODELORE_MODEL: 'scripted' },
    openai: { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: KEY },
    azure: { AZURE_OPENAI_ENDPOINT: `${url}/`, AZURE_OPENAI_API_KEY: KEY, CODELORE_MODEL: 'deployed' },
    anthropic: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY },
  };
  return Object.assign(model, { env, stop: () => server.close().closeAllConnections() });
}

/** A promise and the function that fulfils it, to hold a reply until the test has seen its start. */
export function gate() {
  let open = () => {};
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, wait: () => opened };
}
