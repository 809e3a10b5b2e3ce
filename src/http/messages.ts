// How the API reads requests and writes streams.
import type { Context } from 'hono';
import { stream } from 'hono/streaming';
import { UsageError } from '../platform/errors.ts';
import type { Source } from './sources.ts';

/** Routes that are about one graph find it in `c.var.source`. */
export type Env = { Variables: { source: Source } };

/** No body counts as an empty object. */
export async function jsonBody(c: Context): Promise<Record<string, unknown>> {
  const text = (await c.req.text()).trim() || '{}';
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch {
    throw new UsageError('The body is not JSON.');
  }
  if (typeof body !== 'object' || !body || Array.isArray(body)) throw new UsageError('The body must be a JSON object.');
  return body as Record<string, unknown>;
}

/** Answers with one line of JSON for each `send`, until `work` ends. `gone` tells it that the client has left. */
export function streamLines<Line>(
  c: Context,
  work: (send: (line: Line) => void, gone: AbortSignal) => Promise<void>,
): Response {
  c.header('Content-Type', 'application/x-ndjson');
  return stream(c, async (out) => {
    const client = new AbortController();
    out.onAbort(() => client.abort());
    await work((line) => void out.writeln(JSON.stringify(line)), client.signal);
  });
}
