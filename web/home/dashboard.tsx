import { MessageSquare, Waypoints } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { NodeKind } from '../../src/graph/model.ts';
import type { Source } from '../../src/http/sources.ts';
import type { Overview } from '../../src/questions/architecture/overview.ts';
import type { People } from '../../src/questions/explorer/people.ts';
import { plural, some } from '../../src/questions/format.ts';
import type { recent } from '../../src/questions/history/recent.ts';
import { inProject } from '../address.ts';
import { type DataOf, useQuestion } from '../api.ts';
import { Await } from '../ui/notices.tsx';
import { EventRow, NodeRow, PersonRow, Rows } from '../ui/rows.tsx';
import { Layers } from './layers.tsx';

const MOST_MODULES = 48;
const MOST_FEATURES = 18;
const MOST_FIGURES = 6;
const ROWS = 5;

const FIGURES: [NodeKind, string][] = [
  ['File', 'Files'],
  ['Function', 'Functions'],
  ['Test', 'Tests'],
  ['Commit', 'Commits'],
  ['Person', 'People'],
  ['PullRequest', 'Pull requests'],
  ['Issue', 'Issues'],
  ['Release', 'Releases'],
  ['Class', 'Classes'],
];

const SPELLINGS: Record<string, string> = { typescript: 'TypeScript', csharp: 'C#', php: 'PHP' };

const languageName = (key: string): string => SPELLINGS[key] ?? key.charAt(0).toUpperCase() + key.slice(1);
const inGraph = (node: string): string => inProject('/graph', { node });

export function Dashboard({ project }: { project: Source }): ReactNode {
  const overview = useQuestion<Overview>('overview', { limit: MOST_MODULES });
  const { languages = [], repositories = [] } = overview.data ?? {};
  const code = languages.map(({ language, lines }) => `${plural(lines, 'line')} of ${languageName(language)}`);
  return (
    <div className="dashboard">
      <header>
        <div>
          <h1>{project.name}</h1>
          <p className="muted">{some(code.length > 0 ? code : repositories, 4) || '\u00a0'}</p>
        </div>
        <Link className="button" href={inProject('/chat')}>
          <MessageSquare /> Ask a question
        </Link>
        <Link className="button primary" href={inProject('/graph')}>
          <Waypoints /> Explore the graph
        </Link>
      </header>
      <Await of={overview}>{(data) => <Cards {...data} />}</Await>
    </div>
  );
}

function Cards(overview: Overview): ReactNode {
  const { counts, modules, features, loadBearing } = overview;
  const figures = FIGURES.filter(([kind]) => counts[kind]).slice(0, MOST_FIGURES);
  return (
    <>
      <dl className="card totals">
        {figures.map(([kind, name]) => (
          <div key={kind}>
            <dt>{name}</dt>
            <dd>{counts[kind]?.toLocaleString('en')}</dd>
          </div>
        ))}
      </dl>
      {modules.length > 0 && (
        <Card title="Modules" hint="Each layer rests on those below it. Sizes are in lines." isWide>
          <Layers {...overview} />
        </Card>
      )}
      {loadBearing.length > 0 && (
        <Card title="Load-bearing code" hint="What most else rests on">
          <Rows>
            {loadBearing.map((node) => (
              <NodeRow key={node.id} node={node} href={inGraph(node.id)} aside={plural(node.callers, 'caller')} />
            ))}
          </Rows>
        </Card>
      )}
      {features.length > 0 && (
        <Card title="Features" hint="Largest first">
          <ul className="plain-list chips">
            {features.slice(0, MOST_FEATURES).map(({ id, name, files }) => (
              <li key={id}>
                <Link href={inGraph(id)}>
                  {name} <small title="Files">{files}</small>
                </Link>
              </li>
            ))}
          </ul>
        </Card>
      )}
      <Card title="People" hint="By the latest commits">
        <Busiest />
      </Card>
      <Card title="Recent changes">
        <Changes />
      </Card>
    </>
  );
}

function Card(props: { title: string; hint?: string; isWide?: boolean; children: ReactNode }): ReactNode {
  return (
    <section className={props.isWide ? 'card wide' : 'card'} aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        <small className="muted">{props.hint}</small>
      </header>
      {props.children}
    </section>
  );
}

function Busiest(): ReactNode {
  return (
    <Await of={useQuestion<People>('people', { limit: ROWS })}>
      {({ people, outOf }) => (
        <Rows empty="Nobody has committed yet.">
          {people.map(({ id, name, commits }) => (
            <PersonRow
              key={id}
              name={name}
              share={commits / outOf}
              href={inGraph(id)}
              detail={`${commits} of ${plural(outOf, 'commit')}`}
            />
          ))}
        </Rows>
      )}
    </Await>
  );
}

function Changes(): ReactNode {
  return (
    <Await of={useQuestion<DataOf<typeof recent>>('recent', { limit: ROWS })}>
      {({ events }) => (
        <Rows empty="Nothing has been committed yet.">
          {events.map((event) => (
            <EventRow key={event.id} event={event} href={inGraph(event.id)} />
          ))}
        </Rows>
      )}
    </Await>
  );
}
