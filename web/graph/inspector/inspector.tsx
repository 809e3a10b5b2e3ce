import { Expand, Flame, Map as MapIcon, Network, Shrink, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { plural } from '../../../src/questions/format.ts';
import { useQuestion } from '../../api.ts';
import { colourOf, Dot, kindName } from '../../ui/kinds.tsx';
import { Await } from '../../ui/notices.tsx';
import { nameOf, placeOf } from '../../ui/rows.tsx';
import { Ago } from '../../ui/time.tsx';
import type { Moves } from '../moves.ts';
import { addressOf, isMap } from '../view.ts';
import type { Described, TabProps } from './answers.ts';
import { CallersTab, ImpactTab, LinksTab, SourceTab, TestsTab } from './code-tabs.tsx';
import { HistoryTab, NotesTab, OwnersTab, topicOf } from './people-tabs.tsx';

const MOST_NEIGHBOURS = 12;

const TABS = {
  Impact: ImpactTab,
  Source: SourceTab,
  Callers: CallersTab,
  Links: LinksTab,
  Tests: TestsTab,
  Owners: OwnersTab,
  History: HistoryTab,
  Notes: NotesTab,
};
type Tab = keyof typeof TABS;

const isGroup = ({ about }: TabProps): boolean => ['Module', 'Feature'].includes(about.subject.kind);
const isCode = ({ about }: TabProps): boolean => about.subject.qualname !== '' || about.subject.kind === 'File';

function tabsFor(props: TabProps): Tab[] {
  const { about, moves } = props;
  const tabs: (Tab | false)[] = [
    moves.view.impact === about.subject.id && 'Impact',
    about.source !== undefined && 'Source',
    isCode(props) && 'Callers',
    'Links',
    isCode(props) && 'Tests',
    (isCode(props) || isGroup(props)) && 'Owners',
    topicOf(about) !== undefined && 'History',
    'Notes',
  ];
  return tabs.filter((tab) => tab !== false);
}

export function Inspector({ id, moves }: { id: string; moves: Moves }): ReactNode {
  const answer = useQuestion<Described>('node', { symbol: id, includeCode: 'true', limit: MOST_NEIGHBOURS });
  // The tab stays from node to node, until an impact is asked for.
  const [choice, setChoice] = useState<{ tab: Tab; impact?: string }>();
  const { impact } = moves.view;
  return (
    <aside className="inspector panel" aria-label="Inspector">
      <Link className="icon-button close" href={moves.select(undefined)} aria-label="Close the inspector">
        <X />
      </Link>
      <Await of={answer}>
        {({ results, evidence }) => {
          const about = results.find(({ subject }) => subject.id === id) ?? (results[0] as TabProps['about']);
          const props = { about, evidence, moves };
          const chosen = choice?.impact === impact ? choice?.tab : undefined;
          return (
            <>
              <Heading {...props} />
              <Tabs {...props} chosen={chosen} onChoose={(tab) => setChoice({ tab, impact })} />
            </>
          );
        }}
      </Await>
    </aside>
  );
}

function Heading(props: TabProps): ReactNode {
  const { about, moves } = props;
  const { subject, doc, time, props: facts = {} } = about;
  const { id } = subject;
  const details = [
    placeOf(subject) || facts.folder,
    facts.files !== undefined && plural(Number(facts.files), 'file'),
    facts.lines !== undefined && plural(Number(facts.lines), 'line'),
    facts.layer !== undefined && `layer ${facts.layer}`,
    facts.commits !== undefined && plural(Number(facts.commits), 'commit'),
  ];
  const prose = subject.path ? '' : [about.signature, doc].filter(Boolean).join('\n\n');
  return (
    <header>
      <p className="kind">
        <Dot colour={colourOf(subject)} />
        {kindName(subject.kind)}
        {subject.role && <span className="badge">{subject.role}</span>}
        {time !== undefined && <Ago time={time} />}
      </p>
      <h2>{nameOf(subject)}</h2>
      <p className="details">{details.filter(Boolean).join(' · ')}</p>
      {prose && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which a keyboard must be able to do
        <p className="prose" tabIndex={0}>
          {prose}
        </p>
      )}
      <div className="actions">
        {(isCode(props) || isGroup(props)) && moves.view.impact !== id && (
          <Link className="button primary" href={addressOf({ node: id, impact: id })}>
            <Flame /> Show impact
          </Link>
        )}
        {moves.canOpen(id) && (
          <Link className="button" href={moves.toggle(id)}>
            {moves.isOpen(id) ? <Shrink /> : <Expand />} {moves.isOpen(id) ? 'Collapse' : 'Expand'}
          </Link>
        )}
        {moves.isOpen(id) && subject.qualname === '' && !moves.view.deep?.includes(id) && (
          <Link className="button" href={moves.openAll(id)}>
            Expand all
          </Link>
        )}
        {!isMap(moves.view) && (
          <Link className="button" href={moves.afresh({ node: id })}>
            <MapIcon /> On the map
          </Link>
        )}
        {moves.view.around !== id && (
          <Link className="button" href={moves.afresh({ node: id, around: id })}>
            <Network /> Neighbours
          </Link>
        )}
      </div>
    </header>
  );
}

function Tabs({ chosen, onChoose, ...props }: TabProps & { chosen?: Tab; onChoose(tab: Tab): void }): ReactNode {
  const tabs = tabsFor(props);
  const current = tabs.find((tab) => tab === chosen) ?? (tabs[0] as Tab);
  const Content = TABS[current];

  function steer({ key }: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = step && tabs.at((tabs.indexOf(current) + step) % tabs.length);
    if (!next) return;
    onChoose(next);
    document.getElementById(`tab-${next}`)?.focus();
  }

  return (
    <>
      <div role="tablist" onKeyDown={steer}>
        {tabs.map((tab) => (
          <button
            key={tab}
            id={`tab-${tab}`}
            type="button"
            role="tab"
            aria-selected={tab === current}
            tabIndex={tab === current ? 0 : -1}
            onClick={() => onChoose(tab)}
          >
            {tab}
          </button>
        ))}
      </div>
      <div key={`${props.about.subject.id} ${current}`} role="tabpanel" aria-labelledby={`tab-${current}`}>
        <Content {...props} />
      </div>
    </>
  );
}
