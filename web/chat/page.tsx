import { PanelLeft } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useQuestion } from '../api.ts';
import { Await, Loading } from '../ui/notices.tsx';
import { ChatList } from './chat-list.tsx';
import { Composer } from './composer.tsx';
import { TurnView } from './turn.tsx';
import { type OpenChat, useChat } from './use-chat.ts';

export function ChatPage(): ReactNode {
  const chat = useChat();
  const field = useRef<HTMLTextAreaElement>(null);
  // On a phone, the list takes the chat's place.
  const [showsList, setShowsList] = useState(false);

  function focusField(): void {
    // On a touch screen, the keyboard would cover the page.
    if (matchMedia('(hover: hover)').matches) field.current?.focus();
  }
  useEffect(focusField, []);

  function ask(text: string): void {
    chat.ask(text);
    focusField();
  }

  function onPick(): void {
    setShowsList(false);
    focusField();
  }

  return (
    <div className={showsList ? 'chat shows-list' : 'chat'}>
      <button
        type="button"
        className="list-toggle"
        aria-expanded={showsList}
        aria-controls="chat-list"
        onClick={() => setShowsList(!showsList)}
      >
        <PanelLeft />
        Chats
      </button>
      <ChatList openId={chat.id} onPick={onPick} />
      <div className="conversation">
        {chat.id === undefined ? <Welcome isBusy={chat.isBusy} ask={ask} /> : <Turns chat={chat} ask={ask} />}
        <Composer chat={chat} field={field} />
      </div>
    </div>
  );
}

function Welcome({ isBusy, ask }: { isBusy: boolean; ask(text: string): void }): ReactNode {
  const suggested = useQuestion<{ suggestions: string[] }>('suggestions', {});
  return (
    <div className="welcome">
      <h1>Ask the graph</h1>
      <p className="muted">Every answer comes from the code and its history, and shows the nodes that it rests on.</p>
      <Await of={suggested}>
        {({ suggestions }) => (
          <ul className="plain-list" aria-label="Suggested questions">
            {suggestions.map((text) => (
              <li key={text}>
                <button type="button" className="card" disabled={isBusy} onClick={() => ask(text)}>
                  {text.split('`').map((piece, at) => (at % 2 === 0 ? piece : <code key={at}>{piece}</code>))}
                </button>
              </li>
            ))}
          </ul>
        )}
      </Await>
    </div>
  );
}

function Turns({ chat, ask }: { chat: OpenChat; ask(text: string): void }): ReactNode {
  const { id, turns, answering, isBusy, isLoading } = chat;
  const log = useRef<HTMLDivElement>(null);
  const last = turns.at(-1);
  // An answer leads with what matters, so the view rests at its question and does not chase its end.
  useEffect(() => {
    if (last?.id) log.current?.lastElementChild?.scrollIntoView();
  }, [last?.id]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which a keyboard must be able to do
    <div ref={log} className="turns" role="log" aria-label="The chat" tabIndex={0}>
      <h1 className="unseen">Chat</h1>
      {isLoading && <Loading />}
      {turns.map((turn) => (
        <TurnView
          key={turn.id}
          chatId={id}
          turn={turn}
          isAnswering={turn.id === answering}
          onRetry={turn === last && !isBusy ? () => ask(turn.asked) : undefined}
        />
      ))}
    </div>
  );
}
