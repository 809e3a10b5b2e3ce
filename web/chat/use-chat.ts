// The open chat: its stored turns, and the one that is being answered.
import { useEffect, useRef, useState } from 'react';
import { useSWRConfig } from 'swr';
import { useLocation } from 'wouter';
import { advanced, type ChatEvent } from '../../src/chat/wire.ts';
import type { Chat, Turn } from '../../src/graph/chats.ts';
import { messageOf } from '../../src/platform/errors.ts';
import { inProject, useParams } from '../address.ts';
import { callForLines, useApi } from '../api.ts';

export const chatPath = (id: string): string => `/api/chats/${encodeURIComponent(id)}`;

interface Live {
  chatId: string;
  turn: Turn;
}

export interface OpenChat {
  id?: string;
  turns: Turn[];
  isLoading: boolean;
  /** The id of the turn that is being answered. */
  answering?: string;
  isBusy: boolean;
  /** Why the chat did not load, or why a question was not taken. */
  error?: string;
  /** Gives false if the question was not stored, so that its text can be kept. */
  ask(text: string): Promise<boolean>;
  stop(): void;
}

const withTurn = (turns: readonly Turn[], turn: Turn): Turn[] => [...turns.filter(({ id }) => id !== turn.id), turn];

export function useChat(): OpenChat {
  const id = useParams().get('chat') ?? undefined;
  const [, navigate] = useLocation();
  const { mutate } = useSWRConfig();
  const stored = useApi<Chat>(id && chatPath(id));
  const [live, setLive] = useState<Live>();
  const [request, setRequest] = useState<AbortController>();
  const [refusal, setRefusal] = useState<{ chatId?: string; message: string }>();
  // An answer goes on when another chat or page is opened, and must not pull the reader back.
  const shown = useRef<string | undefined | null>(id);
  useEffect(() => {
    shown.current = id;
    return () => {
      shown.current = null;
    };
  }, [id]);

  async function ask(text: string): Promise<boolean> {
    const controller = new AbortController();
    const [status, list] = [inProject('/api/chat'), inProject('/api/chats')];
    let current: (Live & { key: string }) | undefined;
    setRequest(controller);
    setRefusal(undefined);
    try {
      for await (const event of callForLines<ChatEvent>(status, {
        body: { text, chatId: id },
        signal: controller.signal,
      })) {
        if (event.type === 'start') {
          current = { chatId: event.chat.id, turn: event.turn, key: inProject(chatPath(event.chat.id)) };
          if (shown.current === undefined) navigate(inProject('/chat', { chat: event.chat.id }));
          mutate(list);
        }
        current &&= { ...current, turn: advanced(current.turn, event) };
        setLive(current);
        if (event.type === 'end') return true;
      }
      throw new Error('The connection to Codelore was lost before the answer was complete.');
    } catch (error) {
      const message = controller.signal.aborted ? 'The answer was stopped.' : messageOf(error);
      if (current) current = { ...current, turn: { ...current.turn, error: message } };
      else setRefusal({ chatId: id, message });
      return current !== undefined;
    } finally {
      if (current) {
        const { key, turn } = current;
        await mutate<Chat>(key, (chat) => ({ ...(chat as Chat), turns: withTurn(chat?.turns ?? [], turn) }), {
          revalidate: false,
        });
      }
      mutate(status);
      setLive(undefined);
      setRequest(undefined);
    }
  }

  const here = live?.chatId === id ? live?.turn : undefined;
  const turns = stored.data?.turns ?? [];
  return {
    id,
    turns: here ? withTurn(turns, here) : turns,
    isLoading: stored.isLoading && !here,
    answering: here?.id,
    isBusy: request !== undefined,
    error: refusal && refusal.chatId === id ? refusal.message : stored.data ? undefined : stored.error?.message,
    ask,
    stop: () => request?.abort(),
  };
}
