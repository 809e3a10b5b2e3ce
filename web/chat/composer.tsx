import { ArrowUp, Square } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, type RefObject, useState } from 'react';
import { type ChatStatus, LONGEST_QUESTION } from '../../src/chat/wire.ts';
import { plural } from '../../src/questions/format.ts';
import { useApi } from '../api.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { Failure } from '../ui/notices.tsx';
import type { OpenChat } from './use-chat.ts';

export function Composer({ chat, field }: { chat: OpenChat; field: RefObject<HTMLTextAreaElement | null> }): ReactNode {
  const [draft, setDraft] = useState('');
  const isTooLong = draft.length > LONGEST_QUESTION;
  const canSend = !chat.isBusy && draft.trim() !== '' && !isTooLong;

  async function send(): Promise<void> {
    if (!canSend) return;
    setDraft('');
    if (!(await chat.ask(draft))) setDraft((newer) => draft + newer);
  }

  function onKeyDown(event: KeyboardEvent): void {
    // Enter also picks a character in an input method.
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    send();
  }

  return (
    <div className="composer">
      {chat.error && <Failure error={chat.error} />}
      {isTooLong && <Failure error={`A question holds at most ${plural(LONGEST_QUESTION, 'character')}.`} />}
      <div className="card">
        <textarea
          ref={field}
          rows={1}
          aria-label="Your question"
          placeholder="Ask about this repository"
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
          onKeyDown={onKeyDown}
        />
        {chat.isBusy ? (
          <IconButton icon={Square} label="Stop" onClick={chat.stop} />
        ) : (
          <IconButton icon={ArrowUp} label="Send" disabled={!canSend} onClick={send} />
        )}
      </div>
      <ModelLine />
    </div>
  );
}

function ModelLine(): ReactNode {
  const { data, error } = useApi<ChatStatus>('/api/chat');
  if (!data) return <p className="model-line">{error?.message}</p>;
  const { model, tokensToday, dailyTokens } = data;
  const used = `${tokensToday.toLocaleString('en')} of ${plural(dailyTokens, 'token')} used today`;
  return (
    <p className="model-line">
      {model
        ? `${model.name} (${model.provider}) is sent the code that it asks for · ${used}`
        : 'No model is in use: rules pick the question.'}
    </p>
  );
}
