import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

function stream(response, model, block, id) {
  const send = (type, fields) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  const usage = { input_tokens: 100, output_tokens: 10 };
  const [start, delta] = block.name
    ? [
        { type: 'tool_use', id: `toolu_${id}`, name: block.name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(block.input) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text: block.text },
      ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  send('message_start', {
    message: { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [], usage },
  });
  send('content_block_start', { index: 0, content_block: start });
  send('content_block_delta', { index: 0, delta });
  send('content_block_stop', { index: 0 });
  send('message_delta', { delta: { stop_reason: block.name ? 'tool_use' : 'end_turn' }, usage });
  send('message_stop');
  response.end();
}

/**
 * The Messages API on loopback. `script` is given a conversation as JSON text, and gives the tool calls to make in it,
 * one a turn. `requests` has every request that offered tools.
 */
export async function scriptedModel(script) {
  const requests = [];
  let replies = 0;
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST' || !/\/v1\/messages(\?|$)/.test(request.url)) return response.writeHead(404).end();
    const body = await json(request);
    if (body.tools?.length) requests.push(body);
    const turn = body.messages.filter(({ role }) => role === 'assistant').length;
    const call = body.tools?.length ? script(JSON.stringify(body.messages))[turn] : undefined;
    stream(response, body.model, call ?? { text: 'Done.' }, ++replies);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  server.unref();
  return {
    requests,
    env: { ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}`, ANTHROPIC_API_KEY: 'scripted' },
  };
}
