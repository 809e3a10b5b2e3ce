import type { ReactNode } from 'react';
import { plural } from '../../../src/questions/format.ts';
import type { Owners } from '../../../src/questions/history/owners.ts';
import type { recent } from '../../../src/questions/history/recent.ts';
import type { Recollection } from '../../../src/questions/memory/recall.ts';
import type { Params } from '../../address.ts';
import { type DataOf, useQuestion } from '../../api.ts';
import { Await } from '../../ui/notices.tsx';
import { EventRow, PersonRow, Rows } from '../../ui/rows.tsx';
import { Ago } from '../../ui/time.tsx';
import type { TabProps } from './answers.ts';
import { Section } from './section.tsx';

/** How questions about history name a node, if they can. */
export function topicOf({ subject, props }: TabProps['about']): Params | undefined {
  if (subject.kind === 'Person') return { by: subject.id };
  if (subject.kind === 'Repo' || subject.kind === 'Feature') return { symbol: subject.name };
  if (subject.kind === 'Module') return props?.folder ? { symbol: String(props.folder) } : undefined;
  return subject.path ? { symbol: subject.qualname ? subject.id : subject.path } : undefined;
}

export function OwnersTab(props: TabProps): ReactNode {
  return props.about.subject.path ? <CodeOwners {...props} /> : <GroupOwners {...props} />;
}

function CodeOwners({ about, moves }: TabProps): ReactNode {
  return (
    <Await of={useQuestion<Owners>('owners', { ...topicOf(about), limit: 8 })}>
      {({ declared, actual, text }) => (
        <>
          {declared.length + actual.length === 0 && <p className="empty">{text}</p>}
          <Section title="Named in CODEOWNERS">
            {declared.map(({ handle, rule, person }) => (
              <PersonRow key={handle} name={handle} detail={rule} href={moves.select(person?.id ?? about.subject.id)} />
            ))}
          </Section>
          <Section title="By recent commits">
            {actual.map(({ id, name, share, commits, last }) => (
              <PersonRow
                key={id}
                name={name}
                share={share}
                href={moves.select(id)}
                detail={
                  <>
                    {commits > 0 ? plural(commits, 'commit') : 'Elsewhere in the file'} · <Ago time={last} />
                  </>
                }
              />
            ))}
          </Section>
        </>
      )}
    </Await>
  );
}

function GroupOwners({ about, evidence, moves }: TabProps): ReactNode {
  const owners = evidence.edges
    .filter(({ kind, from }) => kind === 'OWNED_BY' && from === about.subject.id)
    .map(({ to, props }) => ({
      id: to,
      name: evidence.nodes.find(({ id }) => id === to)?.name ?? to,
      share: props?.share as number | undefined,
      detail: props?.declared ? 'Named in CODEOWNERS' : 'By recent commits',
    }))
    .sort((a, b) => (b.share ?? 0) - (a.share ?? 0));
  return (
    <Rows empty="Nobody is known to own it.">
      {owners.map(({ id, ...owner }) => (
        <PersonRow key={id} href={moves.select(id)} {...owner} />
      ))}
    </Rows>
  );
}

export function HistoryTab({ about, moves }: TabProps): ReactNode {
  return (
    <Await of={useQuestion<DataOf<typeof recent>>('recent', topicOf(about))}>
      {({ events, text }) => (
        <Rows empty={text}>
          {events.map((event) => (
            <EventRow key={event.id} event={event} href={moves.select(event.id)} />
          ))}
        </Rows>
      )}
    </Await>
  );
}

export function NotesTab({ about }: TabProps): ReactNode {
  const query = about.subject.kind === 'Module' ? String(about.props?.folder || about.subject.id) : about.subject.id;
  return (
    <Await of={useQuestion<Recollection>('recall', { query })}>
      {({ notes }) => (
        <Rows empty="Nobody has left a note on it. Agents and “codelore remember” can.">
          {notes.map(({ id, title, text, time, author, cites }) => (
            <li key={id} className="note">
              {title && <strong>{title}</strong>}
              <p>{text}</p>
              <small className="muted">
                {author && `${author} · `}
                <Ago time={time} />
                {cites.some(({ changed, gone }) => changed || gone) && ' · its code has changed since'}
              </small>
            </li>
          ))}
        </Rows>
      )}
    </Await>
  );
}
