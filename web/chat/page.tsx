import type { ReactNode } from 'react';

export function ChatPage(): ReactNode {
  return <h1>Chat</h1>;
}
