import { History, RotateCcw, Search, Waypoints } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { stepLabel } from '../../src/chat/wire.ts';
import type { Remembered, Turn } from '../../src/graph/chats.ts';
import { oneLine, plural } from '../../src/questions/format.ts';
import { inProject } from '../address.ts';
import { Failure, Loading } from '../ui/notices.tsx';
import { Ago } from '../ui/time.tsx';
import { EvidenceContext } from './cited.tsx';
import { Markdown } from './markdown.tsx';
import { PlainAnswer } from './plain-answer.tsx';

interface Props {
  chatId?: string;
  turn: Turn;
  isAnswering: boolean;
  /** Offered after an error. */
  onRetry?(): void;
}

export function TurnView({ chatId, turn, isAnswering, onRetry }: Props): ReactNode {
  const { id, asked, answer, model, steps, evidence, remembered, tokens, notice, error } = turn;
  return (
    <article className="turn" aria-busy={isAnswering}>
      <h2 className="asked">{asked}</h2>
      {steps.length > 0 && (
        <div className="working">
          <ol className="steps plain-list" aria-label="Questions asked of the graph">
            {steps.map((step, at) => (
              <li key={at} className="badge" title={stepLabel(step)}>
                <Search />
                <span className="truncate">{stepLabel(step)}</span>
              </li>
            ))}
          </ol>
          {evidence.nodes.length > 0 && (
            <Link className="button" href={inProject('/graph', { chat: chatId, turn: id })}>
              <Waypoints />
              Reasoning path <span className="muted">{plural(evidence.nodes.length, 'node')}</span>
            </Link>
          )}
        </div>
      )}
      <EvidenceContext value={evidence.nodes}>
        {answer !== '' && (model ? <Markdown text={answer} /> : <PlainAnswer text={answer} />)}
      </EvidenceContext>
      {isAnswering && <Loading>{answer === '' ? 'Asking the graph' : 'Answering'}</Loading>}
      {remembered.length > 0 && <RememberedList notes={remembered} />}
      {notice && <p className="caveat">{notice}</p>}
      {error && <Failure error={error} />}
      {!isAnswering && (
        <footer>
          {error && onRetry && (
            <button type="button" className="button" onClick={onRetry}>
              <RotateCcw />
              Try again
            </button>
          )}
          <span className="muted">{model ? `${model} · ${plural(tokens, 'token')}` : 'Answered without a model'}</span>
        </footer>
      )}
    </article>
  );
}

function RememberedList({ notes }: { notes: readonly Remembered[] }): ReactNode {
  return (
    <div className="remembered">
      <h3>
        <History />
        Remembered from earlier
      </h3>
      <ul className="plain-list">
        {notes.map(({ id, title, text, time, chat, stale }) => (
          <li key={id}>
            {chat && title ? (
              <Link href={inProject('/chat', { chat })}>{oneLine(title, 160)}</Link>
            ) : (
              oneLine(text, 400)
            )}{' '}
            <span className="muted">
              <Ago time={time} />
              {stale && ' · the code has changed since'}
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}
