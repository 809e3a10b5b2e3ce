import type { ReactNode } from 'react';
import type { Links, Unresolved } from '../../../src/questions/code/links.ts';
import { plural } from '../../../src/questions/format.ts';
import type { TestSelection } from '../../../src/questions/tests/picks.ts';
import { useQuestion } from '../../api.ts';
import { Code } from '../../ui/code.tsx';
import { colourOf, Dot } from '../../ui/kinds.tsx';
import { Await } from '../../ui/notices.tsx';
import { NodeRow, Row } from '../../ui/rows.tsx';
import type { Moves } from '../moves.ts';
import type { Callers, Impact, TabProps } from './answers.ts';
import { Section } from './section.tsx';

const TEST_DOT = <Dot colour={colourOf({ kind: 'Test' })} />;

export function SourceTab({ about: { subject, source = '', sourceEnd = 0, doc } }: TabProps): ReactNode {
  const lines = source.split('\n').map((line) => line.slice(line.indexOf('\t') + 1));
  const indent = /^\s*/.exec(lines[0] ?? '')?.[0] ?? '';
  const code = lines.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)).join('\n');
  // A docstring is among the lines, while a doc comment stands above them.
  const comment = doc && !source.includes(doc.split('\n', 1)[0]?.slice(0, 40) ?? '') && doc.split('\n\n', 1)[0];
  return (
    <>
      {comment && <p className="empty">{comment}</p>}
      <Code code={code} language={subject.path.split('.').at(-1)} firstLine={Math.max(subject.line, 1)} />
      {sourceEnd < subject.endLine && <p className="empty">{plural(subject.endLine - sourceEnd, 'more line')}</p>}
    </>
  );
}

export function LinksTab({ about: { neighbours }, moves }: TabProps): ReactNode {
  if (neighbours.length === 0) return <p className="empty">Nothing is linked to it.</p>;
  return neighbours.map(({ label, shown, total }) => (
    <Section key={label} title={label} total={total}>
      {shown.map((node) => (
        <NodeRow key={node.id} node={node} href={moves.select(node.id)} />
      ))}
    </Section>
  ));
}

function LinkSection({ title, links, moves }: { title: string; links: Links; moves: Moves }): ReactNode {
  return (
    <Section title={title} total={links.total}>
      {links.shown.map((link) => (
        <NodeRow
          key={link.id}
          node={{ ...link, line: link.lines[0] ?? link.line }}
          href={moves.select(link.id)}
          aside={link.hops > 1 && plural(link.hops, 'hop')}
        />
      ))}
    </Section>
  );
}

/** What keeps an empty list from reading as an all-clear. */
function Doubts({ guesses, unresolved, moves }: { guesses: Links; unresolved: Unresolved; moves: Moves }): ReactNode {
  return (
    <>
      <LinkSection title="Guessed by name" links={guesses} moves={moves} />
      {unresolved.count > 0 && (
        <p className="empty">Not counted: {plural(unresolved.count, 'call')} of that name on an unknown receiver.</p>
      )}
    </>
  );
}

export function CallersTab({ about, moves }: TabProps): ReactNode {
  return (
    <Await of={useQuestion<Callers>('callers', { symbol: about.subject.id, limit: 50 })}>
      {({ results: [found] }) =>
        found && (
          <>
            {found.callers.total === 0 && <p className="empty">No caller is known.</p>}
            <LinkSection title="Called or used by" links={found.callers} moves={moves} />
            <Doubts {...found} moves={moves} />
          </>
        )
      }
    </Await>
  );
}

export function ImpactTab({ about, moves }: TabProps): ReactNode {
  return (
    <Await of={useQuestion<Impact>('impact', { symbol: about.subject.id })}>
      {({ results: [found] }) =>
        found && (
          <>
            <ul className="plain-list figures">
              {Object.entries({ symbol: found.dependents.total, file: found.files, test: found.tests.total }).map(
                ([what, count]) => (
                  <li key={what}>
                    <strong>{`${count.toLocaleString('en')}${found.truncated ? '+' : ''}`}</strong>{' '}
                    {count === 1 ? what : `${what}s`}
                  </li>
                ),
              )}
            </ul>
            <LinkSection title="May break" links={found.dependents} moves={moves} />
            <LinkSection title="Routes" links={found.routes} moves={moves} />
            <Section title="Test files" total={found.tests.files}>
              {found.tests.shown.map(({ path, tests }) => (
                <Row key={path} href={moves.select(path)} lead={TEST_DOT} title={path} aside={plural(tests, 'test')} />
              ))}
            </Section>
            <Doubts {...found} moves={moves} />
          </>
        )
      }
    </Await>
  );
}

export function TestsTab({ about, moves }: TabProps): ReactNode {
  return (
    <Await of={useQuestion<TestSelection>('tests', { symbol: about.subject.id })}>
      {({ tests, affected, text }) =>
        tests.length === 0 ? (
          <p className="empty">{text}</p>
        ) : (
          <Section title="Likeliest to fail first" total={affected}>
            {tests.map(({ id, name, path }) => (
              <Row key={id} href={moves.select(path)} lead={TEST_DOT} title={name || path} detail={path} />
            ))}
          </Section>
        )
      }
    </Await>
  );
}
