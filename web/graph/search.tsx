import { Search as SearchIcon } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import type { Hit } from '../../src/questions/locate/search.ts';
import { useQuestion } from '../api.ts';
import { colourOf, Dot, kindName } from '../ui/kinds.tsx';
import { Failure } from '../ui/notices.tsx';
import { nameOf, placeOf } from '../ui/rows.tsx';
import { useKey } from './use-key.ts';

/** Follows `text`, but only between requests, so that quick typing never queues them up. */
function useSuggestions(text: string): { hits?: Hit[]; error?: Error; isCurrent: boolean } {
  const [query, setQuery] = useState(text);
  const { data, error, isLoading } = useQuestion<{ hits: Hit[] }>('suggest', query ? { query } : undefined, {
    keepPreviousData: true,
  });
  if (query !== text && !isLoading) setQuery(text);
  return { hits: data?.hits, error, isCurrent: query === text && !isLoading };
}

export function Search({ onPick }: { onPick(id: string): void }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState('');
  const [active, setActive] = useState(0);
  const [hasEntered, setHasEntered] = useState(false);
  const { hits, error, isCurrent } = useSuggestions(text.trim());
  const isOpen = text.trim() !== '' && hits !== undefined && !error;

  function type(next: string): void {
    setText(next);
    setActive(0);
    setHasEntered(false);
  }

  function pick(hit: Hit | undefined): void {
    setHasEntered(false);
    if (!hit) return;
    type('');
    onPick(hit.id);
  }

  // Enter means what was typed, even if its answer is still on the way.
  useEffect(() => {
    if (hasEntered && isCurrent) pick(isOpen ? hits[active] : undefined);
  });

  useKey('/', (event) => {
    if (event.target !== input.current) event.preventDefault();
    input.current?.focus();
  });

  function steer(event: KeyboardEvent): void {
    if (text === '' || event.nativeEvent.isComposing) return;
    const count = hits?.length || 1;
    if (event.key === 'ArrowDown') setActive((active + 1) % count);
    else if (event.key === 'ArrowUp') setActive((active + count - 1) % count);
    else if (event.key === 'Enter') setHasEntered(true);
    else if (event.key === 'Escape') type('');
    else return;
    event.preventDefault();
  }

  return (
    <search className="search panel">
      <label>
        <SearchIcon />
        <input
          ref={input}
          role="combobox"
          aria-label="Search"
          aria-expanded={isOpen}
          aria-controls="hits"
          aria-activedescendant={isOpen && hits[active] ? `hit-${active}` : undefined}
          placeholder="Search code, commits and people"
          autoComplete="off"
          spellCheck={false}
          maxLength={300}
          value={text}
          onChange={({ target }) => type(target.value)}
          onKeyDown={steer}
        />
        <kbd className="wide-only">/</kbd>
      </label>
      <div id="hits" role="listbox" aria-label="Matches" aria-busy={!isCurrent} hidden={!isOpen || hits.length === 0}>
        {isOpen &&
          hits.map((hit, at) => (
            <button
              key={hit.id}
              id={`hit-${at}`}
              type="button"
              role="option"
              className="row"
              tabIndex={-1}
              aria-selected={at === active}
              onClick={() => pick(hit)}
            >
              <Dot colour={colourOf(hit)} />
              <span className="words">
                <span className="truncate">{nameOf(hit)}</span>
                <small className="truncate">{placeOf(hit) || hit.signature}</small>
              </span>
              <small>{kindName(hit.kind)}</small>
            </button>
          ))}
      </div>
      {isOpen && hits.length === 0 && <p className="empty">Nothing matches.</p>}
      {text !== '' && error && <Failure error={error} />}
    </search>
  );
}
