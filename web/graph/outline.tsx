import type { ReactNode } from 'react';
import { groupBy } from '../../src/platform/collections.ts';
import type { Bubble } from '../../src/questions/explorer/picture.ts';
import { plural } from '../../src/questions/format.ts';
import { Dot, kindName } from '../ui/kinds.tsx';
import { Row } from '../ui/rows.tsx';
import type { Moves } from './moves.ts';
import { inkOf } from './palette.ts';
import type { Scene } from './use-scene.ts';

const MOST_LISTED = 2000;

/** What is drawn, as links: the way to it by keyboard and by screen reader. */
export function Outline({ scene, moves }: { scene: Scene; moves: Moves }): ReactNode {
  const families = groupBy(scene.bubbles.slice(0, MOST_LISTED), ({ parent }) => parent);
  const unlisted = scene.bubbles.length - MOST_LISTED;

  function rowsOf(bubble: Bubble): ReactNode[] {
    const { id, name, kind, hops } = bubble;
    const lead = <Dot colour={inkOf(bubble, moves.view.impact !== undefined)} />;
    const aside = hops ? plural(hops, 'hop') : kindName(kind);
    const members = families.get(id);
    return [
      <Row key={id} href={moves.select(id)} lead={lead} title={name} aside={aside} />,
      members && (
        <li key={`in ${id}`}>
          <ul className="plain-list">{members.flatMap(rowsOf)}</ul>
        </li>
      ),
    ];
  }

  return (
    <section className="outline panel" aria-label="Nodes in view">
      <ul className="plain-list">{families.get(undefined)?.flatMap(rowsOf)}</ul>
      {unlisted > 0 && <p className="empty">{plural(unlisted, 'more node')}. Collapse some to list the others.</p>}
    </section>
  );
}
