import { type Context, Hono } from 'hono';
import { Chats, chatStatus, NoSuchChat } from '../chat/chats.ts';
import type { ChatEvent } from '../chat/wire.ts';
import { UsageError } from '../platform/errors.ts';
import { type Env, jsonBody, streamLines } from './messages.ts';
import { askSource } from './sources.ts';

function chatsOf({ var: { source } }: Context<Env>): Chats {
  return new Chats(source.folder, source.selector, (question, input) => askSource(source, question, input));
}

export const chatRoutes = new Hono<Env>()
  .get('/chat', (c) => c.json(chatStatus()))
  .post('/chat', async (c) => {
    const { text, chatId } = await jsonBody(c);
    if (chatId != null && typeof chatId !== 'string') throw new UsageError('chatId must be the id of a chat.');
    const chats = chatsOf(c);
    const pending = chats.open(text, chatId ?? undefined);
    return streamLines<ChatEvent>(c, async (send, gone) => void (await chats.answer(pending, send, gone)));
  })
  .get('/chats', (c) => c.json({ chats: chatsOf(c).list() }))
  .get('/chats/:id', (c) => c.json(chatsOf(c).get(c.req.param('id'))))
  .patch('/chats/:id', async (c) => c.json(chatsOf(c).rename(c.req.param('id'), (await jsonBody(c)).title)))
  .delete('/chats/:id', async (c) => {
    await chatsOf(c).delete(c.req.param('id'));
    return c.json({});
  })
  .onError((error, c) => {
    if (error instanceof NoSuchChat) return c.json({ error: error.message }, 404);
    throw error;
  });
