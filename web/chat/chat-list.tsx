import { Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { LONGEST_TITLE } from '../../src/chat/wire.ts';
import type { ChatSummary } from '../../src/graph/chats.ts';
import { inProject } from '../address.ts';
import { type CallOptions, call, useApi } from '../api.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { Failure } from '../ui/notices.tsx';
import { chatPath } from './use-chat.ts';

interface Props {
  openId?: string;
  /** Called when a chat is picked. */
  onPick(): void;
}

export function ChatList({ openId, onPick }: Props): ReactNode {
  const list = useApi<{ chats: ChatSummary[] }>('/api/chats');
  const [, navigate] = useLocation();
  const [failure, setFailure] = useState<Error>();
  const newChat = useRef<HTMLAnchorElement>(null);
  const error = failure ?? list.error;

  async function change(id: string, options: CallOptions): Promise<void> {
    try {
      await call(inProject(chatPath(id)), options);
      setFailure(undefined);
      if (options.method === 'DELETE') newChat.current?.focus();
      if (options.method === 'DELETE' && id === openId) navigate(inProject('/chat'), { replace: true });
    } catch (error) {
      setFailure(error as Error);
    }
    list.mutate();
  }

  return (
    <nav id="chat-list" className="chat-list" aria-label="Chats">
      <Link ref={newChat} className="button" href={inProject('/chat')} onClick={onPick}>
        <Plus />
        New chat
      </Link>
      {error && <Failure error={error} />}
      {list.data?.chats.length === 0 && <p className="muted">Your chats are kept here.</p>}
      <ul className="plain-list">
        {list.data?.chats.map((chat) => (
          <Row key={chat.id} chat={chat} isOpen={chat.id === openId} onPick={onPick} change={change} />
        ))}
      </ul>
    </nav>
  );
}

interface RowProps extends Pick<Props, 'onPick'> {
  chat: ChatSummary;
  isOpen: boolean;
  change(id: string, options: CallOptions): void;
}

const focus = (element: HTMLElement | null): void => element?.focus();
const select = (input: HTMLInputElement | null): void => {
  input?.focus();
  input?.select();
};

function Row({ chat: { id, title }, isOpen, onPick, change }: RowProps): ReactNode {
  // `back` is at rest again, with the focus returned.
  const [mode, setMode] = useState<'rest' | 'rename' | 'delete' | 'back'>('rest');

  function rename(form: FormData): void {
    const name = String(form.get('title')).trim();
    if (name !== '' && name !== title) change(id, { method: 'PATCH', body: { title: name } });
    setMode('back');
  }

  if (mode === 'rename') {
    return (
      <li>
        <form className="inline-form" action={rename}>
          <input
            ref={select}
            className="field"
            name="title"
            aria-label="Name of the chat"
            defaultValue={title}
            maxLength={LONGEST_TITLE}
            onKeyDown={({ key }) => key === 'Escape' && setMode('back')}
          />
          <button type="submit" className="button">
            Save
          </button>
        </form>
      </li>
    );
  }
  if (mode === 'delete') {
    return (
      <li className="confirm">
        <p>Delete “{title}”, and forget its answers?</p>
        <button type="button" className="button danger" onClick={() => change(id, { method: 'DELETE' })}>
          Delete
        </button>
        <button ref={focus} type="button" className="button" onClick={() => setMode('back')}>
          Keep
        </button>
      </li>
    );
  }
  return (
    <li className={isOpen ? 'open' : undefined}>
      <Link
        ref={mode === 'back' ? focus : undefined}
        className="truncate"
        href={inProject('/chat', { chat: id })}
        title={title}
        aria-current={isOpen ? 'page' : undefined}
        onClick={onPick}
      >
        {title}
      </Link>
      <IconButton icon={Pencil} label={`Rename “${title}”`} onClick={() => setMode('rename')} />
      <IconButton icon={Trash2} label={`Delete “${title}”`} onClick={() => setMode('delete')} />
    </li>
  );
}
