import { type Context, Hono } from 'hono';
import { messageOf } from '../platform/errors.ts';
import { loadQuestion } from '../questions/registry.ts';
import { type Env, jsonBody } from './messages.ts';
import { askSource } from './sources.ts';

function queryInput(c: Context): object {
  const given = Object.entries(c.req.queries()).filter(([name]) => name !== 'project');
  return Object.fromEntries(given.map(([name, values]) => [name, values.length > 1 ? values : values[0]]));
}

/** Every question, with the answer that the CLI's `--json` prints. */
export const questionRoutes = new Hono<Env>().on(['GET', 'POST'], '/questions/:name', async (c) => {
  const question = await loadQuestion(c.req.param('name')).catch(messageOf);
  if (typeof question === 'string') return c.json({ error: question }, 404);
  const isPost = c.req.method === 'POST';
  if (question.writes && !isPost) return c.json({ error: `${question.name} needs POST.` }, 405, { Allow: 'POST' });
  const input = { ...queryInput(c), ...(isPost && (await jsonBody(c))) };
  const { data, evidence, text } = await askSource(c.var.source, question.name, input);
  return c.json({ ...data, evidence, text });
});
